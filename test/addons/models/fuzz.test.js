import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openForEditing } from '../../../addons/mending/edit/open.js';
import { ModelError, readMesh } from '../../../addons/index.js';
import {
  binaryCube,
  bytesOf,
  CERTIFY,
  cube,
  facesOf,
  INVERT,
  MIRROR,
  mpd,
  PART,
  TRIANGLE,
  use,
} from './support.js';

const samples = [
  ['a.obj', bytesOf(`vt 0 1\n${cube.objWithNormals}v 1 2 3 1 0 0\nf 1/1 -1/1 3/1 7/1 5/1\nl 1 2`)],
  ['a.stl', bytesOf(cube.stl)],
  ['b.stl', binaryCube()],
  [
    'a.mpd',
    bytesOf(
      `${mpd({
        main: ['0 !COLOUR A CODE 7 VALUE #102030 EDGE 7 ALPHA 9', use('b', MIRROR, 7), use('c'), TRIANGLE],
        b: [PART, CERTIFY, INVERT, use('c'), '2 24 0 0 0 1 0 0', '5 24 0 0 0 1 0 0 0 1 0 0 0 1'],
      })}0 FILE c\n${cube.ldraw}`,
    ),
  ],
];

const quiet = { onWarning() {} };

const tokens = [
  '\n',
  '\r',
  ' ',
  '-',
  '/',
  '#',
  '\\',
  '\\\n',
  '0',
  '9',
  '.',
  ',',
  'nan',
  '\ns off\n',
  'e',
  'e38',
  'e-40',
  '99999999999',
  '\0',
  'é',
  ' b\n',
  '\n0 FILE c\n',
  '\n0 NOFILE\n',
];
const mutation = fc.record({
  at: fc.noBias(fc.nat(9999)),
  remove: fc.constantFrom(0, 0, 1, 1, 2, 30),
  insert: fc.oneof(fc.constantFrom('', ...tokens).map(bytesOf), fc.uint8Array({ maxLength: 3 })),
});

function mutate(sample, mutations) {
  const bytes = [...sample];
  for (const { at, remove, insert } of mutations) bytes.splice(at % (bytes.length + 1), remove, ...insert);
  return Uint8Array.from(bytes);
}

test.each(samples)(
  'a damaged %s gives our own error, or a sound mesh that can be saved',
  async (name, sample) => {
    let survivors = 0;
    await fc.assert(
      fc.asyncProperty(fc.array(mutation, { minLength: 1, maxLength: 3 }), async (mutations) => {
        const model = await openForEditing(mutate(sample, mutations), name, quiet).catch((error) => error);
        if (model instanceof Error) {
          expect(model).toBeInstanceOf(ModelError);
          expect(model.message).toMatch(/^\w\.\w+:\d+: /);
          return;
        }
        survivors++;
        const { mesh } = model;
        expect([...mesh.positions, ...mesh.normals].every(Number.isFinite)).toBe(true);
        for (const face of facesOf(mesh)) expect(mesh.sourceOf(face).line).toBeGreaterThan(0);
        expect(model.save([]).bytes).toEqual(model.bytes);
        const saved = await readMesh(model.save(facesOf(mesh), []).bytes, name, quiet);
        expect(saved.faceCount).toBe(mesh.faceCount);
      }),
      { numRuns: Number(process.env.FUZZ_RUNS ?? 1000) },
    );
    expect(survivors).toBeGreaterThan(50);
  },
);

test.each(samples)('%s cut short at any byte gives a mesh or our own error', async (name, sample) => {
  for (let length = 0; length < sample.length; length++) {
    const result = await readMesh(sample.subarray(0, length), name, quiet).catch((error) => error);
    expect(result instanceof ModelError || result.faceCount >= 0).toBe(true);
  }
});
