import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Mesh } from '../../../lib/index.ts';
import { camera } from '../../support/arbitraries.js';
import { holes, keptFaces, rasterise } from './rasterise.js';

const SIZE = 16;
const PRECISIONS = [4, 5, 6, 7, 8, 10, 12, 16];
/** x and y in pixels from the first sample, and z as it is. */
const IN_PIXELS = [2 / SIZE, 0, 0, 0, 0, 2 / SIZE, 0, 0, 0, 0, 1, 0, 1 / SIZE - 1, 1 / SIZE - 1, 0, 1];
const flat = { toClip: IN_PIXELS, width: SIZE, height: SIZE };

/** The triangles of a grid of `cells` by `cells` squares, with corner (i, j) at `place(i, j)`. */
function grid(cells, place) {
  return Array.from({ length: cells ** 2 }, (_, cell) => {
    const [i, j] = [cell % cells, Math.floor(cell / cells)];
    const [a, b, c, d] = [place(i, j), place(i + 1, j), place(i + 1, j + 1), place(i, j + 1)];
    return [
      [a, b, c],
      [a, c, d],
    ];
  }).flat();
}

const meshOf = (triangles, more) =>
  new Mesh({ positions: triangles.flat(2), indices: [...triangles.flat().keys()], ...more });

/** A speck behind each sample, so that a hole at any one loses a face. */
const specks = Array.from({ length: SIZE ** 2 }, (_, sample) => {
  const [x, y] = [sample % SIZE, Math.floor(sample / SIZE)];
  return [
    [x - 0.3, y - 0.3, 0.9],
    [x + 0.3, y - 0.3, 0.9],
    [x, y + 0.3, 0.9],
  ];
});

describe('computed at 4 bits, it is right at any precision from 4 up', () => {
  const ownSamples = fc.constantFrom([0, 0], [0.25, 0.25, -0.25, -0.25]);

  test('for sheets with corners, cracks and folds within a step of the samples', () => {
    const sheet = fc.record({
      cells: fc.integer({ min: 1, max: 8 }),
      step: fc.constantFrom(0, 1 / 32, 0.5, 1, 2, 3),
      start: fc.tuple(fc.nat(8), fc.nat(8)),
      z: fc.integer({ min: -5, max: 5 }),
      jitter: fc.array(fc.integer({ min: -24, max: 24 }), { minLength: 7, maxLength: 23 }),
      /** Which faces are left out, which are reversed, and which have corners of their own. */
      spoiled: fc.tuple(fc.nat(30), fc.nat(30), fc.nat(30)),
    });
    const trianglesOf = ({ cells, step, start, z, jitter, spoiled: [gap, reversed, loose] }) => {
      const off = (n) => jitter[n % jitter.length] / 512;
      const place = (i, j) => [
        start[0] + i * step + off(i + 5 * j),
        start[1] + j * step + off(3 * i + j + 2),
        z / 10 + off(i + j),
      ];
      return grid(cells, place)
        .map((corners, n) => (n % 31 === reversed ? corners.toReversed() : corners))
        .map((corners, n) => (n % 31 === loose ? corners.map(([x, y, d]) => [x + off(n), y, d]) : corners))
        .filter((_, n) => n % 31 !== gap);
    };
    fc.assert(
      fc.property(
        fc.array(sheet, { minLength: 1, maxLength: 3 }),
        fc.constantFrom(1, -1, 0),
        fc.boolean(),
        (sheets, winding, someTwoSided) => {
          const triangles = [...specks, ...sheets.flatMap(trianglesOf)];
          const twoSided = Uint8Array.from(triangles, (_, face) => someTwoSided && face % 3 === 0);
          const mesh = meshOf(winding < 0 ? triangles.map((each) => each.toReversed()) : triangles, {
            twoSided,
          });
          const kept = keptFaces(mesh, { ...flat, winding });
          for (const bits of PRECISIONS) expect(holes(mesh, { ...flat, winding }, kept, bits)).toEqual([]);
        },
      ),
      { numRuns: 100 },
    );
  });

  test('for crumpled sheets from any camera', () => {
    const heights = fc.array(fc.integer({ min: -16, max: 16 }), { minLength: 11, maxLength: 29 });
    fc.assert(
      fc.property(
        camera,
        heights,
        fc.constantFrom(1, -1, 0),
        ownSamples,
        ({ toClip }, z, winding, samples) => {
          const layer = (level) =>
            grid(12, (i, j) => [i - 6, j - 6, level + z[(i + 13 * j + level + 4) % z.length] / 16]);
          const mesh = meshOf([-4, 0, 4].flatMap(layer));
          const settings = { toClip, winding, samples, width: 24, height: 24 };
          const kept = keptFaces(mesh, settings);
          for (const bits of [4, 5, 8, 12]) expect(holes(mesh, settings, kept, bits)).toEqual([]);
        },
      ),
      { numRuns: 30 },
    );
  });
});

test('an edge that covers its samples only when rounded coarsely hides nothing there', () => {
  // Its left edge passes 0.01 to the right of the sample at (8, 8). At 4 bits it runs through it.
  const wall = [
    [7.03, 0, 0],
    [20, 8, 0],
    [8.99, 16, 0],
  ];
  const mesh = meshOf([...specks, wall]);
  const at = 8 * SIZE + 8;
  expect([rasterise(mesh, flat, 4)[at], rasterise(mesh, flat, 8)[at]]).toEqual([specks.length, at]);
  expect(keptFaces(mesh, flat)).toContain(at);
});

test.each([1, 0.5, 2, 0.37])(
  'a surface hides all behind it, though its edges run through samples: %s',
  (step) => {
    const cells = Math.ceil((SIZE + 2) / step);
    const mesh = meshOf([...specks, ...grid(cells, (i, j) => [i * step - 1, j * step - 1, 0])]);
    expect(keptFaces(mesh, flat).filter((face) => face < specks.length)).toEqual([]);
  },
);

describe('numbers that are huge or not finite', () => {
  const wall = grid(36, (i, j) => [i / 2 - 1, j / 2 - 1, 0]);

  test.each([Infinity, -Infinity, NaN, 1e9, 1e16, -3e38])(
    'a corner at %s spoils only its surroundings',
    (value) => {
      const usual = keptFaces(meshOf([...specks, ...wall]), flat);
      for (const axis of [0, 1, 2]) {
        const spike = specks[0].with(0, specks[0][0].with(axis, value));
        const kept = new Set(keptFaces(meshOf([...specks, ...wall, spike]), flat));
        expect(usual.filter((face) => !kept.has(face))).toEqual([]);
        expect(kept).toContain(specks.length + wall.length);
        // The faces that share a leaf with it are kept, and the few behind those.
        expect(kept.size).toBeLessThan(usual.length + 100);
      }
    },
  );

  test.each([Infinity, NaN, 1e39, 1e300])('a matrix with %s in it keeps every face', (value) => {
    const mesh = meshOf([...specks, ...wall]);
    for (const at of IN_PIXELS.keys())
      expect(keptFaces(mesh, { ...flat, toClip: IN_PIXELS.with(at, value) })).toHaveLength(mesh.faceCount);
  });
});
