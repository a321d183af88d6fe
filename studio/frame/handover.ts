import type { Kept } from '../definition.js';

/** The frame's side of `keep` and `onResume`: what a sketch leaves with the page for its next start. */
export class Handover {
  listener?: (kept: Kept) => unknown;
  /** What the page holds. Until it has said, nothing is sent, or a fresh start would overwrite the last one's work. */
  #held?: Kept;

  resume(kept: Kept): unknown {
    this.#held = kept;
    return Object.keys(kept).length > 0 ? this.listener?.(kept) : undefined;
  }

  /** The entries of `next` that the page lacks, with `undefined` for those that are gone. Nothing before `resume`. */
  changes(next: Kept): Kept | undefined {
    const held = this.#held;
    if (!held) return undefined;
    this.#held = next;
    const names = Object.keys({ ...held, ...next }).filter((name) => held[name] !== next[name]);
    return Object.fromEntries(names.map((name) => [name, next[name]]));
  }
}
