import type p5 from 'p5';
import type { Readout } from '../state.js';
import { glOf } from './sketch-parts.js';

const interval = 400;

/** Times frames, and averages them into a read-out a few times a second. */
export class Meter {
  readonly #pixel = new Uint8Array(4);
  #extra = new Map<string, string | number>();
  #started = 0;
  #since = 0;
  #frames = 0;
  #frameMs = 0;
  #cullMs = 0;

  report(label: string, value: string | number): void {
    this.#extra.set(label, value);
  }

  start(): void {
    this.#extra.clear();
    this.#started = performance.now();
    if (this.#frames === 0) this.#since ||= this.#started;
  }

  /** Ends a frame. `running` is false for a single one, which is read out at once. */
  stop(p: p5, running: boolean): Readout | undefined {
    const gl = glOf(p);
    // GL calls only queue work. Reading a pixel waits for it, so that the time includes the drawing.
    gl?.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, this.#pixel);
    const now = performance.now();
    const stats = gl && p.cullStats();
    this.#frames++;
    this.#frameMs += now - this.#started;
    this.#cullMs += stats?.cullMs ?? 0;
    if (running && now - this.#since < interval) return;

    const frames = this.#frames;
    const fps = (1000 * frames) / (now - this.#since);
    const readout: Readout = [
      ['fps', running ? fps.toFixed(fps < 10 ? 1 : 0) : 'still'],
      ['Frame', `${(this.#frameMs / frames).toFixed(1)} ms`],
    ];
    if (stats) {
      readout.push(['Faces submitted', `${format(stats.submitted)} of ${format(stats.faces)}`]);
      if (stats.leftToGL > 0) readout.push(['GL decides on', format(stats.leftToGL)]);
      readout.push(['CPU culling', `${(this.#cullMs / frames).toFixed(2)} ms`]);
    }
    for (const [label, value] of this.#extra) readout.push([label, format(value)]);
    this.restart(running ? now : 0);
    return readout;
  }

  /** Forgets the frames so far, so that no average mixes two settings. */
  restart(since = 0): void {
    this.#since = since;
    this.#frames = this.#frameMs = this.#cullMs = 0;
  }
}

function format(value: string | number): string {
  return value.toLocaleString('en', { maximumFractionDigits: 2 });
}
