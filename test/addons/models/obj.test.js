import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { faceNormal } from '../../../lib/hack/visible.js';
import { readMesh } from '../../../addons/index.js';
import { cornersOf, cube, facesOf, signedVolume, worstNormal } from './support.js';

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
    'decimal commas': (text) => text.replace(/^v .*/gm, (line) => line.replace(/\d/g, ',$&0e1')),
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

test.each(['nan', '-nan(ind)', 'NaN', '-1.#IND00', '1,#QNAN', 'inf', '-Infinity', '1e99'])(
  'a normal, uv or colour of %s is done without',
  async (word) => {
    const mesh = await read(
      `v 0 0 0 ${word} 0 0\nv 1 0 0\nv 0 1 0\nvt ${word} 0.5\nvt 1 ${word}\nvn 0 3 4\nvn 1 ${word} 0\nf 1/1/1 2/2/2 3/2/2`,
    );
    expect([[...mesh.uvs], mesh.colors]).toEqual([[0, 0.5, 1, 0, 1, 0], undefined]);
    expect([...mesh.normals]).toEqual([0, 0.6, 0.8, 0, 0, 1, 0, 0, 1].map(Math.fround));
  },
);

describe('smoothing groups', () => {
  // Two triangles that meet at 23°, well inside the crease angle.
  const fold = (first, second) =>
    `v 0 0 0\nv 10 0 0\nv 0 10 2\nv 0 -10 2\n${first}\nf 1 2 3\n${second}\nf 2 1 4`;
  test.each([
    ['', '', 4],
    ['s 1', 's 1', 4],
    ['s on', '', 4],
    ['s off', '', 6],
    ['s 0', '', 6],
    ['S OFF', 'usemtl a', 6],
    ['s 1', 's 2', 6],
    ['s 1', 's off', 6],
  ])('"%s" then "%s" has %i vertices', async (first, second, count) => {
    const mesh = await read(fold(first, second));
    expect([mesh.vertexCount, worstNormal(mesh) > 0.9999]).toEqual([count, count === 6]);
  });

  test('normals in the file, and a crease angle that was asked for, come first', async () => {
    const given = await read(
      fold('vn 0 0 1\ns off', '').replace(/^f .*/gm, (line) => line.replace(/\d/g, '$&//1')),
    );
    expect([...given.normals]).toEqual([0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1]);
    expect((await read(fold('s off', ''), { creaseAngle: 60 })).vertexCount).toBe(4);
  });

  test('a flat polygon has one normal, even if it is bent', async () => {
    const { normals } = await read('v 0 0 0\nv 9 0 1\nv 9 9 0\nv 0 9 1\ns off\nf 1 2 3 4');
    expect(Array.from(normals, (value) => value + 0)).toEqual([0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1]);
  });
});

test('a polygon of n corners gives n − 2 triangles that have exactly its sides, however it is bent', async () => {
  expect((await read('v 0 0 0\nv 10 0 0.5\nv 1 1 0\nv 9 2 0.5\nf 1 2 3 4')).faceCount).toBe(2);
  // A small grid makes many corners coincide, line up and cross. The uv tells which corner a vertex is.
  const points = fc.array(fc.tuple(fc.nat(4), fc.nat(4), fc.nat(1)), {
    minLength: 3,
    maxLength: 100,
    size: 'medium',
  });
  await fc.assert(
    fc.asyncProperty(points, async (polygon) => {
      const n = polygon.length;
      const { indices, uvs, faceCount } = await read(
        `${polygon.map((point, i) => `v ${point.join(' ')}\nvt ${i}\n`).join('')}f ${polygon.map((_, i) => `${i + 1}/${i + 1}`).join(' ')}`,
      );
      const corners = Array.from(indices, (vertex) => uvs[vertex * 2]);
      const edges = corners.map((from, i) => [from, corners[i % 3 === 2 ? i - 2 : i + 1]]);
      const all = new Set(edges.map(String));
      const border = edges.filter(([from, to]) => !all.has(`${to},${from}`)).sort((a, b) => a[0] - b[0]);
      expect([faceCount, border]).toEqual([n - 2, polygon.map((_, i) => [i, (i + 1) % n])]);
    }),
    { numRuns: 300 },
  );
});

test('a corner in the middle of a side makes no triangle without area', async () => {
  const corners = ['0 0 0', '1 0 0', '2 0 0', '2 2 0', '0 2 0', '0 1 0'];
  for (const count of [4, 5, 6]) {
    for (let first = 0; first < count; first++) {
      const numbers = Array.from({ length: count }, (_, i) => ((first + i) % count) + 1);
      const mesh = await read(`v ${corners.join('\nv ')}\nf ${numbers.join(' ')}`);
      expect(facesOf(mesh).filter((face) => faceNormal(mesh.face(face)).z > 0)).toHaveLength(count - 2);
    }
  }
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
  ['v 0,1,5', 'a.obj:1: "0,1,5" is not a finite number'],
  ['v 0 1.000,5 0', 'a.obj:1: "1.000,5" is not a finite number'],
  ['v 0 0 1,#INF', 'a.obj:1: "1,#INF" is not a finite number'],
  ['vt 0.5x 0', 'a.obj:1: "0.5x" is not a finite number'],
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
  for (const [format, text] of [
    ['obj', cube.obj],
    ['OBJ', cube.obj],
    ['.Stl', cube.stl],
    ['LDraw', cube.ldraw],
    ['mpd', cube.ldraw],
  ])
    expect((await readMesh(text, 'download', { format })).faceCount).toBe(12);
  await expect(readMesh(cube.obj, 'a.obj', { format: 'ply' })).rejects.toThrow("or 'ldraw', not ply");
});
