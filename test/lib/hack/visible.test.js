import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findEye } from '../../../lib/mesh/matrix.js';
import { keepFacing, planesOf } from '../../../lib/mesh/planes.js';
import {
  cross,
  dot,
  faceNormal,
  frontFaces,
  signedArea,
  Vector3f,
  visible,
  visibleAlong,
} from '../../../lib/index.js';
import { camera, face, meshOf, point, project } from '../../support/arbitraries.js';

const original = [new Vector3f(-20, -20, 0), new Vector3f(0, 20, 0), new Vector3f(20, -20, 0)];

test("the original hack's triangle faces −z, and is not visible edge-on", () => {
  expect(faceNormal(original).add({ x: 0, y: 0, z: 0 })).toEqual(new Vector3f(0, 0, -1600));
  const from = (x, z) => visible({ x, y: 0, z }, original);
  expect([from(0, -50), from(0, 50), from(50, 0)]).toEqual([true, false, false]);
});

test('a face that is not three points is refused', () => {
  expect(() => faceNormal(original.slice(1))).toThrow('an array of three points, but got 2');
  expect(() => visible(original[0], undefined)).toThrow('but got no array');
  expect(() => frontFaces(original, original[0])).toThrow('takes a Mesh');
});

test('a cross product is square to both vectors, and changes sign with their order', () => {
  fc.assert(
    fc.property(point, point, (a, b) => {
      expect(
        [dot(cross(a, b), a), dot(cross(a, b), b), cross(a, b).add(cross(b, a)).mag()].map(Math.abs),
      ).toEqual([0, 0, 0]);
    }),
  );
});

test('any corner may come first, and at most one side is visible', () => {
  fc.assert(
    fc.property(point, face, (eye, [a, b, c]) => {
      expect(visible(eye, [b, c, a])).toBe(visible(eye, [a, b, c]));
      expect(visible(eye, [a, b, c]) && visible(eye, [a, c, b])).toBe(false);
    }),
  );
});

test('frontFaces gives what visible accepts, and the two-sided faces', () => {
  fc.assert(
    fc.property(point, fc.array(fc.tuple(face, fc.boolean())), (eye, rows) => {
      const mesh = meshOf(
        rows.map(([corners]) => corners),
        { twoSided: rows.map(([, both]) => +both) },
      );
      const expected = rows.flatMap(([corners, both], i) => (both || visible(eye, corners) ? [i] : []));
      expect([...frontFaces(mesh, eye)]).toEqual(expected);
    }),
  );
});

test('the teaching test, the bulk test and the area on screen agree under any camera', () => {
  fc.assert(
    fc.property(camera, face, ({ toClip, parallel }, corners) => {
      const area = signedArea(...corners.map((corner) => project(toClip, corner)));
      fc.pre(Math.abs(area) > 1e-9);
      const eye = new Float64Array(4);
      const frontsRunClockwise = findEye(toClip, eye) > 0;
      const [x, y, z, w] = eye;
      const mesh = meshOf([corners]);
      const onScreen = area < 0 === frontsRunClockwise;
      expect(w === 0).toBe(parallel);
      expect(
        parallel ? visibleAlong({ x, y, z }, corners) : visible({ x: x / w, y: y / w, z: z / w }, corners),
      ).toBe(onScreen);
      expect(keepFacing(planesOf(mesh), mesh.twoSided, eye, new Uint32Array(1))).toBe(+onScreen);
    }),
    { numRuns: 1000 },
  );
});
