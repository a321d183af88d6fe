import fc from 'fast-check';
import { expect, test } from 'vitest';
import { buildFaceTree } from '../../../addons/occlusion/face-tree.js';
import { faceBits, Sieve, takeFaces } from '../../../addons/occlusion/occlusion.js';
import { finish } from '../../../addons/geometry/steps.js';
import { signedArea } from '../../../lib/index.js';
import { camera, depthAt, face, meshOf, project } from '../../support/arbitraries.js';

const SIZE = 24;
const sieve = new Sieve();

function sieved(faces, sight) {
  const bits = faceBits(faces.length);
  const full = {
    width: SIZE,
    height: SIZE,
    opaqueFaces: faces.length,
    samples: [0, 0],
    subpixels: 256,
    depthBits: 24,
  };
  finish(sieve.mark(finish(buildFaceTree(meshOf(faces))), { ...full, ...sight }, bits));
  const out = new Uint32Array(faces.length);
  return [...out.subarray(0, takeFaces(bits, out))];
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
        const seen = sieved(faces, { toClip, winding, samples });
        const onScreen = faces
          .map((corners, number) => ({ number, corners: corners.map((corner) => project(toClip, corner)) }))
          .filter(({ corners }) => signedArea(...corners) * winding >= 0);
        const missed = [];
        for (let i = 0; i < (SIZE * SIZE * samples.length) / 2; i++) {
          const sample = 2 * Math.floor(i / SIZE / SIZE);
          const x = (((i % SIZE) + 0.5 + samples[sample]) / SIZE) * 2 - 1;
          const y = (((Math.floor(i / SIZE) % SIZE) + 0.5 + samples[sample + 1]) / SIZE) * 2 - 1;
          // A face that only grazes the sample may or may not hide what is behind it.
          const [first] = onScreen
            .map(({ number, corners }) => ({
              number,
              depth: depthAt(corners, x, y, -0.02),
              sure: depthAt(corners, x, y),
            }))
            .filter(({ depth }) => depth !== undefined)
            .sort((a, b) => a.depth - b.depth);
          if (first?.sure !== undefined && !seen.includes(first.number)) missed.push(first.number);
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
  expect(sieved(faces, { toClip, winding: 1 })).toEqual([2]);
  expect(sieved(faces, { toClip, winding: 1, opaqueFaces: 1 })).toEqual([0, 2]);
  expect(sieved(faces, { toClip, winding: -1 })).toEqual([]);
});
