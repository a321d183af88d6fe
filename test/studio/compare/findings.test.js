import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { weld } from '../../../addons/geometry/weld.js';
import { Mesh, visible } from '../../../lib/index.js';
import { toCSV } from '../../../studio/compare/downloads.js';
import { BACKGROUND, FIELD_OF_VIEW, cameraPathOf } from '../../../studio/compare/camera-path.js';
import { difference, isSame } from '../../../studio/compare/pictures.js';
import { scan, sphere } from '../../../studio/compare/scenes.js';
import { crossingsOf, gainsOf, verdictOf } from '../../../studio/compare/verdict.js';

const timings = (medians, changes = {}) =>
  Object.entries(medians).map(([name, median]) => ({
    name,
    median,
    script: median / 2,
    least: median * 0.98,
    most: median * 1.02,
    differing: 0,
    covered: 10_000,
    ...changes[name],
  }));

describe('the verdict', () => {
  const usual = { plain: 100, none: 20, hack: 300, manual: 9, static: 8, builtin: 10, auto: 5 };

  test('names a clear winner, and keeps the three gains apart', () => {
    expect(verdictOf(timings(usual))).toBe('Auto won here, at 5.0 ms a frame: 4.0× as fast as no culling.');
    expect(gainsOf(timings({ ...usual, lit: 50 }))).toEqual({
      shader: 2,
      batching: 2.5,
      culling: 4,
      best: 'auto',
    });
  });

  test('calls overlapping ranges a tie', () => {
    expect(verdictOf(timings(usual, { auto: { most: 8.1 } }))).toMatch(/^Auto and Static tied for first/);
  });

  test('names no sole winner whose range a rival overlaps, and lets no unsteady rival hide a clear win', () => {
    const ranges = {
      none: { least: 19, most: 21 },
      manual: { least: 9.8, most: 10.2 },
      auto: { least: 7, most: 19.5 },
    };
    for (const auto of [9, 15]) {
      expect(verdictOf(timings({ none: 20, manual: 10, auto }, ranges))).toBe(
        'Manual and Auto tied for first here, Manual at 10.0 ms a frame: 2.00× as fast as no culling.',
      );
    }
  });

  test('lets no method win with another picture', () => {
    expect(verdictOf(timings(usual, { auto: { differing: 21 } }))).toMatch(/^Static won/);
  });

  test('says so when culling does not pay, or nothing is drawn', () => {
    expect(verdictOf(timings({ ...usual, none: 5.1 }))).toMatch(/^No way of culling clearly beat/);
    expect(verdictOf(timings(usual).map((result) => ({ ...result, covered: 0 })))).toMatch(/^Nothing won/);
  });
});

describe('crossings', () => {
  const sweep = (...steps) =>
    steps.map((medians, i) => ({ triangles: 10 ** (i + 2), results: timings(medians) }));

  test('lie where the lines of the logarithmic chart meet', () => {
    const [crossing, ...more] = crossingsOf(
      sweep({ builtin: 1, manual: 2 }, { builtin: 16, manual: 8 }, { manual: 30 }),
    );
    expect(more).toEqual([]);
    expect(crossing).toEqual({
      ahead: 'manual',
      behind: 'builtin',
      triangles: expect.closeTo(10 ** 2.5),
      ms: expect.closeTo(4),
    });
  });

  test('are not made by a method that drew nothing, or another picture', () => {
    for (const wrong of [{ covered: 0 }, { differing: 5000 }]) {
      const [first] = sweep({ builtin: 1, manual: 2 });
      const second = { triangles: 1000, results: timings({ builtin: 16, manual: 8 }, { manual: wrong }) };
      expect(crossingsOf([first, second])).toEqual([]);
    }
  });

  test('are not made of noise', () => {
    expect(crossingsOf(sweep({ builtin: 1, manual: 1.02 }, { builtin: 5.1, manual: 5 }))).toEqual([]);
  });
});

test('the pixel check counts against what is drawn, and passes no empty picture', () => {
  const picture = (...pixels) => ({ data: pixels.flatMap((rgb) => [...rgb, 255]) });
  const a = picture(BACKGROUND, [9, 9, 99], [9, 9, 99], BACKGROUND);
  const b = picture(BACKGROUND, [9, 9, 101], [9, 9, 102], [200, 0, 0]);
  expect(difference(a, b)).toEqual({ differing: 2, covered: 3 });
  expect(isSame(difference(picture(BACKGROUND), picture(BACKGROUND)))).toBe(false);
});

test("a file's name stays one cell of text in the CSV", () => {
  const main = { scene: '=1+1,"a".obj', triangles: 1, results: timings({ auto: 1 }) };
  expect(toCSV({ main, sweep: [] }).split('\r\n')[1]).toMatch(/^main,"'=1\+1,""a""\.obj",1,auto,/);
});

describe('generated solids', () => {
  test('are closed and consistently wound, at any size and seed', () => {
    fc.assert(
      fc.property(fc.integer({ min: 12, max: 3000 }), fc.nat(), (triangles, seed) => {
        const { positions, indices } = scan(triangles, seed);
        const { pointOf } = weld(positions);
        const edge = (from, to) => `${pointOf[indices[from]]} ${pointOf[indices[to]]}`;
        const next = (corner) => corner + (corner % 3 === 2 ? -2 : 1);
        const edges = Array.from(indices, (_, corner) => edge(corner, next(corner)));
        expect(new Set(edges).size).toBe(edges.length);
        expect(Array.from(indices, (_, corner) => edge(next(corner), corner)).sort()).toEqual(edges.sort());
      }),
      { numRuns: 15 },
    );
  });

  test('face outward, and have about the triangles asked for', () => {
    const mesh = sphere(10_000);
    expect(mesh.faceCount / 10_000).toBeCloseTo(1, 1);
    for (let face = 0; face < mesh.faceCount; face++)
      expect(visible({ x: 0, y: 0, z: 0 }, mesh.face(face))).toBe(false);
  });
});

describe('the camera path', () => {
  const canvas = { width: 4, height: 3, antialias: false };

  test('orbits with the whole model in view, and moves only the light when still', () => {
    const mesh = sphere(1000);
    const [orbit, still] = ['orbit', 'still'].map((camera) => cameraPathOf(mesh, { ...canvas, camera }));
    expect(orbit.shot(9).eye).not.toEqual(orbit.shot(0).eye);
    expect(Math.hypot(...orbit.shot(9).eye) * Math.sin(FIELD_OF_VIEW / 2)).toBeGreaterThan(99.9);
    expect(still.shot(9).eye).toEqual(still.shot(0).eye);
    expect(still.shot(9).light).not.toEqual(still.shot(0).light);
  });

  test('keeps an inside camera clear of walls', () => {
    const wallAt = (x) => [x, -50, -100, x, 50, -100, x, 50, 100];
    const positions = [-100, -20, 0, 60, 100].flatMap((x) => wallAt(x));
    const walls = new Mesh({ positions, indices: Array.from({ length: 15 }, (_, i) => i) });
    const path = cameraPathOf(walls, { ...canvas, camera: 'inside' });
    for (let frame = 0; frame < 630; frame += 10)
      expect(Math.abs(path.shot(frame).eye[0] - 30)).toBeLessThan(20);
  });
});
