import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { faceNormal } from '../../../lib/hack/visible.js';
import { readMesh } from '../../../addons/models.js';
import { colorOf, cornersOf, cube, facesOf, folderOf, signedVolume, worstNormal } from './support.js';

const read = (text, options) => readMesh(text, 'a.obj', options);
const POINTS = 'v 0 0 0\nv 1 0 0\nv 0 1 0\n';

test('a cube has its volume, sharp normals and the lines of its faces', async () => {
  const mesh = await read(cube.obj);
  expect([mesh.faceCount, mesh.vertexCount, signedVolume(mesh), worstNormal(mesh)]).toEqual([12, 24, 1, 1]);
  expect(mesh.sourceOf(3)).toEqual({ file: 'a.obj', line: 10 });
  expect([mesh.colors, mesh.uvs, mesh.lines]).toEqual([undefined, undefined, undefined]);
});

describe('the same cube, saved another way', () => {
  const ways = {
    'CR LF': (text) => text.replaceAll('\n', '\r\n'),
    CR: (text) => text.replaceAll('\n', '\r'),
    'CR CR LF': (text) => text.replaceAll('\n', '\r\r\n'),
    tabs: (text) => text.replaceAll(' ', '\t \t').replace(/^/gm, '\t'),
    'a byte order mark': (text) => `\ufeff${text}`,
    'a byte order mark in the middle, as joined files have': (text) => text.replace('v 1 1 0', '\ufeff$&'),
    'no final line end': (text) => text.trim(),
    'comments after data': (text) => text.replaceAll('\n', ' # 1 2 3\n').replace(' #', '#'),
    'numbers ending in a dot': (text) => text.replace(/^v .*/gm, (line) => line.replace(/\d/g, '$&.')),
    'signs and exponents': (text) => text.replace(/^v .*/gm, (line) => line.replace(/\d/g, '+.$&0E+01')),
    'relative indices': (text) => text.replace(/^f .*/gm, (line) => line.replace(/\d/g, (i) => i - 9)),
    weights: (text) => text.replace(/^v .*/gm, '$& 1.0'),
    'empty slashes': (text) => text.replace(/^f .*/gm, (line) => line.replace(/\d/g, '$&//')),
    'upper case': (text) => text.toUpperCase(),
  };
  test.each(Object.keys(ways))('%s', async (way) => {
    const mesh = await read(ways[way](cube.obj));
    expect(cornersOf(mesh)).toEqual(cornersOf(await read(cube.obj)));
    expect(mesh.sourceOf(11).line).toBe(14);
  });

  test('joined lines, unknown lines and faces before their vertices', async () => {
    const lines = cube.obj.trim().split('\n');
    const text = ['g a', 'vp 1', ...lines.slice(8), 's off', ...lines.slice(0, 8)]
      .join('\n')
      .replaceAll(' 3 ', ' 3 \\\n ');
    expect(signedVolume(await read(text))).toBe(1);
  });

  test.each(['A.OBJ', 'a.obj?v=1.stl', 'https://example.com/a.Obj#x', 'no #1.obj'])(
    'named %s',
    async (name) => {
      expect((await readMesh(cube.obj, name)).faceCount).toBe(12);
    },
  );
});

test('numbers read as JavaScript reads them', async () => {
  const number = fc.double({ min: -1e30, max: 1e30, noNaN: true });
  await fc.assert(
    fc.asyncProperty(
      number,
      fc.constantFrom('toString', 'toExponential', 'toFixed'),
      async (value, spell) => {
        const text = spell === 'toFixed' ? value.toFixed(9) : value[spell]();
        const mesh = await read(`v ${text} 0 0\n${POINTS}f 1 2 3`);
        expect(mesh.positions[0] + 0).toBe(Math.fround(Number(text)) + 0);
      },
    ),
  );
});

test('relative indices count from their own line', async () => {
  const mesh = await read(`${POINTS}f -3 -2 -1\nv 0 0 5\nv 1 0 5\nv 0 1 5\nf -3 -2 -1`);
  expect(cornersOf(mesh).map(([first]) => first[2])).toEqual([0, 5]);
});

test('a concave polygon in any plane keeps its area and its front', async () => {
  const radii = fc.array(fc.integer({ min: 1, max: 30 }), { minLength: 4, maxLength: 40 });
  await fc.assert(
    fc.asyncProperty(radii, fc.nat(2), fc.constantFrom(1, -1), async (star, axis, sign) => {
      const step = (2 * Math.PI) / star.length;
      const points = star.map((radius, i) => {
        const point = [0, radius * Math.cos(i * step), sign * radius * Math.sin(i * step)];
        return `v ${[0, 1, 2].map((k) => point[(k + 3 - axis) % 3]).join(' ')}\n`;
      });
      const mesh = await read(`${points.join('')}f ${star.map((_, i) => i + 1).join(' ')}`);
      const areas = facesOf(mesh).map((face) => sign * faceNormal(mesh.face(face))['xyz'[axis]]);
      const expected = star.reduce((sum, radius, i) => sum + radius * star.at(i - 1) * Math.sin(step), 0);
      expect(Math.min(...areas)).toBeGreaterThan(-1e-3);
      expect(areas.reduce((a, b) => a + b) / expected).toBeCloseTo(1, 4);
    }),
  );
});

test('uvs and normals are kept, and normals that are absent or zero are computed', async () => {
  const mesh = await read(`${POINTS}vt 0.25 0.5\nvt 1\nvn 0 3 4\nvn 0 0 0\nf 1/1/1 2/2/2 3`);
  expect([...mesh.uvs]).toEqual([0.25, 0.5, 1, 0, 0, 0]);
  expect([...mesh.normals]).toEqual([0, 0.6, 0.8, 0, 0, 1, 0, 0, 1].map(Math.fround));
});

test('the crease angle decides what is smooth', async () => {
  const mesh = await read(cube.obj, { creaseAngle: 91 });
  expect(mesh.vertexCount).toBe(8);
  expect(worstNormal(mesh)).toBeCloseTo(Math.sqrt(1 / 3), 5);
});

test.each(['1 0.2 0', '255 51 0'])('vertex colours as %s', async (color) => {
  const mesh = await read(`v 0 0 0\nv 1 0 0 ${color}\nv 0 1 0\nf 1 2 3`);
  expect([...mesh.colors]).toEqual([255, 255, 255, 255, 255, 51, 0, 255, 255, 255, 255, 255]);
});

describe('materials', () => {
  const obj = (library) =>
    `mtllib ${library}\n${POINTS}usemtl deep red\nf 1 2 3\nusemtl glass\nf 1 2 3\nusemtl other\nf 1 2 3`;
  const mtl =
    'newmtl deep red\r\nKd 0.6 0 0 # rust\r\nmap_Kd a.png\r\nnewmtl glass\r\nd 0.2\r\nKd 1\r\nnewmtl x\r\nKd spectral a.rfl';
  test.each(['my colours.mtl', 'none.mtl a.mtl', 'C:\\work\\a.mtl', './a.mtl'])(
    'mtllib %s',
    async (library) => {
      const mesh = await read(obj(library), { folder: folderOf({ 'my colours.mtl': mtl, 'a.mtl': mtl }) });
      expect([0, 1, 2].map((face) => colorOf(mesh, face))).toEqual([
        [153, 0, 0, 255],
        [255, 255, 255, 51],
        [255, 255, 255, 255],
      ]);
    },
  );

  test('an absent library is no error', async () => {
    expect((await read(obj('a.mtl'), { folder: folderOf({}) })).colors).toBeUndefined();
  });
});

test('polylines become edge lines', async () => {
  const mesh = await read(`${POINTS}f 1 2 3\nl 1 2 3`);
  expect([...mesh.lines.positions]).toEqual([0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 1, 0]);
});

test.each([
  [`${POINTS}f 1 2 4`, 'a.obj:4: there is no vertex 4: the file has 3'],
  [`${POINTS}f 0 1 2`, 'a.obj:4: there is no vertex 0'],
  [`${POINTS}f -1 -2 -4`, 'a.obj:4: there is no vertex -4'],
  [`${POINTS}f 1 2 2.5`, 'a.obj:4: there is no vertex 2.5'],
  [`${POINTS}f 1//1 2//1 3//1`, 'a.obj:4: there is no normal 1'],
  [`${POINTS}f 1 2`, 'a.obj:4: a face needs at least 3 corners'],
  ['v 0 0 0\nv 1 0', 'a.obj:2: the line ends where a number should be'],
  ['v 0 nan 0', 'a.obj:1: "nan" is not a finite number'],
  ['v 0 1e99 0', 'a.obj:1: "1e99" is not a finite number'],
  ['v 0 1,5 0', 'a.obj:1: "1,5" is not a finite number'],
  ['v 0 1.#INF 0', 'a.obj:1: "1.#INF" is not a finite number'],
  [`v\u00a00 0 0\n${POINTS}f 1 2 3`, 'a.obj:1: "\u00a00" is not a finite number'],
  [`${POINTS}f${' 1 2 3'.repeat(20_000)}`, 'a.obj:4: a face with over 50,000 corners'],
  ['', 'a.obj:1: there are no faces'],
  [POINTS, 'a.obj:1: there are no faces'],
  ['\n<!DOCTYPE html><h1>Not found</h1>', 'a.obj:1: this is an HTML page'],
  [Buffer.from(`\ufeff${cube.obj}`, 'utf16le'), 'a.obj:1: this is UTF-16: save it as UTF-8'],
])('bad input %#', async (text, message) => {
  await expect(read(text)).rejects.toThrow(message);
});

test('an unknown format is refused, unless it is named', async () => {
  await expect(readMesh(cube.obj, 'a.glb')).rejects.toThrow('p5.cull: a.glb: unknown format');
  expect((await readMesh(cube.obj, 'download', { format: 'obj' })).faceCount).toBe(12);
});

test('too many triangles are counted and refused before the file is read', async () => {
  // Reading would stop at the first "x".
  const bytes = Buffer.alloc(8 * 20_000_001, 'f x x x\n');
  await expect(read(bytes)).rejects.toThrow(/a.obj:20000001: .*more than 20 million triangles/);
});
