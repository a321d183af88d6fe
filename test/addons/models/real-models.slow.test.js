import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadMesh, readMesh } from '../../../addons/models/index.js';
import { boundsOf } from '../../../lib/mesh/bounds.js';
import { readMeshFile } from '../../../cli/index.js';
import { hasSharedData, sharedData } from '../../support/shared-data.js';
import { folderOf, mpd, PART, signedVolume, TRIANGLE, use } from './support.js';

const library = join(sharedData, 'ldraw');
const { models, parts } = hasSharedData
  ? JSON.parse(readFileSync(join(library, 'expected.json'), 'utf8'))
  : {};

describe.skipIf(!hasSharedData)('real models', () => {
  test('the built-in colours are those of LDConfig.ldr', async () => {
    const config = readFileSync(join(library, 'LDConfig.ldr'), 'utf8');
    const codes = Array.from(config.matchAll(/^0 !COLOUR.*?CODE\s+(\d+)/gm), ([, code]) => +code);
    const main = codes.filter((code) => code !== 16 && code !== 24).map((code) => use('q', undefined, code));
    const model = mpd({ main, q: [PART, TRIANGLE, '2 24 0 0 0 1 0 0'] });
    const builtIn = await readMesh(model, 'a.mpd');
    const defined = await readMesh(model, 'a.mpd', { library: folderOf({ 'LDConfig.ldr': config }) });
    expect(builtIn.faceCount).toBeGreaterThan(200);
    expect([builtIn.colors, builtIn.lines.colors]).toEqual([defined.colors, defined.lines.colors]);
  });

  test('spot keeps its heights at survey coordinates', async () => {
    const text = readFileSync(join(sharedData, 'meshes/spot.obj'), 'utf8');
    const far = text.replace(
      /^v (\S+) (\S+) (\S+)/gm,
      (_, x, y, z) => `v ${x * 5 + 5e5} ${y * 5 + 54e5} ${z * 5 + 300}`,
    );
    const heights = async (obj) => {
      const { positions } = await loadMesh(new File([obj], 'spot.obj'), { normalize: true });
      return new Set(positions.filter((_, at) => at % 3 === 1)).size;
    };
    expect([await heights(text), await heights(far)]).toEqual([1523, 1523]);
  });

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
    expect((await readMeshFile(join(sharedData, 'meshes', name), { onWarning() {} })).faceCount).toBe(count);
  });
});
