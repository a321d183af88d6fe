// The scene of many small calls: columns in rings, each drawn by a box() of its own.
import type p5 from 'p5';
import { Mesh } from '../../lib/index.js';

const [FACES, VERTICES] = [12, 24];
const WIDTH = 160;

/** The columns as one Mesh, which the hack draws and the camera is placed by. */
export function boxField(triangles: number): Mesh {
  const side = Math.max(1, Math.round(Math.sqrt(triangles / FACES)));
  const [positions, normals, colors, indices]: number[][] = [[], [], [], []];
  for (let column = 0; column < side * side; column++) {
    const [x, z] = [column % side, Math.floor(column / side)].map((i) => ((i + 0.5) / side - 0.5) * WIDTH);
    const wave = Math.cos(Math.hypot(x, z) / 11);
    const [center, half] = [
      [x, 0, z],
      [(0.4 * WIDTH) / side, 14 + 10 * wave, (0.4 * WIDTH) / side],
    ];
    for (let face = 0; face < 6; face++) {
      const [axis, sign] = [face % 3, face < 3 ? -1 : 1];
      indices.push(...[0, 1, 2, 2, 1, 3].map((corner) => positions.length / 3 + corner));
      for (let corner = 0; corner < 4; corner++) {
        // Along the face's normal, and the two axes that follow it. Swapping those turns the face round.
        const [u, v] = [corner & 1 ? 1 : -1, corner & 2 ? 1 : -1];
        const steps = sign > 0 ? [sign, u, v] : [sign, v, u];
        positions.push(...center.map((at, k) => at + half[k] * steps[(k + 3 - axis) % 3]));
        normals.push(...center.map((_, k) => (k === axis ? sign : 0)));
        colors.push(
          Math.round(170 + 75 * wave),
          Math.round(175 + 25 * wave),
          Math.round(165 - 45 * wave),
          255,
        );
      }
    }
  }
  return new Mesh({ positions, normals, colors, indices });
}

/** The same columns as a sketch would draw them. Each one's first vertex is its least corner, and its last the greatest. */
export function drawBoxes(p: p5, { positions, colors, vertexCount }: Mesh): void {
  for (let first = 0; first < vertexCount; first += VERTICES) {
    const [low, high, color] = [first * 3, (first + VERTICES - 1) * 3, first * 4];
    p.push();
    p.translate((positions[low] + positions[high]) / 2, 0, (positions[low + 2] + positions[high + 2]) / 2);
    p.fill(colors![color], colors![color + 1], colors![color + 2]);
    p.box(
      positions[high] - positions[low],
      2 * positions[high + 1],
      positions[high + 2] - positions[low + 2],
    );
    p.pop();
  }
}
