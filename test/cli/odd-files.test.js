// `check` and `fix` on the untidy files that the readers accept.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, beforeEach, expect, test, vi } from 'vitest';
import { checkCommand } from '../../cli/check-command.js';
import { fixCommand } from '../../cli/fix-command.js';
import { binaryCube, cube } from '../addons/models/support.js';

const root = mkdtempSync(join(tmpdir(), 'p5-cull-'));
afterAll(() => rmSync(root, { recursive: true }));
let printed;
beforeEach(() => {
  printed = [];
  for (const level of ['log', 'warn', 'error'])
    vi.spyOn(console, level).mockImplementation((text) => printed.push(text));
});
afterEach(() => vi.restoreAllMocks());

function put(name, content) {
  writeFileSync(join(root, name), content);
  return join(root, name);
}

const commas = (text) =>
  text.replace(/(?<=^\s*(?:vn?|vertex|facet normal|4 16) ).*/gm, (numbers) => numbers.replace(/\d/g, '$&,0'));
const far = (text) => text.replace(/^v (\d) (\d)/gm, 'v 500000.$1 5400000.$2');
const nan = (text) => text.replace(/(vn|normal) .*/g, '$1 -nan(ind) -1.#IND nan');
const crossed = (text) => `${text}v 0.5 0.5 0.5\nf 1 9 1 9 1\n`;
const withCount = (bytes, count) => Buffer.from(bytes).fill(count, 80, 81);

// Each has the first side of the cube reversed, and its normal with it.
const wrongObj = cube.objWithNormals
  .replace('4//1 3//1 2//1', '2//1 3//1 4//1')
  .replace('vn 0 0 -1', 'vn 0 0 1');
const wrongStl = cube.stl.replace(/normal 0 0 -1(\n.*\n.*\n)(.*\n)(.*\n)/, 'normal 0 0 1$1$3$2');
const wrongLDraw = cube.ldraw.replace('0 0 0 0 1 0 1 1 0 1 0 0', '0 0 0 1 0 0 1 1 0 0 1 0');
const [right, wrongBinary] = [binaryCube(), binaryCube()];
const last = 84 + 11 * 50;
wrongBinary.set(right.subarray(last + 24, last + 36), last + 36);
wrongBinary.set(right.subarray(last + 36, last + 48), last + 24);

test.each([
  ['commas.obj', commas(wrongObj), commas(cube.objWithNormals)],
  ['commas.stl', commas(wrongStl), commas(cube.stl)],
  ['commas.dat', commas(wrongLDraw), commas(cube.ldraw)],
  ['nan.obj', nan(wrongObj), nan(cube.objWithNormals)],
  ['nan.stl', nan(wrongStl), nan(cube.stl)],
  ['far.obj', far(wrongObj), far(cube.objWithNormals)],
  ['degenerate.obj', crossed(wrongObj), crossed(cube.objWithNormals)],
  ['count.stl', withCount(wrongBinary, 1), withCount(right, 1)],
])('fix mends %s and changes no other byte', async (name, wrong, expected) => {
  const path = put(name, wrong);
  expect([
    await checkCommand([path]),
    await fixCommand([path, '--write']),
    await checkCommand([path]),
  ]).toEqual([1, 0, 0]);
  expect(readFileSync(path, 'latin1')).toBe(Buffer.from(expected).toString('latin1'));
});

test('a far-off model has no degenerate faces', async () => {
  expect(await checkCommand([put('far.obj', far(cube.obj)), '--strict'])).toBe(0);
  expect(printed.join()).toContain('0 degenerate');
});

test('a file of lines has nothing to mend', async () => {
  const path = put('lines.obj', 'v 0 0 0\nv 1 0 0\nl 1 2\n');
  expect([await checkCommand([path]), await fixCommand([path, '--write'])]).toEqual([0, 0]);
});

test.each([[checkCommand], [fixCommand, '--write']])(
  '%o names a missing MTL',
  async (command, ...options) => {
    const path = put('bare.obj', `mtllib none.mtl\n${cube.obj}`);
    expect(await command([path, ...options])).toBe(0);
    expect(printed).toContain(`${path}:1: cannot find none.mtl, so its colours are left out.`);
  },
);
