import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import * as parts from '../../studio/bricks/parts.js';
import { brickTown } from '../../studio/bricks/town.js';
import { planesOf } from '../../lib/mesh/planes.js';
import { readMesh } from '../../addons/index.js';
import { signedVolume } from '../addons/models/support.js';

test.each([10_000, 37_000, 200_000, 2_000_000])(
  'a town of %i triangles is within a fiftieth of that, and certified',
  async (triangles) => {
    const mesh = await readMesh(brickTown({ triangles, seed: triangles }), 'town.mpd');
    expect(mesh.faceCount).toBeLessThanOrEqual(triangles);
    expect(mesh.faceCount).toBeGreaterThan(triangles * 0.98);
    expect(mesh.twoSided.includes(1)).toBe(false);
    expect(Math.min(mesh.lines.colors.length, mesh.conditionalLines.colors.length)).toBeGreaterThan(
      triangles / 2,
    );
    expect(mesh.colors[mesh.indices.at(-1) * 4 + 3]).toBe(triangles > 10_000 ? 128 : 255);
  },
);

test('the seed decides the town', () => {
  expect(brickTown({ seed: 5 })).toBe(brickTown({ seed: 5 }));
  expect(brickTown({ seed: 5 })).not.toBe(brickTown({ seed: 6 }));
  expect(() => brickTown({ triangles: 5 })).toThrow('from 10,000');
});

/** A ray that meets nothing passes. Where a front and a back coincide, the front counts. */
function firstHitIsFront(mesh, from, to) {
  const planes = planesOf(mesh);
  let nearest = { distance: Infinity, isFront: true };
  for (let face = 0; face < mesh.faceCount; face++) {
    const [x, y, z, w] = planes.subarray(face * 4, face * 4 + 4);
    const [start, end] = [from, to].map((point) => x * point[0] + y * point[1] + z * point[2] + w);
    const distance = start / (start - end);
    if (!(distance > 0 && distance < nearest.distance + (start > 0 ? 1e-7 : -1e-7))) continue;
    const [px, py, pz] = from.map((value, axis) => value + (to[axis] - value) * distance);
    const isInside = mesh.face(face).every((a, i, corners) => {
      const edge = corners[(i + 1) % 3].sub(a);
      const [u, v, t] = [px - a.x, py - a.y, pz - a.z];
      return (
        (edge.y * t - edge.z * v) * x + (edge.z * u - edge.x * t) * y + (edge.x * v - edge.y * u) * z >= 0
      );
    });
    if (isInside) nearest = { distance, isFront: start > 0 };
  }
  return nearest.isFront;
}

const { brick, tile, baseplate, slope, ridge, spire, round, cone, dome, arch, window, door, clock } = parts;
const every = [
  brick(2, 2),
  brick(3, 1),
  tile(2, 1),
  baseplate(2),
  slope(2),
  ridge(2),
  spire(2, 6),
  round(),
  cone(2, 4),
  dome(4),
  arch(),
  window(),
  door(),
  clock(),
];

test.each(every.map((part) => [part.name, part]))('%s shows only fronts from outside', async (name, part) => {
  const mesh = await readMesh(part.toMpd(), name);
  expect(mesh.faceCount).toBe(part.triangles);
  for (let i = 1; i <= 300; i++) {
    const from = [Math.sin(i * 1.1), Math.sin(i * 2.3), Math.sin(i * 3.7)];
    const to = [
      Math.sin(i * 5.3) * part.width * 10,
      (1 + Math.sin(i * 7.1)) * part.height * 4,
      Math.sin(i * 11.9) * part.depth * 10,
    ];
    expect(
      firstHitIsFront(
        mesh,
        from.map((value) => (value * 500) / Math.hypot(...from)),
        to,
      ),
    ).toBe(true);
  }
});

test.each(['knot.obj', 'pawn.stl'])('the demo %s faces outward', async (name) => {
  const bytes = readFileSync(new URL(`../../public/models/${name}`, import.meta.url));
  expect(signedVolume(await readMesh(bytes, name))).toBeGreaterThan(20);
});
