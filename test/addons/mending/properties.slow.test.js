// Mending never makes a model worse.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { orient } from '../../../addons/mending/orient.js';
import { Mesh } from '../../../lib/mesh/mesh.js';
import { hasSharedData, sharedData } from '../../support/shared-data.js';
import {
  agreement,
  backShare,
  certifiedParts,
  disagreeingEdges,
  mean,
  readShared,
  scramble,
  strays,
} from './measures.js';
import { camerasAround, randomNumbers } from './rays.js';
import { hollows, others, rooms, sheets, solids } from './scenes.js';
import { moebius, placed, range, soup, surface } from './shapes.js';

const placement = fc.record({
  yaw: fc.integer({ min: 0, max: 62 }).map((tenths) => tenths / 10),
  pitch: fc.integer({ min: 0, max: 31 }).map((tenths) => tenths / 10),
  scale: fc.constantFrom(1e-4, 1, 3e4),
});
const holds = (numRuns, ...args) => fc.assert(fc.property(...args), { numRuns, endOnFailure: true });

test.each(Object.entries(solids))(
  '%s is mended wherever it stands and however it is scrambled, and then left alone',
  (_, solid) => {
    holds(8, placement, fc.nat(), (place, seed) => {
      const original = placed(solid, place);
      const { mesh, undecided } = orient(scramble(original, seed));
      expect(mesh.indices).toEqual(original.indices);
      expect(undecided).toHaveLength(0);
      expect(orient(mesh).flipped).toHaveLength(0);
    });
  },
);

test.each(Object.entries({ ...solids, ...hollows, ...rooms, ...sheets, ...others }))(
  '%s comes back as it was, with up to a tenth of each piece reversed',
  (name, scene) => {
    expect([...orient(scene).flipped]).toEqual([]);
    holds(4, placement, fc.constantFrom(0.1, 0.03), fc.nat(), fc.boolean(), (place, share, seed, isSoup) => {
      const original = placed(isSoup ? soup(scene) : scene, place);
      const wrong = strays(original, share, seed);
      const { flipped, ambiguous, undecided, mesh } = orient(original.flip(wrong));
      // Next to its seam, a Möbius strip has more than one way to be right.
      if (name.includes('Möbius')) expect(agreement(original, mesh)).toBeGreaterThan(0.97);
      else expect([...flipped]).toEqual(wrong);
      // A wide room without a ceiling is seen from both sides, and so may count as a sheet.
      if (undecided.length === 0) expect(ambiguous.length > 0).toBe(name in rooms);
    });
  },
);

test.each(Object.entries(rooms))('%s is right as seen from inside', (_, room) => {
  const wrong = strays(room, 0.1);
  const { flipped, ambiguous } = orient(room.flip(wrong), { seenFrom: 'inside' });
  expect([[...flipped], [...ambiguous]]).toEqual([wrong, []]);
});

/** A closed surface that passes through itself, so that the backs of one half show. */
const figureEight = surface(12, 16, (u, v) => {
  const [around, across] = [2 * Math.PI * (u % 1), 2 * Math.PI * (v % 1)];
  const reach = 2 + Math.sin(across);
  return [reach * Math.cos(around), reach * Math.sin(around), 0.5 * Math.sin(2 * across)];
});

test('however much is reversed, no edge comes to disagree and no closed surface shows more backs', () => {
  const closed = [...Object.values(hollows), figureEight, solids['a torus'], solids['touching boxes']];
  const open = [...Object.values({ ...rooms, ...sheets, ...others }), moebius(20, 1)];
  holds(
    80,
    fc.constantFrom(...closed, ...open),
    fc.integer({ min: 0, max: 10 }),
    fc.nat(),
    (scene, tenths, seed) => {
      const random = randomNumbers(seed);
      const given = scene.flip(range(0, scene.faceCount).filter(() => random() < tenths / 10));
      const { mesh, ambiguous } = orient(given);
      expect(disagreeingEdges(mesh)).toBeLessThanOrEqual(disagreeingEdges(given));
      if (!closed.includes(scene) || ambiguous.length > 0) return;
      const cameras = camerasAround(scene, 24);
      // Where both sides show, these few cameras differ from the mean over all by a few parts in a hundred.
      const noise = scene === figureEight ? 0.05 : 0;
      expect(backShare(mesh, cameras, 40).any).toBeLessThanOrEqual(backShare(given, cameras, 40).any + noise);
    },
  );
});

test('on a heap of random triangles, no edge comes to disagree and a second run changes nothing', () => {
  const corner = fc.tuple(fc.nat(2), fc.nat(2), fc.nat(2));
  holds(
    40,
    fc.array(fc.tuple(corner, corner, corner), { minLength: 10, maxLength: 60, size: 'max' }),
    (faces) => {
      const heap = new Mesh({ positions: faces.flat(2), indices: range(0, faces.length * 3) });
      const first = orient(heap);
      const second = orient(first.mesh);
      expect(disagreeingEdges(first.mesh)).toBeLessThanOrEqual(disagreeingEdges(heap));
      expect(second.flipped).toHaveLength(0);
      expect(second.undecided).toEqual(first.undecided);
    },
  );
});

describe.skipIf(!hasSharedData)('real models', () => {
  test.each(hasSharedData ? readdirSync(join(sharedData, 'meshes')) : [])('%s', async (file) => {
    const original = (await readShared(`meshes/${file}`)).with({ normals: undefined });
    const { mesh: right, flipped } = orient(original);
    // The spider has four faces that do disagree with their neighbours.
    expect(flipped).toHaveLength(file.startsWith('Spider') ? 4 : 0);
    expect(disagreeingEdges(right)).toBeLessThanOrEqual(disagreeingEdges(original));
    const wrong = strays(right, 0.1);
    expect([...orient(original.with({ indices: right.indices }).flip(wrong)).flipped]).toEqual(wrong);
  });

  test('a brick model that is wholly reversed is turned, and not taken for a room', async () => {
    const car = await readShared('ldraw/models/car.ldr');
    const { mesh, ambiguous } = orient(car.flip());
    expect([ambiguous.length, agreement(car, mesh) > 0.99]).toEqual([0, true]);
  });

  test('LDraw parts come back as their authors wound them, from a few strays or from chaos', async () => {
    const [backs, agreed] = [[], []];
    const tyre = 'ldraw/parts/4624c04.dat';
    for (const path of [...certifiedParts().filter((_, i) => i % 4 === 0), tyre]) {
      const part = await readShared(path);
      const { mesh } = orient(scramble(part, 7));
      const cameras = camerasAround(part, 4);
      backs.push(backShare(mesh, cameras).any - backShare(part, cameras).any);
      agreed.push(agreement(part, mesh));
      const mended = orient(part.flip(strays(part, 0.1))).mesh;
      expect(agreement(part, mended), path).toBeGreaterThan(0.9999);
      expect(disagreeingEdges(mended), path).toBeLessThanOrEqual(disagreeingEdges(part));
    }
    expect(backs.length).toBeGreaterThan(30);
    expect(Math.max(...backs)).toBeLessThan(1e-4);
    expect(mean(agreed)).toBeGreaterThan(0.999);
  });
});
