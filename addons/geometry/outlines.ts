import type { Eye } from '../../lib/mesh/matrix.js';

/**
 * Writes the numbers of the conditional lines that are outlines from this eye to `out`, and counts them.
 * Both control points project to one side of a line when they lie on one side of the plane through it and the eye.
 */
export function keepOutlines(points: Float32Array, eye: Eye, out: Uint32Array): number {
  const w = eye[3];
  let count = 0;
  for (let line = 0, at = 0; at < points.length; line++, at += 12) {
    const x = points[at];
    const y = points[at + 1];
    const z = points[at + 2];
    const ux = points[at + 3] - x;
    const uy = points[at + 4] - y;
    const uz = points[at + 5] - z;
    const vx = eye[0] - x * w;
    const vy = eye[1] - y * w;
    const vz = eye[2] - z * w;
    const nx = uy * vz - uz * vy;
    const ny = uz * vx - ux * vz;
    const nz = ux * vy - uy * vx;
    const first = nx * (points[at + 6] - x) + ny * (points[at + 7] - y) + nz * (points[at + 8] - z);
    const second = nx * (points[at + 9] - x) + ny * (points[at + 10] - y) + nz * (points[at + 11] - z);
    // Beside a face that is exactly edge-on, the lines on both of its sides give zero, and one must show.
    if (first * second >= 0) out[count++] = line;
  }
  return count;
}
