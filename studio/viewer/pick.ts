import type { Mesh } from '../../lib/mesh/mesh.js';
import { planesOf } from '../../lib/mesh/planes.js';
import type { Point } from '../../lib/hack/vector.js';

/**
 * The first face on the ray from `eye` along `direction`. While backs are culled that is the first one that is
 * drawn, or failing that a back: a click on a hole finds the face that should be there.
 */
export function pickFace(
  mesh: Mesh,
  eye: Point,
  direction: Point,
  backsAreCulled: boolean,
): number | undefined {
  const { positions, indices, twoSided } = mesh;
  const planes = planesOf(mesh);
  const { x, y, z } = direction;

  /** Which side of the edge from vertex a to vertex b the ray passes: direction · ((a − eye) × (b − eye)). */
  const sideOf = (a: number, b: number): number => {
    const ax = positions[a * 3] - eye.x;
    const ay = positions[a * 3 + 1] - eye.y;
    const az = positions[a * 3 + 2] - eye.z;
    const bx = positions[b * 3] - eye.x;
    const by = positions[b * 3 + 1] - eye.y;
    const bz = positions[b * 3 + 2] - eye.z;
    return x * (ay * bz - az * by) + y * (az * bx - ax * bz) + z * (ax * by - ay * bx);
  };

  // Among the faces that are drawn, and among the others.
  const faces: (number | undefined)[] = [];
  const distances = [Infinity, Infinity];
  for (let face = 0, at = 0; face < mesh.faceCount; face++, at += 4) {
    const along = planes[at] * x + planes[at + 1] * y + planes[at + 2] * z;
    const height = planes[at] * eye.x + planes[at + 1] * eye.y + planes[at + 2] * eye.z + planes[at + 3];
    const distance = -height / along;
    const kind = +(backsAreCulled && along > 0 && !twoSided[face]);
    if (!(distance > 0 && distance < distances[kind])) continue;
    const a = indices[face * 3];
    const b = indices[face * 3 + 1];
    const c = indices[face * 3 + 2];
    if (sideOf(a, b) * along < 0 || sideOf(b, c) * along < 0 || sideOf(c, a) * along < 0) continue;
    faces[kind] = face;
    distances[kind] = distance;
  }
  return faces[0] ?? faces[1];
}
