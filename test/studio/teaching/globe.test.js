import { expect, test } from 'vitest';
import { frontFaces } from '../../../lib/mesh/planes.ts';
import { globe } from '../../../studio/teaching/globe.ts';

test.each([1, 2, 3, 7, 11, 13, 17, 31, 60, 61])(
  'a globe has exactly %i thousand faces, and none looks inward',
  (thousands) => {
    const mesh = globe(thousands * 1000);
    expect(mesh.faceCount).toBe(thousands * 1000);
    // Those at the poles have no area, but for rounding.
    const inward = mesh.select(frontFaces(mesh, { x: 0, y: 0, z: 0 }));
    expect(inward.filter(({ area }) => area > 1e-6).faceCount).toBe(0);
  },
);
