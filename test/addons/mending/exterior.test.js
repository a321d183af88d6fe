import fc from 'fast-check';
import { expect, test } from 'vitest';
import { exterior, exteriorFaces } from '../../../addons/mending/exterior.js';
import { Mesh } from '../../../lib/mesh/mesh.js';
import { faceNormal } from '../../../lib/index.js';
import { hasSharedData } from '../../support/shared-data.js';
import { mean, missingShares, numbered, readShared } from './measures.js';
import { camerasAround } from './rays.js';
import { box, merge, range, soup, square, torus } from './shapes.js';

const cube = box();
const inner = box([0.25, 0.25, 0.25], [0.75, 0.75, 0.75]);
const keptOf = (mesh) => [...exteriorFaces(mesh)];

test('drops a box inside another, keeps the order and shares the vertices', () => {
  const nested = numbered(merge(inner, cube));
  const kept = exterior(nested);
  expect(range(0, kept.faceCount).map((face) => kept.sourceOf(face).line)).toEqual(range(12, 24));
  expect(kept.positions).toBe(nested.positions);
});

test('drops the walls between touching boxes', () => {
  expect(keptOf(merge(cube, box([1, 0, 0], [2, 1, 1])))).toEqual([0, 1, ...range(4, 12), ...range(14, 24)]);
});

test('keeps what is seen through glass, wherever the glass is listed', () => {
  const core = box([0.4, 0.4, 0.4], [0.6, 0.6, 0.6]);
  const colors = Array(96).fill(100).fill(255, 32, 64);
  expect(keptOf(merge(cube, inner, core).with({ colors }))).toEqual(range(0, 24));
});

test('serves viewers who cull backs and viewers who do not', () => {
  expect(keptOf(merge(cube.flip(), inner))).toEqual(range(0, 24));
  const twoSided = Array(24).fill(0).fill(1, 0, 12);
  expect(keptOf(merge(cube.flip(), inner).with({ twoSided }))).toEqual(range(0, 12));
  const lining = box([0.1, 0.1, 0.1], [0.9, 0.9, 1]).select(range(0, 10));
  expect(keptOf(merge(cube.select(range(0, 10)), lining))).toEqual(range(0, 20));
});

test('keeps both of two faces in one plane', () => {
  expect(keptOf(merge(cube, square(0.2, 0.2, 1, 0.1), cube.select([0])))).toEqual(range(0, 15));
});

test('keeps the top and sides of a small figure on a wide plain', () => {
  const scene = soup(merge(square(-900, -900, -3, 1800), torus(80, 40)));
  const kept = new Set(exteriorFaces(scene));
  const dropped = range(0, scene.faceCount).filter((face) => !kept.has(face));
  expect(dropped.filter((face) => faceNormal(scene.face(face)).normalize().z > -0.8)).toEqual([]);
});

test('drops the lines along dropped faces, and no others', () => {
  const hidden = [0.25, 0.25, 0.25, 0.75, 0.25, 0.25];
  const outer = [0, 0, 0, 1, 0, 0];
  const antenna = [0.25, 0.25, 0.25, 0.25, 5, 0.25];
  const controls = [0, 1, 0, 0, 0, 1];
  const { lines, conditionalLines } = exterior(
    merge(cube, inner).with({
      lines: {
        positions: Float32Array.of(...hidden, ...outer, ...antenna),
        colors: Uint8Array.from(range(0, 12)),
      },
      conditionalLines: { positions: Float32Array.of(...outer, ...controls, ...hidden, ...controls) },
    }),
  );
  expect([...lines.positions]).toEqual([...outer, ...antenna]);
  expect([...lines.colors]).toEqual(range(4, 12));
  expect([...conditionalLines.positions]).toEqual([...outer, ...controls]);
});

test('takes an empty mesh, and refuses other things than meshes', () => {
  expect(exterior(new Mesh({ positions: [], indices: [] })).faceCount).toBe(0);
  expect(() => exterior({ vertices: [] })).toThrow('p5.cull: exterior() takes a Mesh');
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
