// Occlusion culling for a mesh that moves. It takes the picture a band of rows at a time, so that GL draws one band
// while the CPU works out the next. A scissor keeps each draw to its band, so faces stay in their order.
import type { FaceTree } from './face-tree.js';
import { memo } from '../../lib/mesh/memo.js';
import type { Mesh } from '../../lib/mesh/mesh.js';
import { hasTwoSided } from '../../lib/mesh/partition.js';
import { faceBits, takeFaces, type OcclusionCuller, type RasterSettings } from './culler.js';
import { finish } from '../geometry/index.js';
import { scratchFaces, streamList } from '../../lib/p5/buffers.js';
import { facingFaces, withGLCulling } from '../../lib/p5/cull.js';
import { trackedOf } from './raster-state.js';
import type { Surface } from '../../lib/p5/surface.js';
import type { View } from '../../lib/p5/view.js';

/** With more, the faces that straddle two bands cost more than the overlap wins. */
const MOST_BANDS = 8;
const FACES_FOR_A_BAND = 8192;

const bitsOf = memo((mesh: Mesh) => faceBits(mesh.faceCount));

/** What is left of the picture at the time `giveUpAt` gets the facing test alone. */
export function drawInBands(
  surface: Surface,
  culler: OcclusionCuller,
  tree: FaceTree,
  settings: RasterSettings,
  view: View,
  giveUpAt: number,
): void {
  const { gl, renderer, stats } = surface;
  const { mesh } = tree;
  const { width, height } = settings;
  const { viewport, scissor } = trackedOf(gl);
  const mayCut = renderer.webglVersion === 'webgl2' && !gl.isEnabled(gl.SCISSOR_TEST);
  const bands = mayCut ? Math.min(Math.ceil(mesh.faceCount / FACES_FOR_A_BAND), MOST_BANDS) : 1;

  const unhidden = (from: number, to: number): Uint32Array => {
    const room = scratchFaces(surface, mesh.faceCount);
    finish(culler.mark(tree, rowsOf(settings, from, to), bitsOf(mesh)));
    return room.subarray(0, takeFaces(bitsOf(mesh), room));
  };

  surface.count(mesh.faceCount, 0);
  stats.tests++;
  if (mayCut) gl.enable(gl.SCISSOR_TEST);
  for (let from = 0, to = 0; from < height; from = to) {
    const start = performance.now();
    to = start > giveUpAt ? height : Math.min(from + Math.ceil(height / bands), height);
    const faces = start > giveUpAt ? facingFaces(surface, mesh, view) : unhidden(from, to);
    const list = faces.length > 0 && streamList(surface).set(mesh, faces, hasTwoSided(mesh));
    stats.cullMs += performance.now() - start;
    if (!list) continue;
    if (mayCut) gl.scissor(viewport[0], viewport[1] + from, width, to - from);
    surface.count(0, faces.length);
    withGLCulling(surface, settings.winding, () => list.draw());
    if (to < height) startDrawing(gl);
  }
  if (!mayCut) return;
  gl.disable(gl.SCISSOR_TEST);
  gl.scissor(scissor[0], scissor[1], scissor[2], scissor[3]);
}

/** The same settings for a viewport of these rows: y is stretched so that they run from −1 to 1. */
function rowsOf(settings: RasterSettings, from: number, to: number): RasterSettings {
  const toClip = Float64Array.from(settings.toClip);
  for (let y = 1; y < 16; y += 4) {
    toClip[y] = (toClip[y] * settings.height + toClip[y + 2] * (settings.height - from - to)) / (to - from);
  }
  return { ...settings, toClip, height: to - from };
}

/** ANGLE puts off a bare `flush()` until the picture is finished, but not one that a fence waits for. */
function startDrawing(gl: WebGL2RenderingContext): void {
  gl.deleteSync(gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0));
  gl.flush();
}
