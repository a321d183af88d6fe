// p5 builds a stroke from pieces of six vertices: a segment, a cap, or half a join. We read those, because a
// geometry's `edges` no longer match its `vertices` once a polygon has been tessellated.
import { colorBytes } from '../../lib/mesh/from-geometry.js';
import { countUpTo, type Segments } from '../../lib/mesh/mesh.js';
import type { Geometry } from '../../lib/p5/internals.js';

export const PIECE = 6;

type Stroked = Geometry &
  Record<'lineVertices' | 'lineSides' | 'lineVertexColors', { data: Float32Array; length: number }>;

/** xyz of each piece's first two vertices: the ends of a segment, or twice the place of a cap or join. */
export function pieceEnds(geometry: Geometry): Float32Array {
  const { lineVertices, lineSides } = geometry as Stroked;
  const ends = new Float32Array((lineSides.length / PIECE) * 6);
  for (let at = 0; at < ends.length; at++)
    ends[at] = lineVertices.data[Math.floor(at / 6) * PIECE * 3 + (at % 6)];
  return ends;
}

/** The segments among these pieces, or among all. */
export function strokeSegments(
  geometry: Geometry,
  strokeColor: readonly number[],
  pieces?: Uint32Array,
): Segments {
  const { lineVertices, lineSides, lineVertexColors, vertexStrokeColors } = geometry as Stroked;
  const positions: number[] = [];
  const colors: number[] = [];
  for (const piece of pieces ?? countUpTo(lineSides.length / PIECE)) {
    const at = piece * PIECE;
    // Only a segment starts on side 1.
    if (lineSides.data[at] !== 1) continue;
    positions.push(...lineVertices.data.subarray(at * 3, at * 3 + 6));
    const own = lineVertexColors.data.subarray(at * 4, at * 4 + 4);
    colors.push(
      ...(vertexStrokeColors.length && at * 4 < lineVertexColors.length && own[0] >= 0 ? own : strokeColor),
    );
  }
  return { positions: new Float32Array(positions), colors: colorBytes(colors) };
}
