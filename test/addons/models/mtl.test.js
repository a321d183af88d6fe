import { expect, onTestFinished, test, vi } from 'vitest';
import { readMesh } from '../../../addons/models/index.js';
import { colorOf, facesOf, folderOf, readAndWarnings } from './support.js';

const obj = (library, ...materials) =>
  `mtllib ${library}\nv 0 0 0\nv 1 0 0\nv 0 1 0\n${materials.map((name) => `usemtl ${name}\nf 1 2 3\n`).join('')}`;
const colors = (mesh) => mesh.colors && facesOf(mesh).map((face) => colorOf(mesh, face).join());
const read = (text, files) => readAndWarnings(text, 'a.obj', { folder: folderOf(files) });

test.each([
  'my colours.mtl',
  '"my colours.mtl"',
  'b.mtl a.mtl',
  'C:\\work\\a.mtl',
  './a.mtl',
  'a.mtl # note',
])('mtllib %s', async (library) => {
  const mtl =
    'newmtl deep red\r\nKd 0.6 0 0 # rust\r\nmap_Kd a.png\r\nnewmtl glass\r\nd 0.2\r\nKd 1\r\nnewmtl x\r\nKd spectral a.rfl';
  const files = { 'my colours.mtl': mtl, 'a.mtl': mtl, 'b.mtl': '' };
  const { mesh, warnings } = await read(obj(library, 'deep red', 'glass', 'None'), files);
  expect([colors(mesh), warnings]).toEqual([['153,0,0,255', '255,255,255,51', '255,255,255,255'], []]);
});

test.each([
  ['Kd 0,8 0,2 0,2\nd 0,2', '204,51,51,51'],
  ['Kd 1 0 0\nTr 0.8', '255,0,0,51'],
  ['Tr 0.8', '255,255,255,51'],
  ['Kd 1 0 0\nTr 1', '255,0,0,255'],
  ['Kd 1 0 0\nTr 0', '255,0,0,255'],
  ['Kd 1 0 0\nTr 0.8\nd 1', '255,0,0,255'],
  ['d 0.2\nTr 0.2\nKd 1 0 0', '255,0,0,51'],
  ['Kd 1.01 -0.1 0\nd 2', '255,0,0,255'],
])('%j', async (body, color) => {
  const { mesh, warnings } = await read(obj('a.mtl', 'm'), { 'a.mtl': `newmtl m\n${body}` });
  expect([colors(mesh), warnings]).toEqual([[color], []]);
});

test.each(['latin1', 'utf8'])('names in %s stay apart', async (encoding) => {
  const mtl = Buffer.from('newmtl Grün\nKd 0 1 0\nnewmtl Grön\nKd 0 0 1', encoding);
  const { mesh } = await read(Buffer.from(obj('a.mtl', 'Grün', 'Grön'), encoding), { 'a.mtl': mtl });
  expect(colors(mesh)).toEqual(['0,255,0,255', '0,0,255,255']);
});

const missing = 'a.obj:1: cannot find a.mtl, so its colours are left out.';
test.each([
  ['absent', folderOf({}), missing],
  ['a web page', folderOf({ 'a.mtl': '<!doctype html>' }), missing],
  ['not looked for', undefined, 'a.obj:1: cannot find a.mtl without the `folder` option'],
  ['UTF-16', folderOf({ 'a.mtl': Buffer.from('\ufeffnewmtl m', 'utf16le') }), 'a.mtl:1: this is UTF-16'],
  ['no MTL', folderOf({ 'a.mtl': [0, 200, 7] }), 'a.obj:5: a.mtl has no material "m".'],
  ['wrong', folderOf({ 'a.mtl': 'newmtl m\nKd nan 0 0' }), 'a.mtl:2: "nan" is not a finite number.'],
  ['in a damaged zip', new File(['PK'], 'a.zip'), 'a.zip: the zip is damaged'],
  ['locked', () => Promise.reject(new Error('locked')), 'a.mtl: cannot be read (Error: locked).'],
])('an MTL that is %s leaves the geometry, and one warning', async (_, folder, message) => {
  const { mesh, warnings } = await readAndWarnings(obj('a.mtl', 'm'), 'a.obj', { folder });
  expect([mesh.faceCount, mesh.colors, warnings]).toEqual([1, undefined, [expect.stringContaining(message)]]);
});

test('a bad line or a missing file costs no other colour', async () => {
  const files = { 'a.mtl': 'newmtl m\nKd 1 0\nnewmtl n\nKd 0 0 1' };
  const { mesh, warnings } = await read(obj('none.mtl a.mtl', 'm', 'n'), files);
  expect(colors(mesh)).toEqual(['255,255,255,255', '0,0,255,255']);
  expect(warnings).toEqual([
    missing.replace('a.mtl', 'none.mtl'),
    'a.mtl:2: the line ends where a number should be.',
  ]);
});

test('warnings go to the console by default, without control characters', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  await readMesh(obj('\x1b.mtl', 'm'), 'a.obj', { folder: folderOf({}) });
  expect(warn.mock.calls).toEqual([[missing.replace('a.mtl', '\ufffd.mtl')]]);
});

test('cancelling while the MTL is read is no warning', async () => {
  const controller = new AbortController();
  const folder = () => Promise.reject(controller.abort());
  const reading = readAndWarnings(obj('a.mtl', 'm'), 'a.obj', { folder, signal: controller.signal });
  await expect(reading).rejects.toMatchObject({ name: 'AbortError' });
});
