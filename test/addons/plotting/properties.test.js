import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { traceDraws } from '../../../addons/plotting/tracing/trace.js';
import { Mesh } from '../../../lib/mesh/mesh.js';
import { Vector3f } from '../../../lib/hack/vector.js';
import { visibleAlong } from '../../../lib/hack/visible.js';
import { readMeshFile } from '../../../cli/index.js';
import { hasSharedData, sharedData } from '../../support/shared-data.js';
import { isHidden, toCanvas, worldFaces } from './oracle.js';
import * as scenes from './scenes.js';

const { cameraAt, compose, cube, distance, distanceTo, drawOf, identity, inkOf, STROKES_ONLY } = scenes;
const { rotation, scaling, segmentsOf, sphere, torus, translation } = scenes;
const SIZE = 400;

/** Evenly spread, where fast-check's own numbers would crowd at the ends of the range. */
const between = (least, most) => fc.noBias(fc.nat(1e6)).map((n) => least + ((most - least) * n) / 1e6);
const points = (count) => fc.array(between(-260, 260), { minLength: count * 3, maxLength: count * 3 });
const eyes = fc.tuple(between(-400, 400), between(-400, 400), between(120, 500));
const turns = fc.tuple(between(0, 7), between(0, 7)).map(([x, y]) => compose(rotation(0, x), rotation(1, y)));

test('a point of a line is drawn exactly when no face lies between it and the eye', () => {
  const counts = { drawn: 0, hidden: 0 };
  const property = (corners, ends, eye, ortho, keptSide) => {
    // These planes and the frame all cut through the scene.
    const camera = cameraAt(eye, { ortho, near: 150, far: 700 });
    const mesh = new Mesh({ positions: corners, indices: [...Array(corners.length / 3).keys()] });
    const line = { positions: Float32Array.from(ends) };
    const draws = [drawOf(mesh, identity, camera, { keptSide }), drawOf(line, identity, camera)];
    const ink = segmentsOf(traceDraws(draws, SIZE, SIZE, STROKES_ONLY).paths);

    const from = new Vector3f(...eye);
    const toEye = (point) => (ortho ? from : from.sub(point));
    const faces = worldFaces(draws[0]).filter(
      (face) => keptSide !== (visibleAlong(toEye(face[0]), face) ? -1 : 1),
    );
    const [a, b] = [0, 3].map((at) => new Vector3f(...line.positions.subarray(at, at + 3)));
    const samples = Array.from({ length: 401 }, (_, i) => {
      const point = a.add(b.sub(a).mult(i / 400));
      const at = toCanvas(camera, SIZE, point);
      return { at, shows: !!at && !isHidden(faces, camera, point, toEye(point)) };
    });
    samples.forEach(({ at, shows }, i) => {
      // A sample right beside a cut could fall either way.
      const isBesideCut = (other) => other.shows !== shows && (!other.at || distance(other.at, at) < 0.15);
      if (!at || samples.slice(Math.max(i - 9, 0), i + 10).some(isBesideCut)) return;
      const gap = distanceTo(ink, at);
      if (shows) expect(gap).toBeLessThan(1e-3);
      else expect(gap).toBeGreaterThan(1e-6);
      counts[shows ? 'drawn' : 'hidden']++;
    });
    // Nor is there ink beyond the planes of the view, where the samples have no place.
    const seen = samples.flatMap(({ at, shows }, i) =>
      shows && samples[i + 1]?.shows ? [[at, samples[i + 1].at]] : [],
    );
    const step = Math.max(1, ...seen.map(([p, q]) => distance(p, q)));
    expect(inkOf(ink)).toBeLessThan(inkOf(seen) + 2 * step * (ink.length + 1));
  };
  const sides = fc.constantFrom(0, 1, -1);
  fc.assert(fc.property(points(36), points(2), eyes, fc.boolean(), sides, property), { numRuns: 300 });
  expect(Math.min(counts.drawn, counts.hidden)).toBeGreaterThan(10_000);
});

test('no stretch is drawn twice where boxes touch and overlap', () => {
  const cell = fc.integer({ min: -2, max: 2 });
  const boxes = fc.array(fc.tuple(cell, cell, cell, fc.constantFrom(1, 2, 3)), {
    minLength: 2,
    maxLength: 12,
  });
  const views = fc.oneof(eyes, fc.constantFrom([300, -300, 300], [0, 0, 500], [400, 0, 400]));
  const property = (places, eye, ortho) => {
    const camera = cameraAt(
      eye.map((x) => x * 3),
      { ortho },
    );
    const draws = places.map(([x, y, z, side]) =>
      drawOf(cube, compose(scaling(23.7), translation(x, y, z), scaling(side * 2)), camera),
    );
    const ink = segmentsOf(traceDraws(draws, SIZE, SIZE, { minLength: 0 }).paths);
    expect(ink.length).toBeGreaterThan(3);
    ink.forEach(([a, b], i) => {
      if (distance(a, b) < 3) return;
      const inner = [0.3, 0.5, 0.7].map((t) => [a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t]);
      for (const other of ink.toSpliced(i, 1)) {
        expect(inner.filter((point) => distanceTo([other], point) < 0.01).length).toBeLessThan(2);
      }
    });
  };
  fc.assert(fc.property(boxes, views, fc.boolean(), property), { numRuns: 60 });
});

test('flipped faces and mirrored models give the same lines', () => {
  const mesh = torus(12, 8);
  const property = (turn, flipped) => {
    const camera = cameraAt([100, -200, 500]);
    const trace = (shape, model) =>
      traceDraws([drawOf(shape, model, camera)], SIZE, SIZE, { hatch: true }).paths;
    const expected = inkOf(trace(mesh, compose(turn, scaling(100))));
    const mirrored = mesh.with({ positions: mesh.positions.map((x, i) => (i % 3 ? x : -x)) });
    expect(inkOf(trace(mesh.flip(flipped), compose(turn, scaling(100)))) / expected).toBeCloseTo(1, 2);
    expect(inkOf(trace(mirrored, compose(turn, scaling(-100, 100, 100)))) / expected).toBeCloseTo(1, 2);
  };
  fc.assert(fc.property(turns, fc.uniqueArray(fc.nat(mesh.faceCount - 1), { minLength: 30 }), property), {
    numRuns: 15,
  });
});

describe('the silhouette has no gap', () => {
  /** Pours water around the drawing, on a grid of half pixels. It must not reach the middle of any face. */
  function expectWatertight(mesh, scale, numRuns) {
    const side = SIZE * 2;
    const property = (turn, ortho) => {
      const camera = cameraAt([0, 0, 900], { ortho });
      const draw = drawOf(mesh, compose(turn, scaling(scale)), camera);
      const cell = ([x, y]) => Math.floor(y * 2) * side + Math.floor(x * 2);
      const grid = new Uint8Array(side * side);
      for (const [a, b] of segmentsOf(traceDraws([draw], SIZE, SIZE).paths)) {
        for (let t = 0, step = 0.2 / distance(a, b); t < 1 + step; t += step) {
          const at = cell(a.map((x, k) => x + (b[k] - x) * Math.min(t, 1)));
          for (const row of [-side, 0, side]) grid.fill(1, at + row - 1, at + row + 2);
        }
      }
      for (const wet = [0]; wet.length > 0;) {
        const at = wet.pop();
        if (grid[at] !== 0) continue;
        grid[at] = 2;
        wet.push(at - 1, at + 1, at - side, at + side);
      }
      const isWet = (_, face) => {
        const [a, b, c] = mesh.face(face * stride);
        return (
          grid[
            cell(
              toCanvas(
                draw.view.toClip,
                SIZE,
                a
                  .add(b)
                  .add(c)
                  .mult(1 / 3),
              ),
            )
          ] === 2
        );
      };
      const stride = Math.ceil(mesh.faceCount / 500);
      expect(Array.from({ length: mesh.faceCount / stride }).filter(isWet).length).toBe(0);
    };
    const square = fc.constantFrom(identity, rotation(0, Math.PI / 2), rotation(1, Math.PI / 24));
    fc.assert(fc.property(fc.oneof({ arbitrary: turns, weight: 5 }, square), fc.boolean(), property), {
      numRuns,
      endOnFailure: true,
    });
  }

  test('on a sphere', () => expectWatertight(sphere(), 150, 20));
  test('on a fine torus', () => expectWatertight(torus(120, 60), 110, 20));
  test.skipIf(!hasSharedData).each([
    ['spot', 130, 25],
    ['teapot', 40, 25],
    ['stanford-bunny', 900, 8],
  ])('on %s', async (name, scale, runs) => {
    expectWatertight(await readMeshFile(join(sharedData, `meshes/${name}.obj`)), scale, runs);
  });
});
