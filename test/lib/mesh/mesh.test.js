import fc from 'fast-check';
import { expect, test } from 'vitest';
import { faceNormal, Mesh } from '../../../lib/index.js';
import { face, meshOf } from '../../support/arbitraries.js';

const meshAndFaces = fc
  .array(face, { minLength: 1 })
  .chain((faces) => fc.tuple(fc.constant(meshOf(faces)), fc.array(fc.nat(faces.length - 1))));

test('flip turns over the faces named, even one named twice, and leaves the original alone', () => {
  fc.assert(
    fc.property(meshAndFaces, ([mesh, faces]) => {
      const before = mesh.indices.slice();
      const flipped = mesh.flip(faces);
      for (let i = 0; i < mesh.faceCount; i++) {
        const expected = faceNormal(mesh.face(i)).mult(faces.includes(i) ? -1 : 1);
        expect(faceNormal(flipped.face(i)).sub(expected).mag()).toBe(0);
      }
      expect(flipped.positions).toBe(mesh.positions);
      expect(flipped.flip(faces).indices).toEqual(before);
      expect(mesh.indices).toEqual(before);
    }),
  );
});

test('select keeps the order given, and what is known of each face', () => {
  fc.assert(
    fc.property(meshAndFaces, ([plain, faces]) => {
      const mesh = plain.with({
        twoSided: plain.twoSided.map((_, i) => i & 1),
        sourceOf: (line) => ({ file: 'a', line }),
      });
      const part = mesh.select(faces);
      expect(part.faceCount).toBe(faces.length);
      faces.forEach((from, to) => {
        expect([part.face(to), part.twoSided[to], part.sourceOf(to).line]).toEqual([
          mesh.face(from),
          from & 1,
          from,
        ]);
      });
    }),
  );
});

test('arrays that do not fit together are refused', () => {
  const positions = [0, 0, 0, 1, 0, 0, 0, 1, 0];
  const indices = [0, 1, 2];
  expect(() => new Mesh({ positions })).toThrow('needs positions and indices');
  expect(() => new Mesh({ positions, indices: [0, 1, 3] })).toThrow('no vertex 3');
  expect(() => new Mesh({ positions, indices: [0, 1, -1] })).toThrow('no vertex -1');
  expect(() => new Mesh({ positions, indices: [0, 1] })).toThrow('indices should hold');
  expect(() => new Mesh({ positions, indices, colors: [1, 2, 3] })).toThrow('colors should hold 12');
  expect(() => new Mesh({ positions, indices }).select([1])).toThrow('no face 1');
  expect(() => Mesh.from({})).toThrow('needs a p5.Geometry');
});

test('colours are clamped, not wrapped, and any true value makes a face two-sided', () => {
  const colors = [256, -1, 1000, 255.5];
  const lines = { positions: [0, 0, 0, 1, 0, 0], colors };
  for (const make of [(values) => values, (values) => Float32Array.from(values)]) {
    const mesh = new Mesh({
      positions: [0, 0, 0],
      indices: [0, 0, 0],
      colors: make(colors),
      twoSided: make([256]),
      lines,
    });
    const bytes = Uint8Array.of(255, 0, 255, 255);
    expect([mesh.colors, mesh.lines.colors, mesh.twoSided[0]]).toEqual([bytes, bytes, 1]);
    expect(mesh.with({ colors: [300, 0, 0, 256] }).colors).toEqual(Uint8Array.of(255, 0, 0, 255));
  }
});
