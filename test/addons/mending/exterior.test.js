import { expect, test } from 'vitest';
import { exterior, exteriorFaces } from '../../../addons/mending/exterior.js';
import { Mesh } from '../../../lib/mesh/mesh.js';
import { numbered } from './measures.js';
import { box, merge, range, square } from './shapes.js';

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
