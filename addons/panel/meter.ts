// GL calls only queue work, so a sketch can spend 4 ms in draw() and still run at 2 fps. Reading a pixel waits
// for the queue, which slows the sketch, so only a few frames a second are timed that way.
import type { Surface } from '../../lib/p5/surface.js';

export type Readout = [label: string, value: string][];

/** A timed frame comes after at least this long, and this many others. */
const BETWEEN = { ms: 400, frames: 3 };

export class Meter {
  readonly #pixel = new Uint8Array(4);
  #isTimed = false;
  #started = 0;
  /** When the last read-out was made. 0 asks for one at once. */
  #since = 0;
  #frames = 0;
  #scriptMs = 0;
  #cullMs = 0;
  /** The last timed frame, GL's work included. */
  frameMs = 0;

  /** Starts a frame. There is no surface for a 2D sketch. With `mustTime`, this frame is a timed one. */
  start(surface: Surface | undefined, mustTime = false): void {
    const isDue = this.#frames >= BETWEEN.frames && performance.now() - this.#since >= BETWEEN.ms;
    this.#isTimed = mustTime || isDue || this.#since === 0;
    // What earlier frames left in the queue is not this one's.
    if (this.#isTimed) this.#waitFor(surface);
    this.#started = performance.now();
  }

  /** Ends a frame, and gives a read-out if it was a timed one. `isRunning` is false for a single frame. */
  stop(surface: Surface | undefined, isRunning: boolean): Readout | undefined {
    // Draws that were held back belong to this frame.
    surface?.endFrame();
    this.#frames++;
    this.#scriptMs += performance.now() - this.#started;
    this.#cullMs += surface?.stats.cullMs ?? 0;
    if (!this.#isTimed && isRunning) return undefined;

    this.#waitFor(surface);
    const now = performance.now();
    this.frameMs = now - this.#started;
    const frames = this.#frames;
    const fps = (1000 * frames) / (now - this.#since);
    const readout: Readout = [
      ['fps', !isRunning ? 'still' : this.#since === 0 ? '…' : fps.toFixed(fps < 10 ? 1 : 0)],
      ['Frame', `${this.frameMs.toFixed(1)} ms`],
      ['Script', `${(this.#scriptMs / frames).toFixed(1)} ms`],
    ];
    if (surface) {
      const { faces, submitted, leftToGL } = surface.stats;
      readout.push(['Faces submitted', `${format(submitted)} of ${format(faces)}`]);
      if (leftToGL > 0) readout.push(['GL decides on', format(leftToGL)]);
      readout.push(['CPU culling', `${(this.#cullMs / frames).toFixed(2)} ms`]);
    }
    this.restart(isRunning ? now : 0);
    return readout;
  }

  /** Forgets the frames so far, so that no average mixes two settings. */
  restart(since = 0): void {
    this.#since = since;
    this.#frames = this.#scriptMs = this.#cullMs = 0;
  }

  #waitFor(surface: Surface | undefined): void {
    const gl = surface?.gl;
    gl?.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, this.#pixel);
  }
}

export function format(value: string | number): string {
  return value.toLocaleString('en', { maximumFractionDigits: 2 });
}
