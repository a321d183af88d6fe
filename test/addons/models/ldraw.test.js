import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readMesh } from '../../../addons/index.js';
import {
  CERTIFY,
  colorOf,
  cornersOf,
  cube,
  facesOf,
  file,
  folderOf,
  INVERT,
  MIRROR,
  mpd,
  PART,
  PRIMITIVE,
  sides,
  signedVolume,
  TRIANGLE,
  use,
  worstNormal,
} from './support.js';

const read = (text, options) => readMesh(text, 'a.mpd', options);
const primitive = [PRIMITIVE, CERTIFY, TRIANGLE];
const part = [PART, CERTIFY, TRIANGLE];
const EDGE = '2 24 0 0 0 1 0 0';

describe('BFC', () => {
  // Each case is a main block, the blocks that it needs besides `p` and `part`, and the side of each face.
  const cases = {
    certified: [[CERTIFY, TRIANGLE], '+'],
    uncertified: [[TRIANGLE], '?'],
    clockwise: [['0 BFC CERTIFY CW', TRIANGLE], '-'],
    'a bare CERTIFY is anticlockwise': [['0 BFC CERTIFY', TRIANGLE], '+'],
    'CCW alone certifies': [['0 BFC CCW', TRIANGLE], '+'],
    'INVERTNEXT alone certifies': [[INVERT, use('p')], '-'],
    'keywords are upper case': [['0 bfc certify ccw', TRIANGLE], '?'],
    'CERTIFY after an edge line is too late': [[EDGE, CERTIFY, TRIANGLE], '?'],
    'CERTIFY after NOCERTIFY': [['0 BFC NOCERTIFY', CERTIFY, TRIANGLE], '?'],
    'winding changes in mid-file': [[CERTIFY, TRIANGLE, '0 BFC CW', TRIANGLE, '0 BFC CCW', TRIANGLE], '+-+'],
    'winding is not inherited': [['0 BFC CERTIFY CW', use('p')], '+'],
    'CLIP keeps the winding, or sets it': [
      [
        '0 BFC CW',
        '0 BFC NOCLIP',
        TRIANGLE,
        '0 BFC CLIP',
        TRIANGLE,
        '0 BFC CCW CLIP',
        TRIANGLE,
        '0 BFC CLIP CW',
        TRIANGLE,
      ],
      '?-+-',
    ],
    'a misspelt NO CLIP is ignored': [[CERTIFY, '0 BFC NO CLIP', TRIANGLE], '+'],
    'an uncertified primitive': [[CERTIFY, use('q')], '?', { q: [PRIMITIVE, TRIANGLE] }],
    'an uncertified part': [[use('q')], '?', { q: [PART, TRIANGLE] }],
    'a primitive that uses NOCLIP': [
      [CERTIFY, use('q')],
      '?',
      { q: [PRIMITIVE, CERTIFY, '0 BFC NOCLIP', TRIANGLE] },
    ],
    'a primitive under an uncertified file': [[use('p')], '?'],
    'a primitive under NOCLIP, whatever it says': [
      [CERTIFY, '0 BFC NOCLIP', use('q')],
      '?',
      { q: ['0 BFC CLIP', TRIANGLE] },
    ],
    'a part under an uncertified model': [[use('part'), TRIANGLE], '+?'],
    'a part under NOCLIP': [[CERTIFY, '0 BFC NOCLIP', use('part')], '+'],
    'a part inside an uncertified part': [[use('q')], '?', { q: [PART, use('part')] }],
    'older ways to say part': [
      [use('q'), use('r')],
      '++',
      { q: ['0 Unofficial part', CERTIFY, TRIANGLE], r: ['0 Official LCad Shortcut', CERTIFY, TRIANGLE] },
    ],
    'INVERTNEXT acts once, across blank lines': [[CERTIFY, INVERT, ' ', use('p'), use('p')], '-+'],
    'INVERTNEXT before an edge line or a comment is dropped': [
      [CERTIFY, INVERT, EDGE, use('p'), INVERT, '0 // note', use('p')],
      '++',
    ],
    'CERTIFY INVERTNEXT': [[CERTIFY, '0 BFC CERTIFY INVERTNEXT', use('p')], '-'],
    'INVERTNEXT on a file without a type': [[CERTIFY, INVERT, use('q')], '-', { q: [CERTIFY, TRIANGLE] }],
    'INVERTNEXT on an unofficial subpart': [
      [CERTIFY, INVERT, use('q')],
      '-',
      { q: ['0 !LDRAW_ORG Unofficial_Subpart', '0 BFC CERTIFY', TRIANGLE] },
    ],
    'two inversions cancel': [[CERTIFY, INVERT, use('q')], '+', { q: [CERTIFY, INVERT, use('p')] }],
    'a part is never inverted': [
      [CERTIFY, INVERT, use('part'), INVERT, use('q')],
      '++',
      { q: [CERTIFY, use('part')] },
    ],
    'a mirrored primitive': [[CERTIFY, use('p', MIRROR), INVERT, use('p', MIRROR)], '+-'],
    'a mirrored submodel': [[use('q', MIRROR)], '++', { q: [use('part'), use('part', MIRROR)] }],
    'a part that is the mirror of another': [[use('q')], '+', { q: [PART, CERTIFY, use('part', MIRROR)] }],
    'a singular matrix': [[CERTIFY, use('p', '1 0 0 0 1 0 0 0 0'), use('part', '1 0 0 0 1 0 0 0 0')], '??'],
    'an inverted primitive in a TEXMAP fallback': [
      [
        CERTIFY,
        '0 !TEXMAP START PLANAR 0 0 0 1 0 0 0 1 0 a.png',
        `0 !: ${INVERT}`,
        `0 !: ${use('p')}`,
        '0 !TEXMAP FALLBACK',
        INVERT,
        use('p'),
        '0 !TEXMAP END',
        use('p'),
      ],
      '-+',
    ],
    'lines of unknown type': [[CERTIFY, '9 what', 'ROTATION 1', '30 1', TRIANGLE], '+'],
    'a bow-tie is two-sided': [[CERTIFY, '4 16 0 0 0 1 0 0 0 1 0 1 1 0'], '??'],
    'a concave quad': [[CERTIFY, '4 16 0 0 0 2 1 0 4 0 0 2 4 0'], '++'],
  };
  test.each(Object.keys(cases))('%s', async (name) => {
    const [main, expected, blocks] = cases[name];
    const mesh = await read(mpd({ main, p: primitive, part, ...blocks }));
    expect(sides(mesh)).toBe(expected);
    expect(worstNormal(mesh)).toBe(1);
  });

  test('a bow-tie is untwisted', async () => {
    const mesh = await read(file('4 16 0 0 0 1 0 0 0 1 0 1 1 0'));
    expect(sides(mesh.with({ twoSided: undefined }))).toBe('++');
  });

  test('under any chain of matrices and inversions, the volume is what the determinants say', async () => {
    const determinant = ([a, b, c, d, e, f, g, h, i]) =>
      a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g);
    const matrix = fc
      .array(fc.integer({ min: -2, max: 2 }), { minLength: 9, maxLength: 9 })
      .filter((m) => determinant(m) !== 0);
    await fc.assert(
      fc.asyncProperty(
        fc.array(fc.tuple(matrix, fc.boolean()), { minLength: 1, maxLength: 4 }),
        fc.nat(4),
        async (chain, partAt) => {
          const blocks = chain.map(([m, inverts], i) => [
            `f${i}`,
            [i === partAt ? PART : '', CERTIFY, inverts ? INVERT : '', use(`f${i + 1}`, m.join(' '))],
          ]);
          const mesh = await read(
            `${mpd(Object.fromEntries(blocks))}0 FILE f${chain.length}\n${cube.ldraw}`,
            { creaseAngle: 0 },
          );
          const counts = (i) => partAt >= chain.length || i >= partAt;
          const volume = chain.reduce(
            (v, [m, inverts], i) => v * Math.abs(determinant(m)) * (inverts && counts(i) ? -1 : 1),
            1,
          );
          expect(signedVolume(mesh)).toBeCloseTo(volume, 3);
          expect(worstNormal(mesh)).toBeGreaterThan(0.9);
        },
      ),
    );
  });
});

describe('text', () => {
  test('the whole matrix applies, shear included, to faces and to control points', async () => {
    const mesh = await read(
      mpd({
        main: [use('q', '1 2 0 0 1 0 0 0 1', 16, '0 0 7')],
        q: [...part, EDGE, '5 24 0 0 0 1 0 0 0 1 0 0 0 1'],
      }),
    );
    expect(cornersOf(mesh)).toEqual([
      [
        [0, 0, 7],
        [1, 0, 7],
        [2, 1, 7],
      ],
    ]);
    expect([...mesh.lines.positions]).toEqual([0, 0, 7, 1, 0, 7]);
    expect([...mesh.conditionalLines.positions]).toEqual([0, 0, 7, 1, 0, 7, 2, 1, 7, 0, 0, 8]);
  });

  test.each([
    ['a comment first', `0 Saved by a program\n${mpd({ main: part })}`],
    ['prose first', `Dear all,\n3 little bricks\n${mpd({ main: part })}`],
    ['prose and a triangle after NOFILE', `${mpd({ main: part })}0 NOFILE\n3 cheers\n${TRIANGLE}`],
    ['a data block', `${mpd({ main: part })}0 !DATA a.png\n0 !: AAAA\n${TRIANGLE}`],
    ['a block that nothing uses', mpd({ main: part, other: [TRIANGLE, use('absent.dat')] })],
    [
      'names in any case, with spaces and backslashes',
      mpd({ main: [use('S\\My Part.DAT  ')], 's/my part.dat': part }),
    ],
    [
      'a byte order mark, tabs and mixed line ends',
      `\ufeff0 FILE a\r\r\n0 Title\r \t${CERTIFY.replaceAll(' ', '\t')}\r\n  ${TRIANGLE}`,
    ],
    ['no-break spaces in a statement', file(CERTIFY.replaceAll(' ', '\u00a0'), TRIANGLE)],
    ['certification on the first line', `${CERTIFY}\n${TRIANGLE}`],
    ['a comment that begins with "File"', file('0 File made by hand', CERTIFY, TRIANGLE)],
  ])('%s', async (_, text) => {
    expect(sides(await read(text))).toBe('+');
  });
});

test('decimal commas are read', async () => {
  const mesh = await read(
    mpd({ main: [use('q', '0,5 0 0 0 1 0 0 0 1', 4, '0 0 -1,25')], q: ['3 16 0 0 0 1,5 0 0 0 1 0'] }),
  );
  expect(cornersOf(mesh)[0][1]).toEqual([0.75, 0, -1.25]);
});

test('block names in Windows-1252 stay apart', async () => {
  const blocks = { main: [use('Grün'), use('Grön')], Grün: part, Grön: [PART, '0 BFC CW', TRIANGLE] };
  expect(sides(await read(Buffer.from(mpd(blocks), 'latin1')))).toBe('+-');
});

describe('colours', () => {
  const painted = (color) => TRIANGLE.replace('16', color);
  const define = (code, value, rest = 'EDGE #010203') =>
    `0 !COLOUR Some_Name CODE ${code} VALUE ${value} ${rest}`;
  const library = folderOf({
    'LDConfig.ldr': file(
      define(16, '#FFFF80'),
      define(24, '#7F7F7F'),
      define(4, '#B40000'),
      define(5, '0x000005', 'edge 4'),
      define(47, '#FCFCFC', 'EDGE #C9C9C9 ALPHA 128'),
      define(9, '#000009', 'EDGE #000000 MATERIAL GLITTER VALUE #FFFFFF ALPHA 10'),
    ),
  });
  const colors = (mesh) => facesOf(mesh).map((face) => colorOf(mesh, face).join());

  test('16 and 24 are inherited, and the library defines the rest', async () => {
    const main = [4, 5, 9].map((color) => use('q', undefined, color));
    const mesh = await read(mpd({ main, q: [PART, use('r')], r: [TRIANGLE, EDGE] }), { library });
    expect(colors(mesh)).toEqual(['180,0,0,255', '0,0,5,255', '0,0,9,255']);
    expect([...mesh.lines.colors]).toEqual([1, 2, 3, 255, 180, 0, 0, 255, 0, 0, 0, 255]);
  });

  test('direct, blended and standard colours need no library', async () => {
    const mesh = await read(file(...['0x2102030', 0x2102030, 4, 256 + 15 * 16 + 4, 9999].map(painted)));
    expect(colors(mesh)).toEqual([
      '16,32,48,255',
      '16,32,48,255',
      '180,0,0,255',
      '212,122,122,255',
      '170,170,170,255',
    ]);
  });

  test('16 at the top level is left to the fill', async () => {
    const alone = await read(mpd({ main: [use('q')], q: [TRIANGLE, EDGE] }), { library });
    expect([alone.colors, ...alone.lines.colors]).toEqual([undefined, 51, 51, 51, 255]);
    const mixed = await read(file(TRIANGLE, painted(4), painted('0x2ABABAB')));
    expect(colors(mixed)).toEqual([`${mixed.fillKey.join()},255`, '180,0,0,255', '170,171,171,255']);
    expect([mixed.flip().fillKey, mixed.paint(() => mixed.fillKey).fillKey]).toEqual([
      mixed.fillKey,
      undefined,
    ]);
    expect((await read(file(painted(4)))).fillKey).toBeUndefined();
  });

  test('a definition lasts from its line to the end of its file, and reaches subfiles', async () => {
    const main = [use('q'), define(4, '#000001'), use('q'), use('r'), painted(4)];
    const mesh = await read(
      mpd({ main, q: [PART, painted(4)], r: [painted(4), define(4, '#000002'), painted(4)] }),
      { library },
    );
    expect(colors(mesh)).toEqual(['180,0,0,255', '0,0,1,255', '0,0,1,255', '0,0,2,255', '0,0,1,255']);
  });

  test('translucent faces come last, keep their front, and still know their lines', async () => {
    const main = [use('q', undefined, 47), painted(4), use('q', undefined, 4)];
    const mesh = await read(mpd({ main, q: [PART, CERTIFY, painted(47), painted(4), TRIANGLE] }), {
      library,
    });
    expect(facesOf(mesh).map((face) => colorOf(mesh, face)[3])).toEqual([255, 255, 255, 255, 128, 128, 128]);
    expect(facesOf(mesh).map((face) => mesh.sourceOf(face).line)).toEqual([11, 4, 11, 12, 10, 12, 10]);
    expect(sides(mesh)).toBe('+?+++++');
  });
});

test('shading is smooth across a shallow fold, unless an edge line lies on it', async () => {
  const fold = [CERTIFY, '3 16 0 0 0 10 0 0 0 10 2', '3 16 10 0 0 0 0 0 0 -10 2'];
  const smooth = await read(file(...fold));
  expect([smooth.vertexCount, ...smooth.normals.subarray(0, 3)].map((n) => +n.toFixed(1) + 0)).toEqual([
    4, 0, 0, 1,
  ]);
  const sharp = await read(file(...fold, '2 24 10.001 0 0 0 0 0'));
  expect(sharp.vertexCount).toBe(6);
  expect(worstNormal(sharp)).toBeCloseTo(1, 6);
});

describe('bad input', () => {
  const chain = (length, fan, leaf) =>
    mpd(
      Object.fromEntries(
        Array.from({ length: length + 1 }, (_, i) => [
          `f${i}`,
          i < length ? Array(fan).fill(use(`f${i + 1}`)) : leaf,
        ]),
      ),
    );

  test.each([
    [file('3 16 0 0 0 1 0 0 0 1'), 'a.mpd:2: the line ends where a number should be'],
    [file('3 16 0 0 0 1 0 0 0 1 NaN'), 'a.mpd:2: "NaN" is not a finite number'],
    [file(use('')), 'a.mpd:2: the line ends where a file name should be'],
    [file('3 1.5 0 0 0 1 0 0 0 1 0'), 'a.mpd:2: the colour is not a colour code'],
    [file(), 'a.mpd:1: there are no faces or lines'],
    [`${TRIANGLE}\n${mpd({ main: part })}`, 'a.mpd:2: there is geometry before the first "0 FILE"'],
    [mpd({ a: [use('b')], b: [use('c')], c: [use('B')] }), 'a.mpd:9: references form a cycle: b → c → b'],
    [
      mpd({ a: [use('b', '1e30 0 0 0 1 0 0 0 1')], b: [use('c', '1e30 0 0 0 1 0 0 0 1')], c: [TRIANGLE] }),
      'a.mpd:6: the scale makes a number that is not finite',
    ],
    [chain(101, 1, part), 'nested more than 100 deep'],
    [chain(5000, 1, part), 'nested more than 100 deep'],
    [chain(90, 10, [TRIANGLE]), 'more than 20 million triangles'],
    [chain(90, 10, [EDGE]), 'more than 40 million lines'],
    [chain(7, 10, part), 'more than a million parts'],
    [chain(90, 10, []), 'there are no faces or lines'],
  ])('%#', async (text, message) => {
    await expect(read(text)).rejects.toThrow(message);
  });

  test('100 levels are allowed', async () => {
    expect(sides(await read(chain(100, 1, part)))).toBe('+');
  });

  test('missing parts are listed all at once, or skipped', async () => {
    const text = mpd({ main: [use('b.dat'), use('q'), use('B.dat'), use('part')], q: [use('a.dat')], part });
    const error = await read(text).catch((reason) => reason);
    expect(error.missing).toEqual(['a.dat', 'b.dat']);
    expect(error.message).toMatch(/^a\.mpd:9: cannot find a\.dat, b\.dat\. .*`library`/);
    expect(sides(await read(text, { skipMissing: true }))).toBe('+');
  });
});
