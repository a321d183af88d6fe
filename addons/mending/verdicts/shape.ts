import { gather } from '../../../lib/mesh/arrays.js';
import { Mesh } from '../../../lib/mesh/mesh.js';
import { findEdges, weld, withoutOutliers, type EdgeTable, type Welded } from '../../geometry/index.js';
import { weldLoosely } from '../face-size.js';
import { firstTwins } from './twins.js';

/** A mesh with its geometry kept apart from its winding, so that a second run sees just what the first did. */
export interface Shape {
  /** Welded, and each face wound by the numbers of its points. */
  readonly mesh: Mesh;
  /** 1 for each face that was given the other way round. */
  readonly given: Uint8Array;
  readonly edges: EdgeTable;
  /** For each face, the first one with the same three points. */
  readonly twins: Uint32Array;
  /** The points of `mesh` that only rounding keeps apart. */
  readonly near: Welded;
}

/** A face with an outlying corner gets no area, so it is left as it is and sways nothing. */
export function shapeOf(source: Mesh): Shape {
  const original = withoutOutliers(source).mesh;
  const { pointOf, vertexOf } = weld(original.positions);
  const indices = gather(pointOf, 1, original.indices);
  const given = new Uint8Array(original.faceCount);
  for (let face = 0, at = 0; face < given.length; face++, at += 3) {
    const second = indices[at + 1];
    if (second <= indices[at + 2]) continue;
    indices[at + 1] = indices[at + 2];
    indices[at + 2] = second;
    given[face] = 1;
  }
  const positions = gather(original.positions, 3, vertexOf);
  const mesh = new Mesh({ positions, indices, twoSided: original.twoSided });
  const edges = findEdges(indices);
  return { mesh, given, edges, twins: firstTwins(mesh, edges), near: weldLoosely(mesh) };
}

export const faceOf = (side: number): number => (side / 3) | 0;
