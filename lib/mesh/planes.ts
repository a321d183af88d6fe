// The test of visible.ts for a whole mesh. dot(camera − v0, n) is dot(camera, n) − dot(v0, n), and only the
// first term depends on the camera. So each face is reduced once to its plane, four numbers, and a test is
// one four-term dot product.
import type { Eye } from './matrix.js';
import { memo } from './memo.js';
import type { Triangles } from './mesh-data.js';
import type { Point } from '../hack/vector.js';

/** The numbers of the faces that `visible` accepts, and of the two-sided ones. */
export function frontFaces(mesh: Triangles, cameraPosition: Point): Uint32Array {
  const { x, y, z } = cameraPosition ?? {};
  if (!mesh?.twoSided || Number.isNaN(x + y + z)) {
    throw new TypeError('p5.cull: frontFaces() takes a Mesh (see Mesh.from) and a point with x, y and z.');
  }
  const faces = new Uint32Array(mesh.faceCount);
  return faces.subarray(0, keepFacing(planesOf(mesh), mesh.twoSided, [x, y, z, 1], faces));
}

/** For each face its normal, not normalised, and −dot(normal, v0). Computed once a mesh. */
export const planesOf = memo(computePlanes);

function computePlanes({ positions, indices }: Triangles): Float64Array {
  const planes = new Float64Array((indices.length / 3) * 4);
  for (let i = 0, at = 0; i < indices.length; i += 3, at += 4) {
    let a = indices[i] * 3;
    let b = indices[i + 1] * 3;
    let c = indices[i + 2] * 3;
    // Measured from a corner that is very far off, the other two would round to one point. So start at another.
    for (let turn = 0; turn < 2 && isFarOff(positions, a); turn++) [a, b, c] = [b, c, a];
    const x = positions[a];
    const y = positions[a + 1];
    const z = positions[a + 2];
    const ux = positions[b] - x;
    const uy = positions[b + 1] - y;
    const uz = positions[b + 2] - z;
    const vx = positions[c] - x;
    const vy = positions[c + 1] - y;
    const vz = positions[c + 2] - z;
    const nx = (planes[at] = uy * vz - uz * vy);
    const ny = (planes[at + 1] = uz * vx - ux * vz);
    const nz = (planes[at + 2] = ux * vy - uy * vx);
    planes[at + 3] = -(nx * x + ny * y + nz * z);
  }
  return planes;
}

const isFarOff = (positions: Float32Array, at: number): boolean =>
  Math.abs(positions[at]) + Math.abs(positions[at + 1]) + Math.abs(positions[at + 2]) > 1e9;

/** Writes the numbers of the faces that face the eye or are two-sided to `out`, and counts them. */
export function keepFacing(planes: Float64Array, twoSided: Uint8Array, eye: Eye, out: Uint32Array): number {
  const x = eye[0];
  const y = eye[1];
  const z = eye[2];
  const w = eye[3];
  let count = 0;
  for (let face = 0, at = 0; face < twoSided.length; face++, at += 4) {
    const side = planes[at] * x + planes[at + 1] * y + planes[at + 2] * z + planes[at + 3] * w;
    // Always write, and step on only to keep: a branch here would be mispredicted at every silhouette.
    out[count] = face;
    count += +(side > 0) | twoSided[face];
  }
  return count;
}
