import type { Mesh } from '../../lib/mesh/mesh.js';
import { planesOf } from '../../lib/mesh/planes.js';
import { weld, type Welded } from '../geometry/index.js';

/** Twice a face's area: the length of its normal in `planesOf`. */
export function doubleArea(planes: Float64Array, face: number): number {
  return Math.sqrt(normalProduct(planes, face, face));
}

/** The dot product of two faces' normals in `planesOf`. */
export function normalProduct(planes: Float64Array, f: number, g: number): number {
  return (
    planes[f * 4] * planes[g * 4] +
    planes[f * 4 + 1] * planes[g * 4 + 1] +
    planes[f * 4 + 2] * planes[g * 4 + 2]
  );
}

/** Welds the vertices within about `reach` times the size of a typical face. By default, that is rounding. */
export function weldLoosely(mesh: Mesh, positions = mesh.positions, reach = 2e-3): Welded {
  const planes = planesOf(mesh);
  // The geometric mean of a few thousand faces, which one huge face does not sway.
  let logs = 0;
  let count = 0;
  for (let face = 0; face < mesh.faceCount; face += 1 + (mesh.faceCount >> 12)) {
    const area = doubleArea(planes, face);
    if (!(area > 0)) continue;
    logs += Math.log(area);
    count++;
  }
  return weld(positions, Math.exp(logs / count / 2) * reach);
}
