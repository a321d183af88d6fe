// Clipping to what the camera sees, −w ≤ x, y, z ≤ w. It comes before the division by w, which would turn
// what is behind the eye inside out.
import type { Matrix } from '../../../lib/mesh/matrix.js';
import { mix, type Vertex } from './sheet.js';

/** A matrix times points that lie `stride` numbers apart: four numbers a point. */
export function transform(m: Matrix, positions: ArrayLike<number>, stride = 3): Float64Array {
  const out = new Float64Array((positions.length / stride) * 4);
  for (let from = 0, to = 0; to < out.length; from += stride, to += 4) {
    const x = positions[from];
    const y = positions[from + 1];
    const z = positions[from + 2];
    for (let row = 0; row < 4; row++)
      out[to + row] = m[row] * x + m[row + 4] * y + m[row + 8] * z + m[row + 12];
  }
  return out;
}

/** One point of `transform`'s result. */
export function pointAt(points: Float64Array, vertex: number, value = 0): Vertex {
  const at = vertex * 4;
  return [points[at], points[at + 1], points[at + 2], points[at + 3], value];
}

/** What is in view of a convex polygon, or of a segment, after Sutherland and Hodgman. NaN is never in view. */
export function clip(points: Vertex[]): Vertex[] {
  if (points.every(inView)) return points;
  for (let plane = 0; plane < 6; plane++) {
    const inside = points.map((point) => point[3] + (plane & 1 ? 1 : -1) * point[plane >> 1]);
    if (!inside.every(Number.isFinite)) return [];
    const kept: Vertex[] = [];
    points.forEach((point, i) => {
      const next = (i + 1) % points.length;
      if (inside[i] >= 0) kept.push(point);
      // A segment has no closing side.
      if (inside[i] >= 0 !== inside[next] >= 0 && (next > 0 || i > 1)) {
        kept.push(mix(point, points[next], inside[i] / (inside[i] - inside[next])));
      }
    });
    points = kept;
  }
  return points;
}

function inView(point: Vertex): boolean {
  return Math.max(Math.abs(point[0]), Math.abs(point[1]), Math.abs(point[2])) < point[3];
}
