import { expect, test } from 'vitest';
import { readMesh } from '../../../addons/index.js';
import { binaryCube, cornersOf, cube, readAndWarnings, signedVolume, worstNormal } from './support.js';

const read = (bytes) => readMesh(bytes, 'a.stl');
const padded = Buffer.concat([Buffer.alloc(3), binaryCube()]).subarray(3);
const ways = {
  text: cube.stl,
  binary: binaryCube(),
  'binary that begins with "solid"': binaryCube('solid cube\nfacet normal'),
  'binary that begins like a page': binaryCube('<b>cube'),
  'binary with bytes after it': Buffer.concat([binaryCube(), Buffer.from('\n')]),
  'binary inside a larger buffer': padded,
  'an ArrayBuffer': binaryCube().buffer,
  'a Blob': new Blob([cube.stl]),
  'tabs, CR and a byte order mark': `\ufeff${cube.stl.replaceAll(' ', '\t   ').replaceAll('\n', '\r')}`,
  'upper case': cube.stl.toUpperCase(),
  'one line': cube.stl.replaceAll('\n', ' '),
  'zero normals': cube.stl.replace(/normal .*/g, 'normal 0 0 0'),
  'normals that are not numbers': cube.stl.replace(/normal .*/g, 'normal -1.#IND nan nan'),
  'decimal commas': cube.stl.replace(/\d/g, '$&,000e+00'),
  'a name padded with zeros': cube.stl.replace('cube', 'cube\0\0\0'),
  'a solid called vertex': cube.stl.replaceAll('cube', 'vertex facet'),
  'two solids': cube.stl.replace('endfacet\n', 'endfacet\nendsolid a\nsolid b\n'),
};

test.each(Object.keys(ways))('a cube as %s is welded, with sharp normals', async (way) => {
  const mesh = await read(ways[way]);
  expect([mesh.vertexCount, signedVolume(mesh), worstNormal(mesh)]).toEqual([24, 1, 1]);
  expect(cornersOf(mesh)).toEqual(cornersOf(await read(cube.stl)));
});

test('a face knows its line, or its record', async () => {
  expect((await read(cube.stl)).sourceOf(2)).toEqual({ file: 'a.stl', line: 16 });
  expect((await read(binaryCube())).sourceOf(2).line).toBe(3);
});

test.each([
  ['1', 1, []],
  ['0', 0, []],
  ['too many', 36, []],
  ['−1', 2 ** 32 - 1, []],
  ['spaces', 0x20202020, []],
  ['1, with two records of padding', 1, Array(100).fill(0)],
  ['too many, with a record of padding', 99, Array(50).fill(0)],
  ['1, padded to a block', 1, Array(340).fill(0)],
  ['1, with a line end after the last record', 1, [13, 10]],
  ['right, with padding', 12, Array(100).fill(0)],
  ['right, with padding of 255', 12, Array(50).fill(255)],
])('a count of %s gives every facet', async (_, count, tail) => {
  const bytes = Buffer.concat([binaryCube(), Buffer.from(tail)]);
  bytes.writeUInt32LE(count, 80);
  const { mesh, warnings } = await readAndWarnings(bytes, 'a.stl');
  expect(cornersOf(mesh)).toEqual(cornersOf(await read(cube.stl)));
  const warning = `p5.cull: a.stl: the header gives ${count} as the number of faces, but the file holds 12.`;
  expect(warnings).toEqual(count === 12 ? [] : [warning]);
});

test('other bytes after the counted facets are left, with a warning', async () => {
  const { mesh, warnings } = await readAndWarnings(
    Buffer.concat([binaryCube(), Buffer.alloc(70, 'made by hand ')]),
    'a.stl',
  );
  expect([mesh.faceCount, warnings]).toEqual([12, [expect.stringContaining('the 70 bytes after')]]);
});

const withNaN = binaryCube();
new DataView(withNaN.buffer).setFloat32(84 + 50 + 16, NaN, true);

test.each([
  [binaryCube().subarray(0, 300), 'a.stl:5: the file is cut short: it holds 4 of 12 faces'],
  [binaryCube().fill(255, 80, 83).subarray(0, -1), 'cut short: it holds 11 of 16777215 faces'],
  [withNaN, 'a.stl:2: "NaN" is not a finite number'],
  [cube.stl.split('\n').slice(0, 8).join('\n'), 'a.stl:8: the file is cut short'],
  [cube.stl.replace('  vertex 0 0 0\n', ''), 'a.stl:7: a facet has 2 vertices instead of 3'],
  [cube.stl.replace('vertex 0 0 0', 'vertex 0 inf 0'), 'a.stl:4: "inf" is not a finite number'],
  ['solid\nendsolid', 'a.stl:1: there are no faces'],
  [new Uint8Array(84), 'a.stl:1: there are no faces'],
])('bad input %#', async (bytes, message) => {
  await expect(read(bytes)).rejects.toThrow(message);
});
