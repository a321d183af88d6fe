// The lines that describe a mesh: silhouettes, creases and borders. Winding plays no part in finding them,
// so a mesh with flipped faces gives the same lines as a sound one.
import type { Mesh } from '../../../lib/mesh/mesh.js';
import { following } from '../../geometry/index.js';
import { edgesOf } from '../../geometry/index.js';
import { BACK, CULLED, dotAt, EDGE_ON } from './sides.js';

export interface OutlineRules {
  silhouettes: boolean;
  borders: boolean;
  /** The cosine of the largest bend that is no crease. */
  smooth: number;
}

/** Calls `draw` with two vertex numbers for each edge of the outline. */
export function outline(
  mesh: Mesh,
  flags: Uint8Array,
  normals: Float64Array,
  rules: OutlineRules,
  draw: (a: number, b: number) => void,
): void {
  const { edges, corners } = edgesOf(mesh);

  for (let edge = 0; edge < edges.count; edge++) {
    // The sides of up to three different faces that are drawn.
    let one = -1;
    let two = -1;
    let branches = false;
    let hasCulled = false;
    for (let side = edges.firstSide(edge); side >= 0; side = edges.nextSide(side)) {
      const face = (side / 3) | 0;
      if (flags[face] & CULLED) hasCulled = true;
      else if (one < 0) one = side;
      else if (apex(corners, side) === apex(corners, one)) continue;
      else if (two < 0) two = side;
      else if (apex(corners, side) !== apex(corners, two)) branches = true;
    }
    if (one < 0) continue;

    const f = (one / 3) | 0;
    let isDrawn = hasCulled ? rules.silhouettes : rules.borders;
    if (two >= 0) {
      const g = (two / 3) | 0;
      // Faces that are wound alike run along their edge in opposite directions.
      const isFlipped = corners[one] === corners[two];
      // An edge-on face could count as either side, and the lines on both of its sides coincide.
      const folds =
        !!((flags[f] ^ flags[g]) & EDGE_ON) || ((flags[f] ^ flags[g]) & BACK) !== (isFlipped ? BACK : 0);
      const cosine = dotAt(normals, f * 4, normals, g * 4);
      isDrawn = (folds && rules.silhouettes) || (branches ? -1 : isFlipped ? -cosine : cosine) < rules.smooth;
    }
    if (isDrawn) draw(mesh.indices[one], mesh.indices[following(one)]);
  }
}

/** The corner across from a side. */
function apex(corners: Uint32Array, side: number): number {
  return corners[following(following(side))];
}
