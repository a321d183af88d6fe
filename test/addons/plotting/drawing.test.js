import { describe, expect, test } from 'vitest';
import { traceDraws } from '../../../addons/plotting/tracing/trace.js';
import { Mesh } from '../../../lib/mesh/mesh.js';
import * as scenes from './scenes.js';

const { cameraAt, compose, cube, distance, distanceTo, drawOf, identity, inkOf, rotation, scaling } = scenes;
const { segmentsOf, sphere, square, STROKES_ONLY, surface, torus, translation, wireframe } = scenes;

const corner = cameraAt([500, -400, 700]);
const isometric = cameraAt([500, -500, 500], { ortho: true });
/** A unit is a pixel, and the origin is at (200, 200). */
const front = cameraAt([0, 0, 500], { ortho: true });
const RED = [1, 0, 0, 1];

const trace = (draws, options) => traceDraws(draws, 400, 400, options);
const edges = (draws, options) => segmentsOf(trace(draws, options).paths);
const box = (camera, side, at = [0, 0, 0], more) =>
  drawOf(cube, compose(translation(...at), scaling(side)), camera, more);
const card = (side, at, more) => drawOf(square, compose(translation(...at), scaling(side)), front, more);
const line = (ends, more, camera = front) =>
  drawOf({ positions: Float32Array.from(ends) }, identity, camera, more);
const rounded = (paths) => paths.map((path) => path.map((point) => point.map((x) => +x.toFixed(3) + 0)));

describe('solids', () => {
  test.each([
    ['in perspective', corner],
    ['isometric, where its hidden edges lie behind the diagonals', isometric],
  ])('a cube from a corner has nine edges in two paths, %s', (_, camera) => {
    for (const keptSide of [0, 1]) {
      const { paths } = trace([box(camera, 150, undefined, { keptSide })], { minLength: 0 });
      expect([segmentsOf(paths).length, paths.length]).toEqual([9, 2]);
    }
  });

  test('a cube from the front is one square', () => {
    const { paths } = trace([box(front, 100)]);
    expect(paths.map((path) => path.length)).toEqual([5]);
    expect(inkOf(paths)).toBeCloseTo(400, 3);
  });

  test('a box inside another gives nothing, whichever is drawn first', () => {
    const draws = [box(corner, 150), box(corner, 149.5)];
    const alone = rounded(trace([draws[0]]).paths);
    expect(rounded(trace(draws).paths)).toEqual(alone);
    expect(rounded(trace(draws.toReversed()).paths)).toEqual(alone);
  });

  test('a shape drawn twice is traced once', () => {
    const ball = drawOf(sphere(), scaling(100), corner);
    expect(inkOf(trace([ball, ball]).paths)).toBeCloseTo(inkOf(trace([ball]).paths), 3);
  });

  test('culled faces hide nothing and have no outline', () => {
    const room = box(corner, 150, undefined, { keptSide: -1 });
    expect(edges([room]).length).toBe(9);
    expect(inkOf(trace([room, box(corner, 10)]).paths)).toBeCloseTo(
      inkOf(trace([room]).paths) + inkOf(trace([box(corner, 10)]).paths),
    );
    expect(edges([card(100, [0, 0, 0], { keptSide: -1 })])).toEqual([]);
  });

  test('a two-sided face is never culled', () => {
    const mesh = square.with({ twoSided: [1, 1] });
    expect(edges([drawOf(mesh, scaling(100), front, { keptSide: -1 })]).length).toBe(4);
  });

  test('glass is outlined and hides nothing; a clear fill is not there at all', () => {
    expect(edges([box(corner, 150, undefined, { fillColor: [1, 1, 1, 0.5] })]).length).toBe(12);
    expect(edges([box(corner, 150, undefined, { fillColor: [1, 1, 1, 0] })])).toEqual([]);
  });

  test('a sphere is one closed path, with no line at its seam or poles', () => {
    const { paths } = trace([drawOf(sphere(), scaling(100), cameraAt([10, -300, 500], { ortho: true }))]);
    expect(paths.length).toBe(1);
    expect(distance(paths[0][0], paths[0].at(-1))).toBeLessThan(0.1);
    expect(inkOf(paths) / (200 * Math.PI)).toBeCloseTo(1, 1);
  });

  test('a silhouette survives a face that is all but edge-on', () => {
    const camera = cameraAt([500, -400, 800], { size: 650 });
    const draw = drawOf(torus(200, 100), compose(translation(0, 130, 0), scaling(150)), camera);
    expect(distanceTo(segmentsOf(traceDraws([draw], 650, 650).paths), [348, 452.72])).toBeLessThan(0.1);
  });

  test('a sheet that is given with both windings has only its border', () => {
    const sheet = surface(3, 3, (u, v) => [u - 0.5, v - 0.5, 0]);
    const both = new Mesh({
      positions: sheet.positions,
      indices: [...sheet.indices, ...sheet.flip().indices],
    });
    expect(inkOf(trace([drawOf(both, scaling(100), front)]).paths)).toBeCloseTo(400, 3);
  });

  test('creases are measured in the world, after a stretch', () => {
    const roof = surface(2, 1, (u, v) => [u - 0.5, v - 0.5, u === 0.5 ? 0.1 : 0]);
    const hasRidge = (depth, options) =>
      distanceTo(edges([drawOf(roof, scaling(100, 100, depth), front)], options), [200, 200]) < 0.01;
    expect([
      hasRidge(100),
      hasRidge(300),
      hasRidge(100, { creases: 20 }),
      hasRidge(300, { creases: false }),
    ]).toEqual([false, true, true, false]);
  });

  test.each([
    ['across its faces', 37],
    ['along a ring of its edges', 0],
  ])('a plane cuts a sphere in a circle, %s', (_, z) => {
    const ball = drawOf(sphere(48, 32), compose(rotation(0, Math.PI / 2), scaling(100)), front);
    const options = { silhouettes: false, borders: false };
    const { paths } = trace([ball, card(300, [0, 0, z])], options);
    expect(paths.length).toBe(1);
    expect(inkOf(paths) / (2 * Math.PI * Math.sqrt(100 ** 2 - z ** 2))).toBeCloseTo(1, 2);
    expect(edges([ball, card(300, [0, 0, z])], { ...options, intersections: false })).toEqual([]);
  });

  test('an LDraw mesh is drawn by its own lines, and a conditional line only as an outline', () => {
    const mesh = square.with({
      lines: { positions: Float32Array.of(-50, 0, 1, 50, 0, 1) },
      conditionalLines: {
        positions: Float32Array.from(
          [
            [60, -20, 0, 60, 20, 0, 50, 0, 9, 50, 0, -9],
            [80, -20, 0, 80, 20, 0, 70, 0, -9, 90, 0, -9],
          ].flat(),
        ),
      },
    });
    const ink = edges([drawOf(mesh, identity, front)]);
    expect(
      [
        [200, 200],
        [260, 200],
        [280, 200],
      ].map((point) => distanceTo(ink, point) < 0.01),
    ).toEqual([true, true, false]);
    expect(ink.length).toBe(2);
  });
});

describe('lines', () => {
  test('are cut where a face ends and where they pass through it', () => {
    const ends = (draws) =>
      rounded(trace(draws, STROKES_ONLY).paths)
        .flat()
        .map(([x]) => x)
        .sort((a, b) => a - b);
    expect(ends([card(100.5, [0, 0, 0]), line([-150, 7, -9, 150, 7, -9])])).toEqual([
      50, 149.75, 250.25, 350,
    ]);
    expect(ends([card(100, [0, 0, 0]), line([-40, 7, -10, 40, 7, 30])])).toEqual([180, 240]);
  });

  test('show where they lie on a tilted face, whichever is drawn first', () => {
    const model = compose(translation(13, 7, -31), rotation(0, 1.1), rotation(1, 0.3), scaling(170));
    const sheet = surface(9, 9, (u, v) => [u - 0.5, v - 0.5, 0]);
    const grid = drawOf(wireframe(sheet), model, corner);
    const ink = inkOf(trace([grid, drawOf(sheet, model, corner)], STROKES_ONLY).paths);
    expect(ink).toBeCloseTo(inkOf(trace([grid]).paths), 3);
  });

  test('in a flat drawing, are covered by later shapes only', () => {
    const draws = [line([-150, 7, 0, 150, 7, 0]), card(100, [0, 0, 0])];
    expect(inkOf(trace(draws, STROKES_ONLY).paths)).toBeCloseTo(200, 2);
    expect(inkOf(trace(draws.toReversed(), STROKES_ONLY).paths)).toBeCloseTo(300, 2);
  });

  test('are clipped at the frame and the near plane, also from behind the eye', () => {
    expect(rounded(trace([line([-900, 0, 0, 900, 0, 0])]).paths)).toEqual([
      [
        [0, 200],
        [400, 200],
      ],
    ]);
    const camera = cameraAt([0, 0, 500], { near: 100 });
    expect(rounded(trace([line([10, 0, 0, 10, 0, 900], {}, camera)]).paths)).toEqual([
      [
        [210, 200],
        [250, 200],
      ],
    ]);
  });

  test('that overlap are drawn once, by the later pen', () => {
    const { layers } = trace([
      line([-100, 0, 0, 50, 0, 0]),
      line([100, 0, 0, 0, 0, 0], { strokeColor: RED }),
    ]);
    expect(layers.map(({ color, paths }) => [color, Math.round(inkOf(paths))])).toEqual([
      ['#ff0000', 100],
      ['#000000', 100],
    ]);
  });

  test('stay however short, and a point is a dot unless it is hidden', () => {
    const draws = [card(50, [0, 0, 0]), line([0, 0, -5, 0, 0, -5, 9, 0, 5, 9, 0, 5, 90, 0, 0, 90.5, 0, 0])];
    expect(rounded(trace(draws, STROKES_ONLY).paths)).toEqual([
      [
        [209, 200],
        [209, 200],
      ],
      [
        [290, 200],
        [290.5, 200],
      ],
    ]);
  });

  test('and faces with coordinates that are not numbers are skipped', () => {
    const broken = new Mesh({ positions: [0, 0, 0, NaN, 1, 0, 1, Infinity, 0], indices: [0, 1, 2] });
    const draws = [drawOf(broken, identity, corner), line([NaN, 0, 0, 1, 1, 1]), box(corner, 150)];
    expect(edges(draws).length).toBe(9);
    expect(trace([]).paths).toEqual([]);
  });
});

describe('hatching', () => {
  const only = { ...STROKES_ONLY, hatch: { spacing: 5 } };
  const litAt = (degrees) => {
    const angle = (degrees * Math.PI) / 180;
    return { lightDirections: [Math.sin(angle), 0, -Math.cos(angle)] };
  };
  /** Lines of ink to a spacing: a ruling with spacing s lays area / s of ink. */
  const rulings = (draws) => +(inkOf(trace(draws, only).paths) / (200 ** 2 / 5)).toFixed(1);

  test('adds a ruling for each step toward the dark', () => {
    expect([0, 45, 60, 70, 120].map((angle) => rulings([card(200, [0, 0, 0], litAt(angle))]))).toEqual([
      0, 1, 2, 3, 4,
    ]);
  });

  test('weighs lights by their colours, and lights a back as a front', () => {
    const lights = { lightDirections: [1, 0, 0, 0, 0, -1], lightColors: [1, 1, 1, 0.5, 0.5, 0.5] };
    expect(rulings([card(200, [0, 0, 0], lights)])).toBe(2);
    expect(rulings([card(200, [0, 0, 0], { ...lights, ambientColors: [1, 1, 1] })])).toBe(1);
    expect(rulings([drawOf(square.flip(), scaling(200), front, lights)])).toBe(2);
  });

  test('runs unbroken over a mesh, at the angle asked for', () => {
    const sheet = surface(17, 13, (u, v) => [u - 0.5, v - 0.5, 0]);
    const { paths } = trace([drawOf(sheet, scaling(200), front, litAt(45))], {
      ...only,
      hatch: { spacing: 5, angle: 0 },
    });
    expect(paths.length).toBe(40);
    for (const [[x0, y0], [x1, y1]] of paths)
      expect([Math.abs(x1 - x0), y1 - y0]).toEqual([expect.closeTo(200, 0), expect.closeTo(0)]);
  });

  test('gives way to a later face in the same plane', () => {
    const [dark, light] = [card(200, [0, 0, 0], litAt(120)), card(100, [0, 0, 0], litAt(0))];
    expect([rulings([dark, light]), rulings([light, dark])]).toEqual([3, 4]);
  });

  test('leaves the spot under a point light blank', () => {
    const sheet = surface(20, 20, (u, v) => [u - 0.5, v - 0.5, 0]);
    const ink = edges([drawOf(sheet, scaling(300), front, { lightPositions: [50, 0, 40] })], only);
    // The cosine is 0.8 at 30 pixels from the foot of a light that is 40 high.
    expect(distanceTo(ink, [250, 200])).toBeCloseTo(30, -0.5);
  });

  test("takes its own pen, or each fill's", () => {
    const draws = [card(100, [0, 0, 0], { ...litAt(60), fillColor: RED })];
    const pens = (options) => trace(draws, options).layers.map(({ color }) => color);
    expect(pens({ hatch: { pen: 'fill' } })).toEqual(['#ff0000', '#000000']);
    expect(pens({ hatch: true, pen: 0x0000ff })).toEqual(['#0000ff']);
  });
});

describe('for the plotter', () => {
  test('shuffled segments of a curve join into one path', () => {
    const at = (i) => [(20 + i / 4) * Math.cos(i / 9), (20 + i / 4) * Math.sin(i / 9), 0];
    const order = Array.from({ length: 500 }, (_, i) => (i * 211) % 500);
    const { paths } = trace([
      line(order.flatMap((i) => (i % 3 ? [...at(i), ...at(i + 1)] : [...at(i + 1), ...at(i)]))),
    ]);
    expect(paths.map((path) => path.length)).toEqual([501]);
  });

  test('the pen goes to and fro between shuffled parallel lines', () => {
    const rows = Array.from({ length: 100 }, (_, i) => ((i * 37) % 100) * 3 - 150);
    const { paths } = trace([line(rows.flatMap((y) => [-100, y, 0, 100, y, 0]))]);
    expect(inkOf(paths.slice(1).map((path, i) => [paths[i].at(-1), path[0]]))).toBeCloseTo(99 * 3, 2);
  });

  test('the SVG fits the canvas within the margins, in mm, with a layer for each pen', () => {
    const draws = [line([-900, 0, 0, 900, 0, 0]), line([0, -900, 0, 0, 900, 0], { strokeColor: RED })];
    const svg = trace(draws).toSVG({ paper: [100, 150], margin: 10, penWidth: 0.5 });
    expect(svg).toContain('width="100mm" height="150mm" viewBox="0 0 100 150"');
    const layers = [
      ...svg.matchAll(/groupmode="layer" inkscape:label="(.*?)".*stroke-width="0.5".*\n<path d="(.*)"/g),
    ];
    expect(layers.map((match) => match.slice(1))).toEqual([
      ['1 #ff0000', 'M50 35L50 115'],
      ['2 #000000', 'M10 75L90 75'],
    ]);
  });

  test('a named paper turns to suit the canvas', () => {
    expect(traceDraws([], 400, 300).toSVG()).toContain('width="297mm" height="210mm"');
    expect(traceDraws([], 300, 400).toSVG({ paper: 'A3' })).toContain('width="297mm" height="420mm"');
  });

  test.each([
    [{ paper: 'B9' }, /paper should be .*A4.*not B9/],
    [{ paper: [100, '"><script>'] }, /paper should be/],
    [{ margin: 105 }, /margin should be/],
    [{ margin: -1 }, /margin should be/],
    [{ penWidth: '1" onload="' }, /penWidth should be/],
  ])('toSVG refuses %j', (options, message) => expect(() => trace([]).toSVG(options)).toThrow(message));

  test.each([
    [{ crease: 30 }, /^p5.cull: .*crease/],
    [{ hatch: { space: 3 } }, /^p5.cull: .*space/],
    [{ creases: 200 }, /^p5.cull: creases should be/],
    [{ hatch: { spacing: 0 } }, /^p5.cull: hatch.spacing should be/],
    [{ hatch: { angle: NaN } }, /^p5.cull: hatch.angle should be/],
  ])('tracing refuses %j', (options, message) => expect(() => trace([], options)).toThrow(message));
});
