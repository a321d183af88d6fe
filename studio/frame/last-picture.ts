import { element } from '../dom.js';

const intervalMs = 1000;

/** A copy of a recent frame. It stands in for a canvas that an error left half drawn, or that lost its context. */
export class LastPicture {
  readonly #copy = element('canvas', {
    role: 'img',
    ariaLabel: 'The last picture before the sketch stopped',
  });
  #canvas?: HTMLCanvasElement;
  #taken = -Infinity;

  /** Copying costs time, so of a running sketch it takes only one frame a second. */
  keep(canvas: HTMLCanvasElement, running: boolean): void {
    if (running && performance.now() - this.#taken < intervalMs) return;
    this.#taken = performance.now();
    this.#canvas = canvas;
    Object.assign(this.#copy, { width: canvas.width, height: canvas.height });
    if (canvas.width * canvas.height > 0) this.#copy.getContext('2d')!.drawImage(canvas, 0, 0);
  }

  show(): void {
    if (!this.#canvas || this.#copy.isConnected) return;
    this.#copy.style.cssText = this.#canvas.style.cssText;
    this.#copy.className = this.#canvas.className;
    this.#canvas.before(this.#copy);
    this.#canvas.style.display = 'none';
  }
}
