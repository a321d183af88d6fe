// Which way the faces of a draw point.
import { determinant, type Matrix } from '../../../lib/mesh/matrix.js';
import type { Mesh } from '../../../lib/mesh/mesh.js';
import { planesOf } from '../../../lib/mesh/planes.js';
import { transform } from './clip.js';
import type { Draw } from './scene.js';

/** Flags of a face. */
export const BACK = 1;
export const CULLED = 2;
export const EDGE_ON = 4;

/** `BACK` and `CULLED`, for each face. */
export function faceFlags(mesh: Mesh, { view: { eye }, keptSide }: Draw): Uint8Array {
  const planes = planesOf(mesh);
  return mesh.twoSided.map((twoSided, face) => {
    const isFront = dotAt(planes, face * 4, eye, 0) + planes[face * 4 + 3] * eye[3] > 0;
    return (isFront ? 0 : BACK) | (!twoSided && keptSide === (isFront ? -1 : 1) ? CULLED : 0);
  });
}

/** Normals that lie `stride` numbers apart, in world coordinates and of length one: four numbers each. */
export function worldNormals(m: Matrix, normals: ArrayLike<number>, stride: number): Float64Array {
  // The inverse transpose times |det|: each column is the cross product of the other two.
  const sign = determinant(m) < 0 ? -1 : 1;
  const cofactors = new Float64Array(16);
  for (let column = 0; column < 12; column += 4) {
    const u = (column + 4) % 12;
    const v = (column + 8) % 12;
    for (let row = 0; row < 3; row++) {
      const i = (row + 1) % 3;
      const j = (row + 2) % 3;
      cofactors[column + row] = sign * (m[u + i] * m[v + j] - m[u + j] * m[v + i]);
    }
  }
  const turned = transform(cofactors, normals, stride);
  for (let at = 0; at < turned.length; at += 4) {
    const length = Math.sqrt(dotAt(turned, at, turned, at));
    for (let k = 0; k < 3; k++) turned[at + k] /= length;
  }
  return turned;
}

/** The dot product of the vectors that begin at `a[i]` and `b[j]`. */
export function dotAt(a: ArrayLike<number>, i: number, b: ArrayLike<number>, j: number): number {
  return a[i] * b[j] + a[i + 1] * b[j + 1] + a[i + 2] * b[j + 2];
}
