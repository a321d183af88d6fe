// With a stroke set, `model(mesh)` draws the Mesh's edge lines, and those of its conditional lines that are outlines.
import { gather } from '../../lib/mesh/arrays.js';
import type { Mesh } from '../../lib/mesh/mesh.js';
import type { Addon } from '../../lib/p5/addon.js';
import type { Surface } from '../../lib/p5/surface.js';
import { keptLines, strokes } from '../strokes/index.js';
import { drawSegments } from './edge-lines.js';
import { wireframeOf } from './wireframe.js';

export const edges: Addon = { name: 'edges', needs: [strokes], strokeMesh };

function strokeMesh(surface: Surface, mesh: Mesh): void {
  const { renderer, adapter, recorder } = surface;
  const { conditionalLines } = mesh;
  // Without a fill, a Mesh that has no lines of its own would not show at all.
  const lines = mesh.lines?.positions.length || adapter.hasFill(renderer) ? mesh.lines : wireframeOf(mesh);
  const kept = lines && keptLines(surface, mesh, lines);
  if (recorder) {
    const chosen = kept && {
      positions: gather(lines.positions, 6, kept),
      colors: lines.colors && gather(lines.colors, 4, kept),
    };
    return recorder.lines({ lines: chosen ?? lines, conditionalLines });
  }
  // The shader looks each segment up by `gl_VertexID`, which WebGL 1 lacks. There the faces are drawn alone.
  if (renderer.webglVersion !== 'webgl2') return;
  if (lines?.positions.length) drawSegments(surface, lines, 2, kept);
  if (conditionalLines?.positions.length) drawSegments(surface, conditionalLines, 4);
}
