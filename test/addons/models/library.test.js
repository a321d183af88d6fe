import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { zipSync } from 'fflate';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { brickTown } from '../../../studio/bricks/town.js';
import { readMesh } from '../../../addons/index.js';
import { readMeshFile } from '../../../cli/index.js';
import { bytesOf, CERTIFY, colorOf, file, folderOf, INVERT, mpd, sides, TRIANGLE, use } from './support.js';

const files = {
  'LDConfig.ldr': file('0 !COLOUR Red CODE 4 VALUE #010203 EDGE #000000'),
  'parts/100.dat': file(CERTIFY, use('S\\100S01.DAT'), INVERT, use('48\\flat.dat')),
  'parts/s/100s01.dat': file(CERTIFY, use('48\\flat.dat')),
  'p/48/flat.dat': file(CERTIFY, TRIANGLE),
};
const model = file(use('100.DAT', undefined, 4), use('100.dat'));
const zip = (prefix, level) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [prefix + path, bytesOf(text)])), {
    level,
  });

/** The same zip with these of each entry's size, packed size and offset, and its directory's, in zip64 records. */
function asZip64(plain, offsets) {
  const bytes = Buffer.from(plain);
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const start = bytes.readUInt32LE(bytes.length - 6);
  const entries = [];
  for (let at = start; at < bytes.length - 22;) {
    const entry = bytes.subarray(at, (at += 46 + bytes.readUInt16LE(at + 28)));
    const values = offsets.flatMap((offset) => [entry.readUInt32LE(offset), 0]);
    const fields = words(0x4_5455, 0, 1 + ((values.length * 4) << 16), ...values);
    for (const offset of offsets) entry.fill(255, offset, offset + 4);
    entry.writeUInt16LE(fields.length, 30);
    entries.push(Buffer.concat([entry, fields]));
  }
  const directory = Buffer.concat(entries);
  return Buffer.concat([
    bytes.subarray(0, start),
    directory,
    words(
      0x06064b50,
      44,
      0,
      0x2d002d,
      0,
      0,
      entries.length,
      0,
      entries.length,
      0,
      directory.length,
      0,
      start,
      0,
    ),
    words(0x07064b50, 0, start + directory.length, 0, 1),
    words(0x06054b50, 0, -1, -1, -1),
    Buffer.alloc(2),
  ]);
}

function expectModel(mesh) {
  expect([sides(mesh), ...colorOf(mesh, 0)]).toEqual(['+-+-', 1, 2, 3, 255]);
  expect(mesh.sourceOf(3)).toEqual({ file: 'p/48/flat.dat', line: 3 });
}

/** Serves on a free local port until the test ends. */
async function serve(respond) {
  const server = createServer((request, response) => respond(decodeURIComponent(request.url), response));
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

test.each([
  ['a function', folderOf(files)],
  ['the official zip', zip('ldraw/', 6)],
  ['a zip64', asZip64(zip('ldraw/', 6), [24, 20, 42])],
  ['a zip64 with only its offsets in 64 bits', asZip64(zip('', 0), [42])],
  ['a stored zip without a top folder, as a Blob', new Blob([zip('', 0)])],
  [
    'a picked folder',
    Object.entries(files).map(([path, text]) =>
      Object.assign(new File([text], 'x'), { webkitRelativePath: `LDraw/${path.toUpperCase()}` }),
    ),
  ],
])('the library as %s', async (_, library) => {
  expectModel(await readMesh(model, 'a.ldr', { library }));
});

test('a damaged zip is named', async () => {
  const cutShort = zip('', 6).subarray(0, 300);
  await expect(readMesh(model, 'a.ldr', { library: cutShort })).rejects.toThrow(
    'p5.cull: library: the zip is damaged',
  );
  await expect(readMesh(model, 'a.ldr', { library: new File([cutShort], 'parts.zip') })).rejects.toThrow(
    'parts.zip: the zip is damaged',
  );
});

test.each([
  [
    'a changed byte',
    0,
    (bytes) => bytes.write('7', bytes.indexOf('3 16') + 5),
    'flat.dat: the zip is damaged: the checksum is wrong',
  ],
  [
    'a wrong checksum',
    6,
    (bytes, entry) => bytes[entry + 16]++,
    'flat.dat: the zip is damaged: the checksum is wrong',
  ],
  ['a password', 6, (bytes, entry) => (bytes[entry + 8] |= 1), 'flat.dat: the zip needs a password'],
  [
    'another method',
    6,
    (bytes, entry) => (bytes[entry + 10] = 14),
    'flat.dat: the zip is not packed with deflate',
  ],
  ['a broken directory', 6, (bytes, entry) => bytes[entry]++, 'library: the zip is damaged'],
])('a zip with %s is refused', async (_, level, damage, message) => {
  const library = Buffer.from(zip('', level));
  damage(library, library.lastIndexOf('PK\x01\x02'));
  await expect(readMesh(model, 'a.ldr', { library, skipMissing: true })).rejects.toThrow(message);
});

test('blocks come first, then the folder, parts, p and models', async () => {
  const at = (z) => file(`3 16 0 0 ${z} 1 0 ${z} 0 1 ${z}`);
  const folder = folderOf({ a: at(9), b: at(1), 'sub/f': file(use('g')), 'sub/g': at(5) });
  const library = folderOf({
    'parts/b': at(9),
    'parts/c': at(2),
    'p/c': at(9),
    'p/d': at(3),
    'models/d': at(9),
    'models/e': at(4),
  });
  const mesh = await readMesh(
    mpd({ main: ['a', 'b', 'c', 'd', 'e', 'sub\\f'].map((name) => use(name)), a: [TRIANGLE] }),
    'a.mpd',
    { folder, library },
  );
  expect([0, 1, 2, 3, 4, 5].map((face) => mesh.face(face)[0].z)).toEqual([0, 1, 2, 3, 4, 5]);
});

describe('over HTTP', () => {
  test('each file is asked for once, and a page in place of a file does not count', async () => {
    const asked = [];
    const url = await serve((path, response) => {
      asked.push(path);
      response.end(files[path.replace('/ldraw/', '')] ?? '<!doctype html><title>Our site</title>');
    });
    expectModel(await readMesh(model, 'a.ldr', { library: `${url}/ldraw`, folder: `${url}/mine/` }));
    expect(new Set(asked).size).toBe(asked.length);
    await expect(readMesh(file(use('7.dat')), 'a.ldr', { library: url })).rejects.toThrow(
      'cannot find 7.dat',
    );
  });

  test('a zip by its URL', async () => {
    const url = await serve((_, response) => response.end(zip('ldraw/', 6)));
    expectModel(await readMesh(model, 'a.ldr', { library: `${url}/complete.zip?v=2` }));
  });

  test('a failing server is an error, not a missing part', async () => {
    const url = await serve((_, response) => response.writeHead(503).end());
    await expect(readMesh(model, 'a.ldr', { library: url, skipMissing: true })).rejects.toThrow(
      'cannot be fetched (status 503)',
    );
  });
});

test('twelve files are read at a time', async () => {
  let [now, most] = [0, 0];
  const library = async () => {
    most = Math.max(most, ++now);
    await new Promise((resolve) => setTimeout(resolve));
    now--;
    return bytesOf(file(TRIANGLE));
  };
  const mesh = await readMesh(file(...Array.from({ length: 100 }, (_, i) => use(`${i}.dat`))), 'a.ldr', {
    library,
  });
  expect([mesh.faceCount, most]).toEqual([100, 12]);
});

test('names that leave the folder are never asked for', async () => {
  const asked = [];
  const spy = (path) => void asked.push(path);
  const names = ['../a.dat', 'x\\..\\..\\a.dat', '/a.dat', 'C:\\a.dat', '\\\\a.dat'];
  const error = await readMesh(file(...names.map((name) => use(name))), 'a.ldr', { folder: spy }).catch(
    (reason) => reason,
  );
  expect([error.missing.length, asked]).toEqual([5, []]);
});

test('progress rises to 1, and a signal stops the work', async () => {
  const town = brickTown({ triangles: 100_000 });
  const steps = [];
  await readMesh(town, 'a.mpd', { onProgress: (fraction) => steps.push(fraction) });
  expect(steps).toEqual([...new Set(steps)].sort((a, b) => a - b));
  expect([steps[0], steps.at(-1), steps.length > 20]).toEqual([0, 1, true]);

  const controller = new AbortController();
  const onProgress = (fraction) => fraction > 0.5 && controller.abort();
  await expect(readMesh(town, 'a.mpd', { signal: controller.signal, onProgress })).rejects.toMatchObject({
    name: 'AbortError',
  });
});

describe('on disk', () => {
  const root = mkdtempSync(join(tmpdir(), 'p5-cull-'));
  afterAll(() => rmSync(root, { recursive: true }));
  const put = (path, content) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
    return join(root, path);
  };

  test('a folder in any case, or a zip', async () => {
    for (const [path, text] of Object.entries(files)) put(`ldraw/${path.toUpperCase()}`, text);
    const path = put('work/a.ldr', model);
    expectModel(await readMeshFile(path, { library: join(root, 'ldraw') }));
    expectModel(await readMeshFile(path, { library: put('complete.zip', zip('ldraw/', 6)) }));
    await expect(readMeshFile(path, { library: join(root, 'none') })).rejects.toThrow(
      'none: there is no such file or folder',
    );
  });

  test.skipIf(process.platform === 'win32')('neither a path nor a link leads out of the folder', async () => {
    const outside = put('outside.dat', file(TRIANGLE));
    const names = ['../outside.dat', outside, 'link.dat', 'up/outside.dat', 'near.dat'];
    const path = put('work/b.ldr', file(...names.map((name) => use(name))));
    symlinkSync(outside, join(root, 'work/link.dat'));
    symlinkSync(root, join(root, 'work/up'));
    symlinkSync(put('work/inside.dat', file(TRIANGLE)), join(root, 'work/near.dat'));
    const error = await readMeshFile(path).catch((reason) => reason);
    expect(error.missing).toHaveLength(4);
    expect(error.missing).not.toContain('near.dat');
  });
});
