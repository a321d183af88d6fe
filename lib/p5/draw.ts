// Every fill ends here, in place of p5's draw call.
import { hasTwoSided, splitByOrientation } from '../mesh/partition.js';
import { autoOf, FEWEST_FACES } from '../../addons/occlusion/auto.js';
import { drawAsAuthored, drawBuiltin, drawFacing } from './cull.js';
import { deferTranslucent } from '../../addons/glass/depth-sort.js';
import { meshFill, type Fill } from './fill.js';
import { setMaterialUniforms, showsSides } from '../../addons/lighting/materials.js';
import { placesVerticesAsP5Does, usesProjection } from './shaders.js';
import type { Surface } from './surface.js';
import { createView, readView, type View } from './view.js';

const currentView = createView();

export function drawFill(surface: Surface, fill: Fill): void {
  if (surface.recorder) return surface.recorder.fill(fill);
  if (surface.settings.cullFace === 'both') return surface.count(fill.faceCount * fill.instances, 0);
  const view = readView(surface.state, currentView);
  setMaterialUniforms(surface, view);

  const opaque = surface.settings.depthSort ? deferTranslucent(surface, fill, view) : fill;
  if (!opaque) return;
  const mesh = showsSides(surface) && !opaque.asIsCullsRight ? opaque.mesh() : undefined;
  if (!mesh || !hasTwoSided(mesh)) return cull(surface, opaque, view);

  // A shader cannot tell which faces are two-sided, so they get a draw call of their own.
  const [known, unknown] = splitByOrientation(mesh);
  cull(surface, meshFill(surface, known, opaque), view);
  setMaterialUniforms(surface, view, false);
  drawAll(surface, meshFill(surface, unknown, opaque));
}

function cull(surface: Surface, fill: Fill, view: View): void {
  const { cullFace, cullMethod } = surface.settings;
  // When unsure, keep the face: a shader that ignores the camera has no front and back that we could know.
  if (cullFace === 'none' || view.isFlat || !usesProjection(surface)) return drawAll(surface, fill);

  const wantsCPU =
    cullMethod === 'auto' ? fill.faceCount >= FEWEST_FACES && !fill.immediate : cullMethod !== 'builtin';
  const mesh = wantsCPU && fill.instances === 1 && placesVerticesAsP5Does(surface) ? fill.mesh() : undefined;
  if (!mesh) drawBuiltin(surface, fill, view);
  else if (cullMethod === 'auto') autoOf(surface).draw(fill, mesh, view);
  else drawFacing(surface, mesh, view, cullMethod === 'static' && !fill.immediate);
}

function drawAll(surface: Surface, fill: Fill): void {
  const faces = fill.faceCount * fill.instances;
  surface.count(faces, faces);
  if (showsSides(surface)) drawAsAuthored(surface, fill);
  else fill.drawAsIs();
}
