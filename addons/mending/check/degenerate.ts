import type { Mesh } from '../../../lib/mesh/mesh.js';
import { planesOf } from '../../../lib/mesh/planes.js';
import { numbersWhere } from '../face-lists.js';
import { doubleArea } from '../face-size.js';

/** A face counts as having no area when its height is under a millionth of its longest side. */
const THINNEST = 1e-6;

/** The numbers of the faces whose corners coincide or lie on one line. They have no front. */
export function degenerateFaces(mesh: Mesh): Uint32Array {
  const { positions, indices } = mesh;
  const planes = planesOf(mesh);
  const squaredSide = (face: number, corner: number): number => {
    const a = indices[face * 3 + corner] * 3;
    const b = indices[face * 3 + ((corner + 1) % 3)] * 3;
    return (
      (positions[a] - positions[b]) ** 2 +
      (positions[a + 1] - positions[b + 1]) ** 2 +
      (positions[a + 2] - positions[b + 2]) ** 2
    );
  };
  return numbersWhere(
    mesh.faceCount,
    (face) =>
      doubleArea(planes, face) <=
      THINNEST * Math.max(squaredSide(face, 0), squaredSide(face, 1), squaredSide(face, 2)),
  );
}
