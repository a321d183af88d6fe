import { integers } from '../../models/index.js';

export interface Change {
  /** Of the original file. */
  readonly line: number;
  /** A polygon's corners were reversed, or a reference gained or lost its INVERTNEXT. */
  readonly kind: 'corners' | 'invertnext';
  /** One of the faces that it turns: a one-sided one, if it turns any. */
  readonly face: number;
}

/** The changes to a file, in the order of their lines. There may be millions, so they are kept as numbers. */
export class Changes implements Iterable<Change> {
  /** How many are of the kind 'invertnext'. */
  references = 0;
  readonly #rows = integers();

  get count(): number {
    return this.#rows.length / 3;
  }

  add(line: number, kind: Change['kind'], face: number): void {
    const isReference = +(kind === 'invertnext');
    this.#rows.add(line, isReference, face);
    this.references += isReference;
  }

  *[Symbol.iterator](): Iterator<Change> {
    const rows = this.#rows.done();
    for (let at = 0; at < rows.length; at += 3)
      yield { line: rows[at], kind: rows[at + 1] ? 'invertnext' : 'corners', face: rows[at + 2] };
  }
}
