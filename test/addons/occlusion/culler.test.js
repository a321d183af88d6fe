import fc from 'fast-check';
import { expect, test } from 'vitest';
import { signedArea } from '../../../lib/index.js';
import { camera, depthAt, face, meshOf, project } from '../../support/arbitraries.js';
import { keptFaces } from './rasterise.js';

const SIZE = 24;

const unhidden = (faces, settings) =>
  keptFaces(meshOf(faces), { width: SIZE, height: SIZE, subpixels: 256, ...settings });

/** Wide enough for a point whose barycentric weights are all above −0.02. */
function looseBox(corners) {
  const [[left, right], [top, bottom]] = ['x', 'y'].map((axis) => {
    const values = corners.map((corner) => corner[axis]);
    const [least, most] = [Math.min(...values), Math.max(...values)];
    return [least - (most - least) / 20, most + (most - least) / 20];
  });
  return { left, right, top, bottom };
}

test('every face that a ray through a sample meets first is kept, and most others are not', () => {
  const samples = fc.constantFrom([0, 0], [0.25, 0.25, -0.25, -0.25]);
  let kept = 0;
  let drawn = 0;
  fc.assert(
    fc.property(
      camera,
      fc.array(face, { minLength: 100, maxLength: 300 }),
      fc.constantFrom(1, -1, 0),
      samples,
      ({ toClip }, faces, winding, samples) => {
        const seen = unhidden(faces, { toClip, winding, samples });
        const onScreen = faces
          .map((corners, number) => ({ number, corners: corners.map((corner) => project(toClip, corner)) }))
          .filter(({ corners }) => signedArea(...corners) * winding >= 0)
          .map((each) => ({ ...each, ...looseBox(each.corners) }));
        const missed = [];
        for (let i = 0; i < (SIZE * SIZE * samples.length) / 2; i++) {
          const sample = 2 * Math.floor(i / SIZE / SIZE);
          const x = (((i % SIZE) + 0.5 + samples[sample]) / SIZE) * 2 - 1;
          const y = (((Math.floor(i / SIZE) % SIZE) + 0.5 + samples[sample + 1]) / SIZE) * 2 - 1;
          // A face that only grazes the sample may or may not hide what is behind it.
          let [first, nearest] = [undefined, Infinity];
          for (const each of onScreen) {
            if (x < each.left || x > each.right || y < each.top || y > each.bottom) continue;
            const depth = depthAt(each.corners, x, y, -0.02);
            if (depth < nearest) [first, nearest] = [each, depth];
          }
          if (first && depthAt(first.corners, x, y) !== undefined && !seen.includes(first.number))
            missed.push(first.number);
        }
        expect(missed).toEqual([]);
        kept += seen.length;
        drawn += onScreen.length;
      },
    ),
    { numRuns: 40 },
  );
  expect(kept / drawn).toBeLessThan(0.7);
});

test('a translucent face can be hidden, but hides nothing', () => {
  const toClip = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
  const sheet = (z) => [
    { x: -9, y: -9, z },
    { x: 9, y: -9, z },
    { x: 0, y: 9, z },
  ];
  const faces = [sheet(0), sheet(0.5), sheet(-0.5)];
  expect(unhidden(faces, { toClip, winding: 1 })).toEqual([2]);
  expect(unhidden(faces, { toClip, winding: 1, opaqueFaces: 1 })).toEqual([0, 2]);
  expect(unhidden(faces, { toClip, winding: -1 })).toEqual([]);
});
