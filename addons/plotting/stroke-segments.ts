import { colorBytes } from '../../lib/mesh/from-geometry.js';
import type { Segments } from '../../lib/mesh/mesh.js';
import type { Geometry } from '../../lib/p5/internals.js';

type Stroked = Geometry &
  Record<'lineVertices' | 'lineSides' | 'lineVertexColors', { data: Float32Array; length: number }>;

/**
 * The segments that p5 is about to stroke. They are read from its stroke buffers, because `edges` no longer
 * match `vertices` once a polygon has been tessellated.
 */
export function strokeSegments(geometry: Geometry, strokeColor: readonly number[]): Segments {
  const { lineVertices, lineSides, lineVertexColors, vertexStrokeColors } = geometry as Stroked;
  const positions: number[] = [];
  const colors: number[] = [];
  // Six vertices make a segment, a cap or half a join. Only a segment starts on side 1, with its two ends.
  for (let at = 0; at < lineSides.length; at += 6) {
    if (lineSides.data[at] !== 1) continue;
    positions.push(...lineVertices.data.subarray(at * 3, at * 3 + 6));
    const own = lineVertexColors.data.subarray(at * 4, at * 4 + 4);
    colors.push(
      ...(vertexStrokeColors.length && at * 4 < lineVertexColors.length && own[0] >= 0 ? own : strokeColor),
    );
  }
  return { positions: new Float32Array(positions), colors: colorBytes(colors) };
}
