import { expect, test } from 'vitest';
import { boundsWithoutOutliers, withoutOutliers } from '../../../addons/geometry/index.ts';
import { Mesh } from '../../../lib/index.ts';

const CUBE = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((corner) => [corner & 1, (corner >> 1) & 1, corner >> 2]);

test.each([NaN, Infinity, -Infinity, 1e7, -1e16])('%s is an outlier beside a unit cube', (value) => {
  const positions = [...CUBE, 0.5, value, 0.5];
  expect(boundsWithoutOutliers(positions)).toEqual([0, 0, 0, 1, 1, 1]);
  const { mesh, outliers } = withoutOutliers(new Mesh({ positions, indices: [0, 1, 2, 3, 8, 1] }));
  expect([[...outliers], [...mesh.indices]]).toEqual([[1], [0, 1, 2, 3, 3, 3]]);
  expect(Math.max(...mesh.positions.map(Math.abs))).toBe(1);
});

test('a wide floor is no outlier, and nor is anything in a small or empty mesh', () => {
  const floor = new Mesh({ positions: [...CUBE, -900, 0, 900], indices: [0, 1, 8] });
  const triangle = new Mesh({ positions: [0, 0, 0, 1, 0, 0, 0, 1e9, 0], indices: [0, 1, 2] });
  for (const mesh of [floor, triangle, new Mesh({ positions: [], indices: [] })])
    expect(withoutOutliers(mesh).mesh).toBe(mesh);
});
