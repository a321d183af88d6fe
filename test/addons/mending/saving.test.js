import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { openForEditing } from '../../../addons/mending/edit/open.js';
import { faceNormal } from '../../../lib/hack/visible.js';
import { readMesh } from '../../../addons/index.js';
import {
  binaryCube,
  CERTIFY,
  cube,
  facesOf,
  file,
  folderOf,
  INVERT,
  mpd,
  PART,
  PRIMITIVE,
  sides,
  textOf,
  TRIANGLE,
  use,
  worstNormal,
} from '../models/support.js';

const library = folderOf({
  'p/p.dat': file(PRIMITIVE, CERTIFY, TRIANGLE, TRIANGLE),
  'parts/1.dat': file(PART, CERTIFY, TRIANGLE),
});
const open = (bytes, name = 'a.ldr') => openForEditing(bytes, name, { library });
const saved = async (text, name, ...args) => textOf((await open(text, name)).save(...args).bytes);
const normalsOf = (mesh) =>
  facesOf(mesh).map((face) => Object.values(faceNormal(mesh.face(face))).map((n) => n + 0));

test.each([
  ['a.obj', cube.obj],
  ['a.obj', cube.objWithNormals],
  ['a.stl', cube.stl.replaceAll('\n', '\r\n')],
  ['a.stl', binaryCube('solid')],
  ['a.ldr', cube.ldraw],
])('%s: the chosen faces are flipped, and flipping them back restores every byte', async (name, source) => {
  const model = await open(source, name);
  await fc.assert(
    fc.asyncProperty(fc.subarray(facesOf(model.mesh)), async (chosen) => {
      const flipped = chosen.flatMap((face) => model.flipsWith(face));
      const { bytes, refused } = model.save(flipped);
      const again = await open(bytes, name);
      expect(refused).toHaveLength(0);
      expect(normalsOf(again.mesh)).toEqual(normalsOf(model.mesh.flip(flipped)));
      expect(worstNormal(again.mesh)).toBe(1);
      if (source !== cube.objWithNormals) expect(again.save(flipped).bytes).toEqual(model.bytes);
    }),
    { numRuns: 40 },
  );
});

describe('OBJ', () => {
  const POINTS = '\ufeff# é\r\nv 0 0 0\r\nv 1. 0 0\r\nv 0 +1e0 0\r\nvt 0 0\r\n';

  test('spacing, spelling, comments and unknown lines stay', async () => {
    const text = (face) => `${POINTS}odd line\r\n${face}# f 1 2 3\r\nf 1 2 3`;
    expect(await saved(text('f\t1/1  -2/1 \\\r\n 03/1'), 'a.obj', [0])).toBe(
      text('f\t1/1  03/1 \\\r\n -2/1'),
    );
  });

  test('bytes that are not UTF-8 stay', async () => {
    const text = (face) => Buffer.from(`# caf\xe9\nv 0 0 0\nv 1 0 0\nv 0 1 0\n${face}`, 'latin1');
    expect(Buffer.from((await open(text('f 1 2 3'), 'a.obj')).save([0]).bytes)).toEqual(text('f 1 3 2'));
  });

  test.each([
    ['its own is negated', 'vn 0.0 -0.10 +1\r\nf 1//1 2//1 3//1', 'vn 0.0 0.10 -1\r\nf 1//1 3//1 2//1'],
    ['one that was right all along stays', 'vn 0 0 -1\r\nf 1//1 2//1 3//1', 'vn 0 0 -1\r\nf 1//1 3//1 2//1'],
    [
      'a shared one gets an opposite',
      'vn 0 0 1\r\ns 1\r\nf 1//1 2//1 3//1\r\nf 1//1 2//1 3//1',
      'vn 0 0 1\r\nvn 0 0 -1\r\ns 1\r\nf 1//2 3//2 2//2\r\nf 1//1 2//1 3//1',
    ],
  ])('normals: %s', async (_, before, after) => {
    expect(await saved(POINTS + before, 'a.obj', [0])).toBe(POINTS + after);
  });

  test('normals stay right where they alternate with faces, by any kind of index', async () => {
    const step = fc.record({
      adds: fc.boolean(),
      back: fc.nat(3),
      isRelative: fc.boolean(),
      flips: fc.boolean(),
    });
    await fc.assert(
      fc.asyncProperty(fc.array(step, { minLength: 1, maxLength: 8 }), async (steps) => {
        let count = 0;
        const lines = steps.map(({ adds, back, isRelative }) => {
          const normal = adds || count === 0 ? `vn ${++count} 0 1\n` : '';
          const index = (back % count) * -1 + (isRelative ? -1 : count);
          return `${normal}f 1//${index} 2//${index} 3//${index}\n`;
        });
        const model = await open(POINTS + lines.join(''), 'a.obj');
        const mesh = await readMesh(
          model.save(facesOf(model.mesh).filter((face) => steps[face].flips)).bytes,
          'a.obj',
        );
        const slope = (each, face) => each.normals[each.indices[face * 3] * 3];
        steps.forEach(({ flips }, face) =>
          expect(slope(mesh, face)).toBe(slope(model.mesh, face) * (flips ? -1 : 1)),
        );
      }),
    );
  });

  test('half a quad cannot be flipped', async () => {
    const model = await open(cube.obj, 'a.obj');
    expect(model.flipsWith(3)).toEqual([2, 3]);
    expect(model.save([3])).toMatchObject({
      bytes: model.bytes,
      refused: Uint32Array.of(3),
      changes: { count: 0 },
    });
    expect(() => model.save([12])).toThrow('there is no face 12');
  });
});

test('STL: only the corners and the sign of the normal change', async () => {
  const text = (normal, b, c) =>
    `solid é\n facet normal ${normal}\nouter loop\n\tvertex 0 0 0\n\tvertex ${b}\n vertex  ${c}\nendloop endfacet\nendsolid`;
  expect(await saved(text('-0.0 0 1.0e+00', '1. 0 0', '0  1 0'), 'a.stl', [0])).toBe(
    text('-0.0 0 -1.0e+00', '0  1 0', '1. 0 0'),
  );
});

describe('LDraw', () => {
  const REVERSED = '3 16 0 0 0 0 1 0 1 0 0';

  test('a primitive gains or loses its INVERTNEXT, with the line ends of the file', async () => {
    const text = (...body) => file(CERTIFY, ...body).replaceAll('\n', '\r\n');
    const [before, after] = [
      text(use('p.dat'), INVERT, '', use('p.dat')),
      text(INVERT, use('p.dat'), '', use('p.dat')),
    ];
    expect(await saved(before, 'a.dat', [0, 1, 2, 3])).toBe(after);
  });

  test('an INVERTNEXT that certified its file leaves a CERTIFY behind', async () => {
    expect(await saved(file(INVERT, use('p.dat')), 'a.dat', [0, 1])).toBe(file(CERTIFY, use('p.dat')));
  });

  test('a library part cannot be flipped, nor half a primitive', async () => {
    const model = await open(file(CERTIFY, use('1.dat'), use('p.dat')));
    expect([model.flipsWith(0), model.flipsWith(1)]).toEqual([[], [1, 2]]);
    expect(model.save([0, 1])).toMatchObject({ bytes: model.bytes, refused: Uint32Array.of(0, 1) });
  });

  test('a polygon of a block turns wherever the block is used', async () => {
    const blocks = (face) => mpd({ main: [use('q'), use('q')], q: [PART, CERTIFY, TRIANGLE, face] });
    const model = await open(blocks(TRIANGLE));
    expect(model.flipsWith(1)).toEqual([1, 3]);
    expect(textOf(model.save([1, 3]).bytes)).toBe(blocks(REVERSED));
  });

  test('a subpart with a wrong polygon, used once rightly and once inside out', async () => {
    const model = await open(
      mpd({ main: [CERTIFY, use('q'), INVERT, use('q')], q: [CERTIFY, TRIANGLE, TRIANGLE, REVERSED] }),
    );
    expect(sides(model.mesh)).toBe('++---+');
    expect(sides(await readMesh(model.save([2, 3, 4]).bytes, 'a.mpd'))).toBe('++++++');
  });

  describe('certification', () => {
    const header = ['0 Name: a.dat', PART, '0 !LICENSE MIT'];
    const uncertified = file(...header, '', '0 !HISTORY today', TRIANGLE, use('p.dat'));

    test('is added after the header when every face is decided', async () => {
      const expected = file(...header, CERTIFY, '', '0 !HISTORY today', REVERSED, INVERT, use('p.dat'));
      expect(await saved(uncertified, 'a.dat', [0, 1, 2], [])).toBe(expected);
    });

    test.each([
      ['nobody vouches for the other faces', [0], undefined],
      ['a face is undecided', [0], [2]],
      ['a flip was refused', [0, 1], []],
    ])('is withheld when %s', async (_, flipped, undecided) => {
      expect(await saved(uncertified, 'a.dat', flipped, undecided)).toBe(
        uncertified.replace(TRIANGLE, REVERSED),
      );
    });

    test('replaces NOCERTIFY, and does not wake an INVERTNEXT that it silenced', async () => {
      expect(await saved(file('0 BFC NOCERTIFY', INVERT, use('p.dat')), 'a.dat', [], [])).toBe(
        file(CERTIFY, use('p.dat')),
      );
    });

    test('does not become the title', async () => {
      expect(await saved(`\ufeff${TRIANGLE}`, 'x/a.dat', [], [])).toBe(
        `\ufeff0 a.dat\n${CERTIFY}\n${TRIANGLE}`,
      );
    });

    test('is not added to a model that only places parts', async () => {
      expect(await saved(file(use('1.dat')), 'a.ldr', [], [])).toBe(file(use('1.dat')));
    });
  });
});
