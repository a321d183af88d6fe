import type p5 from 'p5';
import { element } from '../dom.js';

/** The DOM of a `sketch()`: the canvas with its overlay, the side panel and the progress bar. */
export class Stage {
  readonly overlay = element('div', { className: 'overlay' });
  readonly holder = element('div', { className: 'holder' });
  canvas!: HTMLCanvasElement;
  readonly #area = element('div', { className: 'area' }, this.holder);
  readonly #side = element('aside', { className: 'side' });
  readonly #progress = element('label', { className: 'progress' });
  readonly #fixed?: readonly [number, number];

  constructor(fixed?: readonly [number, number]) {
    this.#fixed = fixed;
    document.body.append(element('div', { className: 'stage' }, this.#area));
  }

  get side(): HTMLElement {
    if (!this.#side.isConnected) this.#area.after(this.#side);
    return this.#side;
  }

  size(): readonly [number, number] {
    return this.#fixed ?? [this.#area.clientWidth || 1, this.#area.clientHeight || 1];
  }

  show(p: p5, description: string, onResize: () => void): void {
    this.canvas = p.drawingContext.canvas as HTMLCanvasElement;
    Object.assign(this.canvas, { tabIndex: 0, role: 'img', ariaLabel: description });
    this.holder.append(this.overlay);
    let known = this.#areaSize();
    new ResizeObserver(() => {
      if (known !== (known = this.#areaSize())) onResize();
    }).observe(this.#area);
  }

  /** Fits the canvas to the room that there is. One of a fixed size is only shown smaller. */
  resize(p: p5): void {
    const [width, height] = this.size();
    if (!this.#fixed && (width !== p.width || height !== p.height)) p.resizeCanvas(width, height, true);
    const scale = Math.min(1, this.#area.clientWidth / p.width, this.#area.clientHeight / p.height) || 1;
    this.holder.style.width = `${p.width * scale}px`;
    this.holder.style.height = `${p.height * scale}px`;
  }

  progress(fraction?: number, label = ''): void {
    if (fraction === undefined) return this.#progress.remove();
    this.#progress.replaceChildren(label, element('progress', fraction >= 0 ? { value: fraction } : {}));
    this.#area.append(this.#progress);
  }

  #areaSize(): string {
    return `${this.#area.clientWidth} ${this.#area.clientHeight}`;
  }
}
