// A batch of one small shape costs a little more than p5's own draw. Where a sketch keeps ending them, by taking
// turns with text or a shader of its own, p5 draws for a while, and for twice as long each time in a frame.

const MOST_IN_A_ROW = 3;
const SHORTEST = 64;
const LONGEST = 2048;

export class Backoff {
  #frame = -1;
  #inARow = 0;
  #length = SHORTEST;
  #left = 0;

  /** Asked once or more for each shape. */
  isResting(frame: number): boolean {
    return this.#left > 0 && frame === this.#frame && this.#left-- > 0;
  }

  noteBatch(frame: number, isWorthwhile: boolean): void {
    if (isWorthwhile || frame !== this.#frame) {
      this.#frame = frame;
      this.#inARow = this.#left = 0;
      this.#length = SHORTEST;
    }
    if (isWorthwhile || ++this.#inARow < MOST_IN_A_ROW) return;
    this.#left = this.#length;
    this.#length = Math.min(this.#length * 2, LONGEST);
  }
}
