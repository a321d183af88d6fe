import { chmodSync, chownSync, lstatSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { checkCommand } from '../../cli/check-command.js';
import { fixCommand } from '../../cli/fix-command.js';
import { hollows, rooms, sheets } from '../addons/mending/scenes.js';
import { asLDraw, asObj, asStl } from '../addons/mending/shapes.js';
import { binaryCube, CERTIFY, cube, file, PART, PRIMITIVE, use } from '../addons/models/support.js';
import { inTemporaryFolder } from './commands.js';

const QUADS = cube.ldraw.trim().split('\n').slice(2);
const WRONG_QUAD = '4 16 0 0 0 1 0 0 1 1 0 0 1 0';
const wrongObj = cube.obj.replace('f 5 6 7 8', 'f 5 8 7 6');
const parts = {
  'p/box.dat': file(PRIMITIVE, CERTIFY, ...QUADS),
  'parts/1.dat': file(PART, CERTIFY, use('box.dat')),
};

const { path, read, put, output } = inTemporaryFolder();

test('check exits with 0, 1 or 2, and goes on after a file that it cannot read', async () => {
  const [good, bad, thin] = [
    put('good.obj', cube.obj),
    put('bad.obj', wrongObj),
    put('thin.obj', `${cube.obj}f 1 1 2`),
  ];
  expect([
    await checkCommand([good, thin]),
    await checkCommand([thin, '--strict']),
    await checkCommand([bad, good]),
  ]).toEqual([0, 1, 1]);
  output.text = '';
  expect(await checkCommand([path('none.obj'), bad])).toBe(2);
  expect(output.text).toContain('none.obj: there is no such file');
  expect(output.text).toContain(`${bad}:10: error: the face points inward`);
  expect([
    await checkCommand([]),
    await checkCommand([good, '--what']),
    await checkCommand(['--help']),
  ]).toEqual([2, 2, 0]);
});

test('check --json prints one object and nothing else', async () => {
  expect(await checkCommand(['--json', put('a.obj', wrongObj), put('b.obj', 'f 1')])).toBe(2);
  expect(JSON.parse(output.text)).toMatchObject({
    version: 1,
    files: [
      { faces: 12, wrongWay: 2, findings: [{ line: 10, severity: 'error', rule: 'wrong-way' }] },
      { error: expect.stringContaining('b.obj:1:') },
    ],
  });
});

test('the library comes from --library or LDRAWDIR, and its files are never written', async () => {
  for (const [name, text] of Object.entries(parts)) put(`ldraw/${name}`, text);
  const model = put('a.ldr', file(use('1.dat')));
  expect(await checkCommand([model])).toBe(2);
  expect(output.text).toContain('a.ldr:2: cannot find 1.dat. Name an LDraw parts library with --library');
  expect(await checkCommand([model, '--library', path('ldraw')])).toBe(0);
  vi.stubEnv('LDRAWDIR', path('ldraw'));
  expect(await checkCommand([model])).toBe(0);
  expect(await fixCommand([path('ldraw/parts/1.dat'), '--write'])).toBe(2);
  expect(output.text).toContain('belongs to the parts library');
});

test('control characters from a file do not reach the terminal', async () => {
  await checkCommand([put('a.ldr', file(use('\x1b[2J.dat')))]);
  expect(output.text).toContain('cannot find \ufffd[2j.dat');
});

test('fix -o writes a mended copy, and overwrites nothing without --write', async () => {
  const [bad, other] = [put('bad.obj', wrongObj), put('other.obj', 'precious')];
  for (const args of [
    [bad],
    [bad, '-o', bad],
    [bad, '-o', other],
    [bad, '-o', path('a.stl')],
    [bad, '-o', path('no/a.obj')],
  ]) {
    expect(await fixCommand(args)).toBe(2);
  }
  expect(await fixCommand([bad, '-o', path('new.obj')])).toBe(0);
  expect(['bad.obj', 'other.obj', 'new.obj'].map(read)).toEqual([wrongObj, 'precious', cube.obj]);
  expect(readdirSync(path('.'))).toHaveLength(3);
});

test.skipIf(process.platform === 'win32')(
  'fix --write replaces the file whole, through a link, with its mode',
  async () => {
    chmodSync(put('a.obj', wrongObj), 0o640);
    symlinkSync(path('a.obj'), path('link.obj'));
    const before = statSync(path('a.obj'));
    expect(await fixCommand([path('link.obj'), '--write'])).toBe(0);
    const after = statSync(path('a.obj'));
    expect([read('a.obj'), after.mode, lstatSync(path('link.obj')).isSymbolicLink()]).toEqual([
      cube.obj,
      before.mode,
      true,
    ]);
    expect(after.ino).not.toBe(before.ino);
    await fixCommand([path('a.obj'), '--write']);
    expect(statSync(path('a.obj')).ino).toBe(after.ino);
  },
);

test('fix exits with 1, and certifies nothing, where the fault is in another file', async () => {
  put('sub.dat', file(CERTIFY, WRONG_QUAD, ...QUADS.slice(1)));
  const text = file(PART, use('sub.dat'));
  expect(await fixCommand([put('a.dat', text), '--write'])).toBe(1);
  expect(read('a.dat')).toBe(text);
  await checkCommand([path('a.dat')]);
  expect(output.text).toContain('the first at sub.dat:3');
});

test.skipIf(process.getuid?.() !== 0)('fix --write keeps the owner', async () => {
  chownSync(put('a.obj', wrongObj), 1234, 5678);
  expect(await fixCommand([path('a.obj'), '--write'])).toBe(0);
  expect([read('a.obj'), statSync(path('a.obj'))]).toMatchObject([cube.obj, { uid: 1234, gid: 5678 }]);
});

describe.each([
  ['a.obj', asObj],
  ['a.stl', asStl],
  ['a.ldr', asLDraw],
])('%s', (name, write) => {
  const fix = (...args) => fixCommand([path(name), '--write', ...args]);

  test.each([
    ['a hollow cube', hollows['a cavity'], 'points inward'],
    ['a dome', sheets['a dome'], 'points against the rest of its sheet'],
  ])('the strays of %s are errors, and they alone are turned', async (_, right, fault) => {
    expect(await checkCommand([put(name, write(right.flip([2, 3, 20])))])).toBe(1);
    expect(output.text.split(`error: the face ${fault}`)).toHaveLength(4);
    expect([await fix(), read(name)]).toEqual([0, write(right)]);
  });

  test('a room is left as it is, until --seen-from says what it is', async () => {
    const room = rooms['a room with two boxes'];
    expect(await checkCommand([put(name, write(room))])).toBe(0);
    expect(output.text).toMatch(/warning: .*a room with things in it.*--seen-from inside.*\[ambiguous]/);
    expect(await checkCommand([path(name), '--strict', '--seen-from', 'inside'])).toBe(0);
    expect([await fix(), await fix('--seen-from', 'above'), read(name)]).toEqual([1, 2, write(room)]);
    put(name, write(room.flip([0, 1])));
    expect([await fix('--seen-from', 'inside'), read(name)]).toEqual([0, write(room)]);
    expect([await fix('--seen-from', 'outside'), read(name)]).toEqual([0, write(room.flip())]);
  });
});

const farOff = (text) =>
  text.replace(/^v (\d) (\d) (\d)/gm, (_, x, y, z) => `v 500000.${x} 5400000.${y} 300.${z}`);
const withCommas = (text) => text.replace(/^v (\d) (\d) (\d)/gm, 'v $1,5 $2,5 $3,5');
const withNormal = (normal) => (text) =>
  `vn ${normal}\n${text.replace(/^f 5 ([68]) 7 ([68])/m, 'f 5//1 $1//1 7//1 $2//1')}`;

test.each([
  ['far from the origin', farOff, farOff],
  [
    'with decimal commas',
    (text) => withNormal('0,0 0,0 -1,0')(withCommas(text)),
    (text) => withNormal('0,0 0,0 1,0')(withCommas(text)),
  ],
  ['with a normal that is not a number', withNormal('nan nan -nan(ind)'), withNormal('nan nan -nan(ind)')],
])('an OBJ %s has one wrong polygon, and nothing else', async (_, before, after) => {
  expect(await checkCommand([put('a.obj', before(wrongObj))])).toBe(1);
  expect(output.text).toContain('1 error, 0 warnings. Of 12 triangles, 2 wrong-way, 0 degenerate');
  expect([await fixCommand([path('a.obj'), '--write']), read('a.obj')]).toEqual([0, after(cube.obj)]);
});

test('a binary STL is mended past the count in its header', async () => {
  const bytes = Buffer.from(binaryCube('solid'));
  bytes.writeUInt32LE(1, 80);
  const last = bytes.subarray(-50);
  Buffer.concat([last.subarray(36, 48), last.subarray(24, 36)]).copy(last, 24);
  expect(await checkCommand([put('a.stl', bytes)])).toBe(1);
  expect(output.text).toContain('a.stl:12: error');
  expect([await fixCommand([path('a.stl'), '--write']), await checkCommand([path('a.stl')])]).toEqual([0, 0]);
});
