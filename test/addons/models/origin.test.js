import { describe, expect, test } from 'vitest';
import { openForEditing } from '../../../addons/mending/index.js';
import { loadMesh, readMesh } from '../../../addons/models/index.js';
import { boundsOf } from '../../../lib/mesh/bounds.js';
import { cornersOf, cube, PART, signedVolume, use } from './support.js';

// A cube of 10 cm at survey coordinates. Rounded there to float32, it would have no height.
const FAR = [500_000, 5_400_000, 300];
const moved = (text) =>
  text.replace(/(?<=^(?:v|\s*vertex|4 16) ).*/gm, (numbers) =>
    numbers
      .split(' ')
      .map((value, i) => FAR[i % 3] + value / 10)
      .join(' '),
  );
const placed = (header) =>
  `0 FILE a\n0 BFC CERTIFY\n${use('b', '.1 0 0 0 .1 0 0 0 .1', 4, FAR.join(' '))}\n0 FILE b\n${header}\n${cube.ldraw}`;
const round = (numbers) => Array.from(numbers, (value) => +value.toFixed(4) + 0);

describe.each([
  ['a.obj', moved(cube.obj)],
  ['stray vertex.obj', `${moved(cube.obj)}v 0 0 0`],
  ['a.stl', moved(cube.stl)],
  ['faces.ldr', moved(cube.ldraw)],
  ['subfile.mpd', placed('')],
  ['part.mpd', placed(PART)],
])('far from the origin: %s', (name, text) => {
  test('normalize keeps its shape', async () => {
    const mesh = await loadMesh(new File([text], name), { normalize: true });
    expect(round(boundsOf(mesh.positions))).toEqual([-100, -100, -100, 100, 100, 100]);
    expect(signedVolume(mesh) / 200 ** 3).toBeCloseTo(1, 5);
  });

  test('the viewer and the commands get it recentred', async () => {
    const { mesh } = await openForEditing(text, name);
    const box = boundsOf(mesh.positions);
    expect(round([0, 1, 2].map((axis) => box[axis + 3] - box[axis]))).toEqual([0.1, 0.1, 0.1]);
    expect(Math.max(...box.map(Math.abs))).toBeLessThan(0.11);
    expect(cornersOf(await readMesh(text, name, { recenter: true }))).toEqual(cornersOf(mesh));
  });

  test('readMesh keeps its coordinates', async () => {
    expect(boundsOf((await readMesh(text, name)).positions).slice(0, 3)).toEqual(FAR);
  });
});

test('a model that reaches the origin is not moved, and keeps its detail there', async () => {
  const { positions } = await readMesh('v 0.001 0 0\nv 1e6 0 0\nv 0 1e6 0\nf 1 2 3', 'a.obj', {
    recenter: true,
  });
  expect(positions).toEqual(Float32Array.of(0.001, 0, 0, 1e6, 0, 0, 0, 1e6, 0));
});

test.each([
  ['a.obj', 'v 5400000 0 0\nv 5400000.1 0 0\nl 1 2', 'lines'],
  ['a.ldr', '2 24 5400000 0 0 5400000.1 0 0', 'lines'],
  ['a.ldr', '5 24 1 0 0 2 0 0 0 9 0 0 0 9', 'conditionalLines'],
])('lines alone are a model that can be normalized: %s %#', async (name, text, kind) => {
  const mesh = await loadMesh(new File([text], name), { normalize: true });
  expect([mesh.faceCount, ...round(mesh[kind].positions.subarray(0, 6))]).toEqual([0, -100, 0, 0, 100, 0, 0]);
});
