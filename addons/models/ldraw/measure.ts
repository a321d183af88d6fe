// How large each file is with its references expanded, worked out before anything is.
import { MAX_TRIANGLES, ModelError, TOO_LARGE } from '../errors.js';
import type { Counts, LDrawFile } from './parse.js';

export const MAX_DEPTH = 100;
const MAX_LINES = 40e6;
const MAX_REFERENCES = 50e6;
const MAX_PIECES = 1e6;
/** A file with more shapes than this is built from its items, which keeps each step short. */
const PIECE_SHAPES = 100e3;

export interface Size {
  readonly counts: Counts;
  /** For each item, how many triangles come before it. */
  readonly starts: number[];
  /** Shaded once as a whole and then copied: a part, or any small file with no parts in it. */
  isPiece: boolean;
  hasParts: boolean;
  pieces: number;
  /** Not counting those that lead to no shapes. */
  references: number;
  /** Levels of references below it. −1 while it is being measured. */
  depth: number;
}

export type Sizes = Map<LDrawFile, Size>;

export const isEmpty = ({ counts }: Size): boolean => counts[0] + counts[1] + counts[2] === 0;

/** Adds the size of this file and of all below it to `sizes`. Refuses cycles and what is past the limits. */
export function measure(file: LDrawFile, sizes: Sizes, above: LDrawFile[] = []): Size {
  const counts = [0, 0, 0];
  const size: Size = {
    counts,
    starts: [],
    isPiece: false,
    hasParts: false,
    pieces: 0,
    references: 0,
    depth: -1,
  };
  const branch = [...above, file];
  let depth = 0;
  let line = file.line || 1;
  const fail = (cause: string): never => {
    throw new ModelError(file.document.path, line, cause);
  };
  sizes.set(file, size);
  for (const item of file.items) {
    size.starts.push(counts[0]);
    let added: Counts;
    if ('counts' in item) {
      added = item.counts;
      size.pieces++;
    } else {
      line = item.line;
      const tooDeep = `references are nested more than ${MAX_DEPTH} deep`;
      if (branch.length > MAX_DEPTH) fail(tooDeep);
      if (!item.file) continue;
      const child = sizes.get(item.file) ?? measure(item.file, sizes, branch);
      if (child.depth < 0) {
        const cycle = [...branch.slice(branch.indexOf(item.file)), item.file];
        fail(`references form a cycle: ${cycle.map(({ name }) => name).join(' → ')}`);
      }
      if (branch.length + child.depth > MAX_DEPTH) fail(tooDeep);
      depth = Math.max(depth, child.depth + 1);
      if (isEmpty(child)) continue;
      added = child.counts;
      size.hasParts ||= child.hasParts || item.file.isPart === true;
      size.pieces += child.pieces;
      size.references += child.references + 1;
    }
    for (let kind = 0; kind < 3; kind++) counts[kind] += added[kind];
    if (counts[0] > MAX_TRIANGLES) fail(TOO_LARGE);
    if (counts[1] + counts[2] > MAX_LINES) fail('more than 40 million lines is past the limit');
  }
  size.depth = depth;
  size.isPiece =
    (file.isPart === true || !size.hasParts) && counts[0] + counts[1] + counts[2] <= PIECE_SHAPES;
  if (size.isPiece) size.pieces = 1;
  if (size.pieces > MAX_PIECES || size.references > MAX_REFERENCES)
    fail('more than a million parts or 50 million references is past the limit');
  return size;
}
