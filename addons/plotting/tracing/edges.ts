import { boundsOf } from '../../../lib/mesh/bounds.js';
import { memo } from '../../../lib/mesh/memo.js';
import type { Mesh } from '../../../lib/mesh/mesh.js';
import { Numbering, weld } from '../../geometry/index.js';

/** Side s of a mesh runs from corner s to the next corner of the same face, face s / 3. */
export interface Edges {
  /** One side for each edge. */
  firsts: number[];
  /** For each side, the next one on the same edge, or −1. */
  next: Int32Array;
  /** The mesh's indices, with one number for all the vertices at one place. */
  corners: Uint32Array;
}

/** Which faces meet along each edge. Computed once a mesh. */
export const edgesOf = memo(findEdges);

export function following(side: number): number {
  return side % 3 === 2 ? side - 2 : side + 1;
}

/** The two sides of a sphere's seam differ by rounding, as sin 0 and sin 2π do. */
export function weldSpacing({ positions }: Mesh): number {
  return Math.max(...boundsOf(positions).map(Math.abs)) * 3e-7;
}

function findEdges(mesh: Mesh): Edges {
  const { pointOf } = weld(mesh.positions, weldSpacing(mesh));
  const corners = mesh.indices.map((vertex) => pointOf[vertex]);
  const edges = new Numbering(corners.length / 2);
  const next = new Int32Array(corners.length);
  const firsts: number[] = [];
  corners.forEach((a, side) => {
    const b = corners[following(side)];
    const edge = edges.of(Math.min(a, b), Math.max(a, b), 0, 0);
    next[side] = firsts[edge] ?? -1;
    firsts[edge] = side;
  });
  return { firsts, next, corners };
}
