import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findEdges } from '../../../addons/geometry/index.js';

test('findEdges lists every side of a face with three points once, under its two ends', () => {
  const face = fc.tuple(fc.nat(5), fc.nat(5), fc.nat(5));
  fc.assert(
    fc.property(fc.array(face, { maxLength: 30 }), (faces) => {
      const expected = new Map();
      faces.forEach((points, number) => {
        if (new Set(points).size < 3) return;
        points.forEach((point, k) => {
          const ends = [point, points[(k + 1) % 3]].sort((a, b) => a - b).join();
          expected.set(ends, [number * 3 + k, ...(expected.get(ends) ?? [])]);
        });
      });
      const edges = findEdges(Uint32Array.from(faces.flat()));
      const lists = Array.from({ length: edges.count }, (_, edge) => {
        const sides = [];
        for (let side = edges.firstSide(edge); side >= 0; side = edges.nextSide(side)) sides.push(side);
        return sides;
      });
      expect(lists).toEqual([...expected.values()]);
    }),
  );
});
