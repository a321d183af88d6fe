import { expect, test } from 'vitest';
import { Mesh } from '../../../lib/mesh/mesh.js';
import { withNormals } from '../../../addons/geometry/normals.js';
import { orient } from '../../../addons/mending/orient.js';
import { dot, faceNormal } from '../../../lib/index.js';
import { numbered, scramble } from './measures.js';
import { randomNumbers } from './rays.js';
import { hollows, rooms, solids } from './scenes.js';
import { box, cubeOf, merge, range, square, surface, torus } from './shapes.js';

const cube = box();

test.each(Object.entries(solids))('%s is turned right side out', (name, solid) => {
  // Reversed, that one is also a hollow box with only its outer shell wrong, so the user has to say.
  const options = name === 'a box inside another' ? { seenFrom: 'outside' } : {};
  expect(orient(solid.flip(), options).mesh.indices).toEqual(solid.indices);
});

test('turning the outer shell of a hollow box keeps its cavity, unless the whole file is reversed', () => {
  expect(flipsOf(hollows['a cavity'].flip(range(0, 12)))).toEqual(range(0, 12));
  expect(flipsOf(merge(solids['a box inside another'], cubeOf(3, 4)).flip())).toEqual(range(0, 36));
});

test('a cavity stays a cavity, also when a face of it is wrong', () => {
  const hollow = merge(box([-2, -2, -2], [2, 2, 2]), torus(12, 8).flip());
  expect(orient(hollow).flipped).toHaveLength(0);
  expect([...orient(hollow.flip([40])).flipped]).toEqual([40]);
});

const flipsOf = (mesh, options) => [...orient(mesh, options).flipped];

test.each([[[2, 3]], [[14, 15]], [[2, 3, 14, 15]], [range(0, 6)]])(
  'a hollow cube loses only the wrong faces %j',
  (wrong) => {
    expect(flipsOf(hollows['a cavity'].flip(wrong))).toEqual(wrong);
  },
);

test('a cavity turns only with the shell around it', () => {
  const scene = merge(hollows['a cavity'], cubeOf(20, 90).flip());
  expect(flipsOf(scene)).toEqual(range(24, 36));
});

test('an island that is inside out is turned, and so is a box that only overlaps another', () => {
  expect(flipsOf(hollows['an island in a cavity'].flip(range(24, 36)))).toEqual(range(24, 36));
  expect(flipsOf(solids['overlapping boxes'].flip(range(0, 12)))).toEqual(range(0, 12));
  expect(flipsOf(merge(torus(16, 8).flip(), cubeOf(-0.2, 0.2)))).toEqual(range(0, 256));
});

test('a hidden wall between touching boxes is turned, though all of it agrees', () => {
  expect(flipsOf(solids['touching boxes'].flip([2, 3]))).toEqual([2, 3]);
});

test('a model whose every face is written both ways is left alone', () => {
  for (const side of [cube, solids['an open box'], square(0, 0, 0, 1, 3)])
    expect(flipsOf(merge(side, side.flip()))).toEqual([]);
});

test('hundreds of cubes in one place are all turned', () => {
  const heap = merge(...Array(200).fill(cube));
  expect(orient(scramble(heap)).mesh.indices).toEqual(heap.indices);
});

test('a room is left until the user says where it is seen from', () => {
  const room = rooms['a room with two boxes'];
  const { flipped, ambiguous, undecided } = orient(room);
  expect([[...flipped], [...ambiguous], [...undecided]]).toEqual([[], range(0, 12), []]);
  expect(flipsOf(room.flip([0, 1]))).toEqual([]);
  expect(flipsOf(room, { seenFrom: 'outside' })).toEqual(range(0, 36));
  expect(() => orient(room, { seenFrom: 'above' })).toThrow("seenFrom is 'outside' or 'inside', not 'above'");
});

test.each([
  ['a wall', [0, 1]],
  ['a box', range(12, 24)],
  ['the room', range(0, 12)],
  ['everything', range(0, 36)],
  ['every other face', range(0, 18).map((i) => i * 2)],
])('seen from inside, a room is mended where %s is reversed', (_, wrong) => {
  expect(flipsOf(rooms['a room with two boxes'].flip(wrong), { seenFrom: 'inside' })).toEqual(wrong);
});

test('seen from inside, a lone box faces in', () => {
  expect([cube, cube.flip()].map((each) => flipsOf(each, { seenFrom: 'inside' }))).toEqual([
    range(0, 12),
    [],
  ]);
});

test('the verdict crosses T-junctions to a hidden lid that is wound one way throughout', () => {
  const covered = solids['a hidden lid on T-junctions'];
  expect([...orient(covered.flip(range(10, 28))).flipped]).toEqual(range(10, 28));
});

test('a small figure on a wide plain is mended', () => {
  const scene = merge(box([-900, -900, -9], [900, 900, -0.3]), torus(30, 16));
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
