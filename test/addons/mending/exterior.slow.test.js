import fc from 'fast-check';
import { expect, test } from 'vitest';
import { exterior, exteriorFaces } from '../../../addons/mending/exterior.js';
import { faceNormal } from '../../../lib/index.js';
import { hasSharedData } from '../../support/shared-data.js';
import { mean, missingShares, numbered, readShared } from './measures.js';
import { camerasAround } from './rays.js';
import { box, merge, range, soup, square, torus } from './shapes.js';

test('keeps the top and sides of a small figure on a wide plain', () => {
  const scene = soup(merge(square(-900, -900, -3, 1800), torus(80, 40)));
  const kept = new Set(exteriorFaces(scene));
  const dropped = range(0, scene.faceCount).filter((face) => !kept.has(face));
  expect(dropped.filter((face) => faceNormal(scene.face(face)).normalize().z > -0.8)).toEqual([]);
});

function expectWithinBound(mesh, cameraCount, seed) {
  const kept = exterior(numbered(mesh));
  expect(mean(missingShares(mesh, kept, camerasAround(mesh, cameraCount, seed), 300))).toBeLessThan(1e-4);
  return kept;
}

test('heaps of boxes look the same from cameras that were not sampled', () => {
  const triple = (max) => fc.tuple(fc.nat(max), fc.nat(max), fc.nat(max));
  const boxes = fc.array(fc.tuple(triple(20), triple(12)), { minLength: 30, maxLength: 80 });
  fc.assert(
    fc.property(boxes, (heap) => {
      const solids = heap.map(([at, size]) =>
        box(
          at,
          at.map((least, axis) => least + 1 + size[axis]),
        ),
      );
      expectWithinBound(merge(...solids), 12);
    }),
    { numRuns: 3, endOnFailure: true },
  );
});

test.skipIf(!hasSharedData)('a brick model loses many of its faces and looks the same', async () => {
  const car = await readShared('ldraw/models/car.ldr');
  expect(expectWithinBound(car, 24).faceCount).toBeLessThan(car.faceCount * 0.7);
});

test.skipIf(!hasSharedData)('what shows only through holes, from few directions, is kept', async () => {
  const mesh = await readShared('ldraw/models/5934 - Dino Explorer.mpd');
  expectWithinBound(mesh, 24, 2);
});
