import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Mesh } from '../../../lib/mesh/mesh.js';
import { withNormals } from '../../../addons/geometry/normals.js';
import { Numbering, weld } from '../../../addons/geometry/weld.js';
import { readMesh, toP5Axes } from '../../../addons/index.js';
import { cornersOf, cube, facesOf, signedVolume, worstNormal } from '../models/support.js';

test('Numbering agrees with a Map, however wrong the guess', () => {
  const part = fc.oneof(fc.integer({ min: -1, max: 1 }), fc.integer());
  fc.assert(
    fc.property(fc.array(fc.tuple(part, part, part, part), { size: 'medium' }), fc.nat(50), (keys, guess) => {
      const numbering = new Numbering(guess);
      const known = new Map();
      for (const key of [...keys, ...keys]) {
        if (!known.has(key.join())) known.set(key.join(), known.size);
        expect(numbering.of(...key)).toBe(known.get(key.join()));
      }
    }),
  );
});

test('weld joins 0 and −0, and near points on a grid, but not different tags', () => {
  const points = Float32Array.of(0, 0, 0, 1, 0, 0, -0, 0, 0, 1.001, 0, 0);
  expect([...weld(points).pointOf]).toEqual([0, 1, 0, 2]);
  expect([...weld(points, 0.01).vertexOf]).toEqual([0, 1]);
  expect([...weld(points, 0.01, Uint32Array.of(0, 0, 1, 0)).pointOf]).toEqual([0, 1, 2, 1]);
});

test('an open tube has radial normals, each on the front of its face, however its faces are wound', () => {
  const positions = Array.from({ length: 32 }, (_, i) => [
    Math.cos(((i >> 1) * Math.PI) / 8),
    Math.sin(((i >> 1) * Math.PI) / 8),
    (i & 1) * 5,
  ]).flat();
  const indices = Array.from({ length: 16 }, (_, i) =>
    [0, 2, 3, 0, 3, 1].map((k) => (2 * i + k) % 32),
  ).flat();
  const tube = new Mesh({ positions, indices });
  fc.assert(
    fc.property(fc.subarray(facesOf(tube)), (flipped) => {
      const mesh = withNormals(tube.flip(flipped));
      expect(cornersOf(mesh)).toEqual(cornersOf(tube.flip(flipped)));
      expect(worstNormal(mesh)).toBeCloseTo(Math.cos(Math.PI / 16), 4);
    }),
  );
});

test('a face without area still gets a normal of length one', () => {
  const mesh = withNormals(new Mesh({ positions: [0, 0, 0, 1, 0, 0, 2, 0, 0], indices: [0, 1, 2] }));
  expect([...mesh.normals]).toEqual([0, 0, 1, 0, 0, 1, 0, 0, 1]);
});

test.each([
  ['y', [1, -2, 3]],
  ['-y', [1, 2, -3]],
  ['z', [1, -3, -2]],
])(
  'toP5Axes with %s up keeps fronts, normals, lines and face numbers, and leaves the original',
  async (up, expected) => {
    const mesh = await readMesh(`${cube.obj}v 1 2 3\nl 9 1`, 'a.obj');
    const before = cornersOf(mesh);
    const turned = toP5Axes(mesh, up);
    expect([signedVolume(turned), worstNormal(turned)]).toEqual([1, 1]);
    expect([...turned.lines.positions.subarray(0, 3)]).toEqual(expected);
    expect(turned.sourceOf(5)).toEqual(mesh.sourceOf(5));
    expect(cornersOf(mesh)).toEqual(before);
    expect(() => toP5Axes(mesh, 'x')).toThrow("up is 'y', '-y' or 'z'");
  },
);
