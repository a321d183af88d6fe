// A seam is two faces that meet along an edge. If they belong to one surface, they run along it in opposite
// directions. Seams differ in how sure it is that they do.
import { planesOf } from '../../../lib/mesh/planes.js';
import { EdgeTable, following } from '../../geometry/index.js';
import { integers } from '../../models/index.js';
import { normalProduct } from '../face-size.js';
import { faceOf, type Shape } from './shape.js';
import { QUORUM } from './votes.js';

export interface Seams {
  /** For each edge, 1 if it has two faces and nothing speaks against their being one surface. */
  readonly isSure: Uint8Array;
  /** The other seams, 3 numbers each: a face; twice the other face, plus 1 if they disagree; a rank. */
  readonly ranked: Int32Array;
}

// The ranks, most telling first. All but the last have a second rank, one higher, for seams at a sharp angle.
/** Two faces share the edge, but a third lies along it, or the views show that there must be one. */
const OVERLAID = 0;
/** Two borders run along each other: at a T-junction, or across a crack. */
const BORDERS = 2;
/** More than two faces meet, as where solids touch. */
const CROWDED = 4;
/** The faces lie flat on each other. They may be the two sides of a sheet, or one side written twice. */
const FOLDED = 6;

export const LIKELY_RANKS = [OVERLAID, OVERLAID + 1, BORDERS, BORDERS + 1];
export const DOUBTFUL_RANKS = [CROWDED, CROWDED + 1, FOLDED];

/** cos 37°. A smooth surface bends less than this from face to face, even a tube of only ten sides. */
const SMOOTH = 0.8;
/** cos 177°. */
const DOUBLED_BACK = -0.999;
/** Directions are compared to within one part in this many. */
const DIRECTION_STEPS = 100;

export function findSeams(shape: Shape, votes: Uint32Array): Seams {
  const { mesh, edges } = shape;
  const { indices } = mesh;
  const planes = planesOf(mesh);
  const isSure = new Uint8Array(edges.count);
  const ranked = integers();

  /** The cosine of the bend from one face to the other, once they agree. */
  const bend = (f: number, g: number, against: number): number =>
    (normalProduct(planes, f, g) * (against ? -1 : 1)) /
    Math.sqrt(normalProduct(planes, f, f) * normalProduct(planes, g, g));

  const add = (f: number, g: number, against: number, rank: number): void => {
    const cosine = bend(f, g, against);
    const rankByAngle = cosine > SMOOTH ? rank : rank + 1;
    ranked.add(f, g * 2 + against, cosine < DOUBLED_BACK ? FOLDED : rankByAngle);
  };

  /** 1 if a face is seen from its front alone, −1 from its back alone, and otherwise 0. */
  const soleSide = (face: number): number => {
    const front = votes[face * 2];
    const back = votes[face * 2 + 1];
    return +(front >= QUORUM * (back + 1)) - +(back >= QUORUM * (front + 1));
  };
  // As between the staggered blocks of a tyre's tread: one plane, with solid behind opposite sides of it.
  const isStaggered = (f: number, g: number, against: number): boolean =>
    soleSide(f) * soleSide(g) === (against ? 1 : -1);

  const borders = new Borders(shape);
  for (let edge = 0; edge < edges.count; edge++) {
    const a = edges.firstSide(edge);
    const b = edges.nextSide(a);
    if (b < 0) continue;
    const against = +(indices[a] === indices[b]);
    const cosine = bend(faceOf(a), faceOf(b), against);
    const isInDoubt =
      edges.nextSide(b) >= 0 ||
      cosine < DOUBLED_BACK ||
      (cosine > SMOOTH && isStaggered(faceOf(a), faceOf(b), against)) ||
      borders.runAlong(a);
    if (!isInDoubt) isSure[edge] = 1;
    else
      pairUp(edges, edge, OVERLAID, (s, t, rank) =>
        add(faceOf(s), faceOf(t), +(indices[s] === indices[t]), rank),
      );
  }
  for (let line = 0; line < borders.lineCount; line++) {
    // Two sides disagree if both start at the shared point, or both end there.
    pairUp(borders.lines, line, BORDERS, (s, t, rank) =>
      add(faceOf(s >> 1), faceOf(t >> 1), ~(s ^ t) & 1, rank),
    );
  }
  return { isSure, ranked: ranked.done() };
}

/**
 * Pairs the sides along an edge. Files list one solid after another, so an even number pair off in their
 * order. Of an odd number one is left over, and since it is not known which, each is paired with the next.
 */
function pairUp(
  table: EdgeTable,
  edge: number,
  rankOfTwo: number,
  pair: (a: number, b: number, rank: number) => void,
): void {
  const sides = [];
  for (let side = table.firstSide(edge); side >= 0; side = table.nextSide(side)) sides.push(side);
  const step = sides.length % 2 === 0 ? 2 : 1;
  for (let i = 1; i < sides.length; i += step)
    pair(sides[i - 1], sides[i], sides.length > 2 ? CROWDED : rankOfTwo);
}

/**
 * The sides that have no partner. At a T-junction a long side meets several short ones, and the first and last
 * of those leave one of its ends in the same direction as it does. So each is listed twice, under the line
 * that it leaves each end along: as twice its number at its start, and as that plus 1 at its end.
 */
class Borders {
  readonly lines: EdgeTable;
  readonly lineCount: number;
  readonly #shape: Shape;
  readonly #isOnBorder: Uint8Array;

  constructor(shape: Shape) {
    const { mesh, edges, near } = shape;
    this.#shape = shape;
    this.#isOnBorder = new Uint8Array(near.vertexOf.length);
    const isAlone = (edge: number): boolean => edges.nextSide(edges.firstSide(edge)) < 0;
    let count = 0;
    for (let edge = 0; edge < edges.count; edge++) if (isAlone(edge)) count++;
    this.lines = new EdgeTable(count && mesh.indices.length * 2, count * 3);
    for (let edge = 0; edge < edges.count; edge++) {
      if (!isAlone(edge)) continue;
      const side = edges.firstSide(edge);
      const p = this.#pointAt(side);
      const q = this.#pointAt(following(side));
      const r = this.#pointAt(following(following(side)));
      if (p === q || q === r || r === p) continue;
      this.#isOnBorder[p] = this.#isOnBorder[q] = 1;
      this.lines.add(this.#lineFrom(p, q), side * 2);
      this.lines.add(this.#lineFrom(q, p), side * 2 + 1);
    }
    this.lineCount = this.lines.count;
  }

  /** Whether a border leaves either end of this side along it. */
  runAlong(side: number): boolean {
    const p = this.#pointAt(side);
    const q = this.#pointAt(following(side));
    return this.#leaves(p, q) || this.#leaves(q, p);
  }

  #leaves(from: number, toward: number): boolean {
    return this.#isOnBorder[from] === 1 && this.#lineFrom(from, toward) < this.lineCount;
  }

  #pointAt(corner: number): number {
    return this.#shape.near.pointOf[this.#shape.mesh.indices[corner]];
  }

  #lineFrom(from: number, toward: number): number {
    const { mesh, near } = this.#shape;
    const { positions } = mesh;
    const a = near.vertexOf[from] * 3;
    const b = near.vertexOf[toward] * 3;
    const x = positions[b] - positions[a];
    const y = positions[b + 1] - positions[a + 1];
    const z = positions[b + 2] - positions[a + 2];
    const scale = DIRECTION_STEPS / Math.sqrt(x * x + y * y + z * z);
    return this.lines.keys.of(
      from | 0,
      Math.round(x * scale) | 0,
      Math.round(y * scale) | 0,
      Math.round(z * scale) | 0,
    );
  }
}
