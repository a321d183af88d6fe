// Arcs as templates, once the same angles have come a few times. Those that keep turning are made afresh.
import { Figure } from './figure.js';
import { makeArc, type ArcMode } from './primitives.js';
import type { Stroker } from './stroker.js';
import { Template } from './template.js';

const DRAWS_BEFORE_TEMPLATE = 8;
const MOST_KNOWN = 1024;

interface Known {
  readonly start: number;
  readonly stop: number;
  readonly mode: ArcMode;
  readonly detail: number;
  draws: number;
  template: Template | undefined;
}

export class Arcs {
  readonly #known = new Map<number, Known>();

  constructor(readonly stroker: Stroker) {}

  templateOf(start: number, stop: number, mode: ArcMode, detail: number): Template | undefined {
    const hash = ((start * 8191 + stop * 131_071) | 0) + detail + (mode?.length ?? 0) * 64;
    let known = this.#known.get(hash);
    if (known?.start !== start || known.stop !== stop || known.mode !== mode || known.detail !== detail) {
      if (this.#known.size >= MOST_KNOWN) this.#known.clear();
      this.#known.set(hash, (known = { start, stop, mode, detail, draws: 0, template: undefined }));
    }
    if (known.template || known.draws++ < DRAWS_BEFORE_TEMPLATE) return known.template;
    const figure = new Figure();
    makeArc(figure, start, stop, mode, detail);
    return (known.template = new Template(figure, this.stroker));
  }
}
