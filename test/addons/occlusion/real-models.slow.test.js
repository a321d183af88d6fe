import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readMeshFile } from '../../../cli/index.ts';
import { multiply } from '../../../lib/mesh/matrix.ts';
import { placed } from '../../../studio/compare/scenes.ts';
import { hasSharedData, sharedData } from '../../support/shared-data.js';
import { holes, keptFaces } from './rasterise.js';

test.skipIf(!hasSharedData)('the Beetle, computed at 4 bits, has no holes at 4, 8 or 12', async () => {
  const library = join(sharedData, 'ldraw');
  const mesh = placed(
    await readMeshFile(join(library, 'models/10252 - Volkswagen Beetle.mpd'), { library }),
    '-y',
  );
  const [c, s] = [Math.cos(0.7), Math.sin(0.7)];
  const turned = [c, 0.3 * s, -s, 0, 0, 1, 0.3, 0, s, -0.3 * c, c, 0, 0, 0, -330, 1];
  const toClip = multiply([2.25, 0, 0, 0, 0, -3, 0, 0, 0, 0, -1.1, -1, 0, 0, -110, 0], turned);
  const settings = { toClip, width: 400, height: 300, winding: -1 };
  const kept = keptFaces(mesh, settings);
  for (const bits of [4, 8, 12]) expect(holes(mesh, settings, kept, bits)).toEqual([]);
  expect(kept.length).toBeGreaterThan(5000);
  expect(kept.length).toBeLessThan(mesh.faceCount / 10);
});
