import { gather } from '../../lib/mesh/arrays.js';
import { memo } from '../../lib/mesh/memo.js';
import type { Mesh, Segments } from '../../lib/mesh/mesh.js';
import { edgesOf, following } from '../geometry/index.js';

/** The edges of a mesh's triangles, each once. */
export const wireframeOf = memo((mesh: Mesh): Segments => {
  const { edges } = edgesOf(mesh);
  const ends = new Uint32Array(edges.count * 2);
  for (let edge = 0; edge < edges.count; edge++) {
    const side = edges.firstSide(edge);
    ends[edge * 2] = mesh.indices[side];
    ends[edge * 2 + 1] = mesh.indices[following(side)];
  }
  return { positions: gather(mesh.positions, 3, ends) };
});
