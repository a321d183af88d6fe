import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Mesh } from '../../../lib/mesh/mesh.js';
import { withNormals } from '../../../addons/geometry/normals.js';
import { orient } from '../../../addons/mending/orient.js';
import { dot, faceNormal } from '../../../lib/index.js';
import { hasSharedData } from '../../support/shared-data.js';
import { agreement, backShare, certifiedParts, mean, numbered, readShared, scramble } from './measures.js';
import { camerasAround, randomNumbers } from './rays.js';
import { box, merge, placed, range, soup, square, surface, torus } from './shapes.js';

const cube = box();
const inner = box([0.3, 0.3, 0.3], [0.6, 0.6, 0.6]);
const placement = fc.record({
  yaw: fc.integer({ min: 0, max: 62 }).map((tenths) => tenths / 10),
  pitch: fc.integer({ min: 0, max: 31 }).map((tenths) => tenths / 10),
  scale: fc.constantFrom(1e-4, 1, 3e4),
});
const lidless = cube.select(range(0, 10));
const cutLid = merge(lidless, square(0, 0, 1, 1, 3));

const solids = {
  'a box': cube,
  'an open box': lidless,
  'a torus': torus(24, 12),
  'an unwelded soup': soup(torus(24, 12)),
  'touching boxes': merge(cube, box([1, 0, 0], [2, 1, 1]), box([0, 1, 0], [1, 2, 1])),
  'overlapping boxes': merge(cube, box([0.5, 0.2, 0.2], [2, 0.7, 0.7])),
  'a box inside another': merge(cube, inner),
  'a hidden lid on T-junctions': merge(cutLid, box([-1, -1, 0.9], [2, 2, 2])),
  'a side written twice': merge(cube, cube.select([0, 1])),
};

describe.each(Object.entries(solids))('%s', (_, solid) => {
  test('is mended wherever it stands and however it is scrambled, and then left alone', () => {
    fc.assert(
      fc.property(placement, fc.nat(), (place, seed) => {
        const original = placed(solid, place);
        const { mesh, undecided } = orient(scramble(original, seed));
        expect(mesh.indices).toEqual(original.indices);
        expect(undecided).toHaveLength(0);
        expect(orient(mesh).flipped).toHaveLength(0);
      }),
      { numRuns: 4, endOnFailure: true },
    );
  });

  test('is turned right side out', () => {
    expect(orient(solid.flip()).mesh.indices).toEqual(solid.indices);
  });
});

test('a cavity stays a cavity, also when a face of it is wrong', () => {
  const hollow = merge(box([-2, -2, -2], [2, 2, 2]), torus(12, 8).flip());
  expect(orient(hollow).flipped).toHaveLength(0);
  expect([...orient(hollow.flip([40])).flipped]).toEqual([40]);
});

test('the verdict crosses T-junctions to a hidden lid that is wound one way throughout', () => {
  const covered = solids['a hidden lid on T-junctions'];
  expect([...orient(covered.flip(range(10, 28))).flipped]).toEqual(range(10, 28));
});

test('a small figure on a wide plain is mended', () => {
  const scene = merge(box([-900, -900, -9], [900, 900, -0.3]), torus(60, 30));
  expect(orient(scramble(scene)).mesh.indices).toEqual(scene.indices);
});

test('sheets become two-sided, and solids stop being so', () => {
  const finned = merge(
    cube,
    surface(1, 1, (u, v) => [1 + u, v, 1]),
    square(3, 0, 0),
  );
  const { mesh, flipped, undecided } = orient(
    finned.with({ twoSided: Array(16).fill(1).fill(0, 14) }).flip([3]),
  );
  expect([...flipped]).toEqual([3]);
  expect([...undecided]).toEqual([12, 13, 14, 15]);
  expect([...mesh.twoSided]).toEqual(Array(16).fill(0).fill(1, 12));
});

test('leaves too small for the views to judge stay two-sided', () => {
  const random = randomNumbers(3);
  const leaves = merge(...range(0, 500).map(() => square(random(), random(), random(), 0.002)));
  expect(orient(leaves.with({ twoSided: Array(1000).fill(1) })).undecided).toHaveLength(1000);
});

test('a second run changes nothing, even on a heap of random triangles', () => {
  const corner = fc.tuple(fc.nat(2), fc.nat(2), fc.nat(2));
  fc.assert(
    fc.property(
      fc.array(fc.tuple(corner, corner, corner), { minLength: 10, maxLength: 60, size: 'max' }),
      (faces) => {
        const first = orient(new Mesh({ positions: faces.flat(2), indices: range(0, faces.length * 3) }));
        const second = orient(first.mesh);
        expect(second.flipped).toHaveLength(0);
        expect(second.undecided).toEqual(first.undecided);
      },
    ),
    { numRuns: 12, endOnFailure: true },
  );
});

test.each([
  ['made for the wrong winding', withNormals(scramble(torus(16, 10)))],
  ['right all along', withNormals(torus(16, 10)).flip(range(20, 90))],
])('normals %s end up on the fronts', (_, broken) => {
  const colors = Uint8Array.from({ length: broken.vertexCount * 4 }, (_, at) => at % 251);
  const before = structuredClone([broken.indices, broken.normals]);
  const { mesh } = orient(numbered(broken.with({ colors })));
  mesh.indices.forEach((vertex, corner) => {
    const face = Math.floor(corner / 3);
    const [x, y, z] = mesh.normals.subarray(vertex * 3);
    expect(dot(faceNormal(mesh.face(face)).normalize(), { x, y, z })).toBeGreaterThan(0.8);
    expect(mesh.sourceOf(face).line).toBe(face);
    if (corner % 3 === 0) expect(mesh.colors[vertex * 4]).toBe(colors[broken.indices[corner] * 4]);
  });
  expect([broken.indices, broken.normals]).toEqual(before);
});

test('faces without area are left alone, and other things than meshes are refused', () => {
  expect(orient(new Mesh({ positions: [], indices: [] })).mesh.faceCount).toBe(0);
  const { flipped, undecided } = orient(
    new Mesh({ positions: cube.positions, indices: [...cube.flip([2]).indices, 0, 0, 1, 3, 3, 3] }),
  );
  expect([[...flipped], [...undecided]]).toEqual([[2], []]);
  expect(() => orient({ vertices: [] })).toThrow('p5.cull: orient() takes a Mesh');
});

test.skipIf(!hasSharedData)('scrambled LDraw parts come back as their authors wound them', async () => {
  const [backs, agreed] = [[], []];
  for (const path of certifiedParts().filter((_, i) => i % 4 === 0)) {
    const part = await readShared(path);
    const { mesh } = orient(scramble(part, 7));
    const cameras = camerasAround(part, 4);
    backs.push(backShare(mesh, cameras).any - backShare(part, cameras).any);
    agreed.push(agreement(part, mesh));
  }
  expect(backs.length).toBeGreaterThan(30);
  expect(Math.max(...backs)).toBeLessThan(1e-4);
  expect(mean(agreed)).toBeGreaterThan(0.999);
});
