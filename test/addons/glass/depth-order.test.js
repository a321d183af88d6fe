import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DepthOrder } from '../../../addons/glass/depth-order.js';
import { countUpTo } from '../../../lib/mesh/mesh.js';
import { camera, depthAt, face, meshOf, project } from '../../support/arbitraries.js';

const order = new DepthOrder();

test('faces in parallel planes come back to front along every ray, within and across meshes', () => {
  // Parallel planes can neither cross nor hide each other in a cycle, so a right order exists.
  const flatFaces = fc
    .array(face, { minLength: 2, maxLength: 40, size: 'max' })
    .map((faces) =>
      faces.map((corners, i) => corners.map(({ x, y }) => ({ x, y, z: ((i * 17) % 41) / 2 - 10 }))),
    );
  fc.assert(
    fc.property(camera, flatFaces, ({ toClip }, faces) => {
      const groups = [0, 1].map((group) => faces.filter((_, i) => i % 2 === group));
      const drawn = [];
      order.sort(
        groups.map((group) => ({ mesh: meshOf(group), faces: countUpTo(group.length), toClip })),
        (layer, numbers) => drawn.push(...Array.from(numbers, (number) => groups[layer][number])),
      );
      expect(drawn.map((corners) => faces.indexOf(corners)).sort((a, b) => a - b)).toEqual([...faces.keys()]);
      const onScreen = drawn.map((corners) => corners.map((corner) => project(toClip, corner)));
      for (let i = 0; i < 100; i++) {
        const depths = onScreen
          .map((corners) => depthAt(corners, (i % 10) / 5 - 0.9, Math.floor(i / 10) / 5 - 0.9, 1e-4))
          .filter((depth) => depth !== undefined);
        expect(depths).toEqual(depths.toSorted((a, b) => b - a));
      }
    }),
  );
});
