import { following, Numbering } from '../geometry/index.js';
import { planesOf } from '../../lib/mesh/planes.js';
import type { Mesh } from '../../lib/mesh/mesh.js';

/** Seams of this rank and later are guesses. */
export const DOUBTFUL = 4;

/**
 * The pairs of faces that meet along an edge, in lists from the most to the least telling. A pair is two
 * numbers: a face, then twice the other face, plus 1 if the two are wound against each other.
 * The mesh must be welded.
 */
export function findSeams(mesh: Mesh): number[][] {
  const { indices, positions } = mesh;
  const planes = planesOf(mesh);
  const ranks: number[][] = [[], [], [], [], [], [], []];

  // A side is twice the corner that it starts from, plus 1 if it runs against the edge that it is filed under.
  const pair = (a: number, b: number, rank: number): void => {
    const f = (a / 6) | 0;
    const g = (b / 6) | 0;
    // Neighbours that are wound alike run along their edge in opposite directions.
    const against = ~(a ^ b) & 1;
    const product = (p: number, q: number): number =>
      planes[p * 4] * planes[q * 4] +
      planes[p * 4 + 1] * planes[q * 4 + 1] +
      planes[p * 4 + 2] * planes[q * 4 + 2];
    const cosine = (product(f, g) * (1 - 2 * against)) / Math.sqrt(product(f, f) * product(g, g));
    // Faces folded flat onto each other may be the two sides of a sheet, or one side written twice.
    ranks[cosine < -0.999 ? 6 : rank + +!(cosine > 0.8)].push(f, g * 2 + against);
  };

  const edges = new Filing(indices.length);
  for (let corner = 0; corner < indices.length; corner++) {
    const next = following(corner);
    const [p, q, r] = [indices[corner], indices[next], indices[following(next)]];
    if (p !== q && q !== r && r !== p) edges.add(corner * 2 + +(p > q), Math.min(p, q), Math.max(p, q), 0, 0);
  }

  // At a T-junction a long side meets several short ones. The first and last of them leave one of its ends in
  // the same direction as it does, so sides without a partner are filed again, by end and direction.
  const spokes = new Filing(indices.length);
  edges.forEach((sides) => {
    if (sides.length > 1) return pairUp(sides, 0);
    const corner = sides[0] >> 1;
    const ends = [indices[corner], indices[following(corner)]];
    const along = [0, 1, 2].map((axis) => positions[ends[1] * 3 + axis] - positions[ends[0] * 3 + axis]);
    const scale = 100 / Math.hypot(...along);
    for (const end of [0, 1]) {
      const [x, y, z] = along.map((step) => Math.round(step * scale * (1 - 2 * end)) | 0);
      spokes.add(corner * 2 + end, ends[end] | 0, x, y, z);
    }
  });
  spokes.forEach((sides) => pairUp(sides, 2));
  return ranks;

  /** Where solids touch, more than two faces meet. Files list one solid after another, so order is a clue. */
  function pairUp(sides: number[], rank: number): void {
    for (let i = 1; i < sides.length; i += 2 - (sides.length & 1))
      pair(sides[i - 1], sides[i], sides.length > 2 ? DOUBTFUL : rank);
  }
}

/** Sides, grouped by a key of four integers. */
class Filing {
  readonly #keys: Numbering;
  /** For each key its last side, and for each side the one before it, both counted from 1. */
  readonly #last: Int32Array;
  readonly #before: Int32Array;

  constructor(corners: number) {
    this.#keys = new Numbering(corners / 2);
    this.#last = new Int32Array(corners * 2);
    this.#before = new Int32Array(corners * 2);
  }

  add(side: number, a: number, b: number, c: number, d: number): void {
    const key = this.#keys.of(a, b, c, d);
    this.#before[side] = this.#last[key];
    this.#last[key] = side + 1;
  }

  forEach(visit: (sides: number[]) => void): void {
    for (let key = 0; key < this.#keys.count; key++) {
      const sides = [];
      for (let next = this.#last[key]; next > 0; next = this.#before[next - 1]) sides.push(next - 1);
      visit(sides);
    }
  }
}
