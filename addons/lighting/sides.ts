// Under a shader that tells fronts from backs, GL has to get each face wound as its author wound it.
import { hasTwoSided, splitByOrientation } from '../../lib/mesh/partition.js';
import { drawAsAuthored, isCulled } from '../../lib/p5/cull.js';
import { drawCulled } from '../../lib/p5/draw.js';
import type { Fill } from '../../lib/p5/fill.js';
import { meshFill } from '../../lib/p5/mesh-indices.js';
import type { Surface } from '../../lib/p5/surface.js';
import type { View } from '../../lib/p5/view.js';
import { setMaterialUniforms, showsSides } from './materials.js';

/** Returns false, and draws nothing, where the fill is right as it is. */
export function drawSides(surface: Surface, fill: Fill, view: View): boolean {
  if (fill.isWoundRight || !showsSides(surface)) return false;
  const mesh = fill.mesh();
  // A shader cannot tell which faces are two-sided, so they get a draw call of their own.
  const [known, unknown] =
    mesh && hasTwoSided(mesh)
      ? splitByOrientation(mesh).map((part) => meshFill(surface, part, fill))
      : [fill];
  if (isCulled(surface, view)) drawCulled(surface, known, view);
  else drawAll(surface, known);
  if (unknown) {
    setMaterialUniforms(surface, view, false);
    drawAll(surface, unknown);
  }
  return true;
}

function drawAll(surface: Surface, fill: Fill): void {
  const faces = fill.faceCount * fill.instances;
  surface.count(faces, faces);
  drawAsAuthored(surface, fill);
}
