import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { boundsOf } from '../../../lib/mesh/bounds.js';
import { readMeshFile } from '../../../cli/index.js';
import { hasSharedData, sharedData } from '../../support/shared-data.js';
import { signedVolume } from './support.js';

const library = join(sharedData, 'ldraw');
const { models, parts } = hasSharedData
  ? JSON.parse(readFileSync(join(library, 'expected.json'), 'utf8'))
  : {};

describe.skipIf(!hasSharedData)('real models', () => {
  test.each(Object.entries({ ...models, ...parts }))(
    '%s matches an independent reader',
    async (path, expected) => {
      const mesh = await readMeshFile(join(library, path), { library });
      expect(expected).toMatchObject({
        triangles: mesh.faceCount,
        unknownTriangles: mesh.twoSided.reduce((sum, each) => sum + each, 0),
        edgeLines: mesh.lines.positions.length / 6,
        conditionalLines: mesh.conditionalLines.positions.length / 12,
      });
      const box = [...expected.bbox.min, ...expected.bbox.max];
      boundsOf(mesh.positions).forEach((value, i) => expect(value).toBeCloseTo(box[i], 2));
      expect(Math.abs(signedVolume(mesh) - expected.signedVolume)).toBeLessThan(
        Math.abs(expected.signedVolume) * 1e-4 + 0.01,
      );
    },
  );

  test.each(
    Object.entries({
      'spot.obj': 5856,
      'cow.obj': 5804,
      'teapot.obj': 6320,
      'suzanne.obj': 968,
      'stanford-bunny.obj': 69451,
      'fandisk.obj': 12946,
      'beetle.obj': 2053,
      'Spider_ascii.stl': 1368,
      'Spider_binary.stl': 1368,
      'sphereWithHole.stl': 285,
    }),
  )('%s has %i triangles', async (name, count) => {
    expect((await readMeshFile(join(sharedData, 'meshes', name))).faceCount).toBe(count);
  });
});
