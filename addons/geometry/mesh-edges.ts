import { memo } from '../../lib/mesh/memo.js';
import type { Mesh } from '../../lib/mesh/mesh.js';
import { gather } from '../../lib/mesh/arrays.js';
import { findEdges, type EdgeTable } from './edge-table.js';
import { weld } from './weld.js';
import { boundsWithoutOutliers } from './outliers.js';

/** Which faces meet along each edge. `corners` has one number for all the vertices at one place. */
export const edgesOf = memo((mesh: Mesh): { edges: EdgeTable; corners: Uint32Array } => {
  const corners = gather(weld(mesh.positions, weldSpacing(mesh)).pointOf, 1, mesh.indices);
  return { edges: findEdges(corners), corners };
});

/** The two sides of a sphere's seam differ by rounding, as sin 0 and sin 2π do. */
export function weldSpacing({ positions }: Mesh): number {
  return Math.max(...boundsWithoutOutliers(positions).map(Math.abs)) * 3e-7;
}
