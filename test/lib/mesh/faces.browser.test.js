import fc from 'fast-check';
import { expect, test } from 'vitest';
import { dot, faceNormal, frontFaces, Mesh, Vector3f } from '../../../lib/index.js';
import { onEachLine } from '../../support/each-line.js';
import '../../support/seed.js';

// Small whole numbers make edge-on faces, and faces without area, common.
const coordinate = fc.integer({ min: -4, max: 4 });
const points = fc.record({ x: coordinate, y: coordinate, z: coordinate });
const corner = fc.nat(5);
const meshes = fc
  .tuple(fc.array(coordinate, { minLength: 18, maxLength: 18 }), fc.array(fc.tuple(corner, corner, corner)))
  .map(([positions, faces]) => new Mesh({ positions, indices: faces.flat(), uvs: positions.slice(0, 12) }));
const forAll = (check) => fc.assert(fc.property(meshes, points, check));
const triangle = new Mesh({ positions: [0, 0, -3, 3, 0, -3, 0, 3, -3], indices: [0, 1, 2] });

test('forEachFace agrees with the teaching maths, and hands out one object', () => {
  forAll((mesh, point) => {
    const [visited, objects] = [[], new Set()];
    mesh.forEachFace((face) => {
      const [a, b, c] = mesh.face(face.index);
      const [normal, center] = [
        faceNormal([a, b, c]),
        a
          .add(b)
          .add(c)
          .mult(1 / 3),
      ];
      const toward = new Vector3f().add(point).sub(face.center).normalize();
      expect(face.center.sub(center).mag()).toBeCloseTo(0, 10);
      expect(face.normal.sub(normal.normalize()).mag()).toBeCloseTo(0, 10);
      expect(face.area).toBeCloseTo(normal.mag() / 2, 10);
      expect(face.facing).toBeCloseTo(dot(normal.normalize(), toward), 10);
      visited.push(face.index);
      objects.add(face).add(face.center).add(face.normal);
    }, point);
    expect(visited).toEqual([...Array(mesh.faceCount).keys()]);
    expect(objects.size).toBe(mesh.faceCount && 3);
  });
});

test('facing is positive for exactly the faces that frontFaces gives', () => {
  forAll((mesh, point) => {
    const kept = mesh.filter((face) => face.facing > 0, point);
    expect(kept.indices).toEqual(mesh.select(frontFaces(mesh, point)).indices);
  });
});

test('without a point, facing looks toward the origin', () => {
  const facings = [];
  triangle.forEachFace((face) => facings.push(face.facing));
  expect(facings).toEqual([expect.closeTo(3 / Math.sqrt(11))]);
});

test('paint gives each face its own colour and moves nothing', () => {
  forAll((mesh) => {
    const painted = mesh.paint(({ index }) => [index, 2, 3, 4]);
    for (let face = 0; face < mesh.faceCount; face++) expect(painted.face(face)).toEqual(mesh.face(face));
    painted.indices.forEach((vertex, at) => {
      expect([...painted.colors.subarray(vertex * 4, vertex * 4 + 4)]).toEqual([Math.floor(at / 3), 2, 3, 4]);
      expect(painted.uvs[vertex * 2 + 1]).toBe(mesh.uvs[mesh.indices[at] * 2 + 1]);
    });
    expect(mesh.colors).toBeUndefined();
  });
});

test('colours are rounded and clamped, and opaque unless they say otherwise', () => {
  expect([...triangle.paint(() => [-20, 99.7, 300]).colors.subarray(0, 4)]).toEqual([0, 100, 255, 255]);
});

test('results share the vertex arrays that did not change, and no others', () => {
  forAll((mesh) => {
    const [first, second] = [1, 2].map((red) => mesh.paint(() => [red, 0, 0]).filter(() => true));
    for (const name of ['positions', 'normals', 'uvs']) expect(first[name]).toBe(second[name]);
    expect(first.colors[0]).toBe(mesh.faceCount ? 1 : undefined);
    expect(mesh.filter(() => true).positions).toBe(mesh.positions);
    expect(mesh.filter(() => true).normals).toBe(mesh.filter(() => false).normals);
  });
});

test('a face keeps its source and stays two-sided', () => {
  const sourceOf = (face) => ({ file: 'a.obj', line: face + 1 });
  const pair = triangle.with({ indices: [0, 1, 2, 0, 2, 1], twoSided: [0, 1], sourceOf });
  const last = pair.paint(() => [0, 0, 0]).filter((face) => face.facing < 0);
  expect([last.sourceOf(0).line, ...last.twoSided]).toEqual([2, 1]);
});

test('a wrong colour or point is refused', () => {
  for (const color of [undefined, null, NaN, 'no colour', [], [1, 2, 'x'], {}])
    expect(() => triangle.paint(() => color)).toThrow('p5.cull: paint() needs');
  for (const point of [[0, 0, 1], { x: 1, y: 2 }])
    expect(() => triangle.filter(() => true, point)).toThrow('x, y and z');
});

onEachLine(({ run }) => {
  test('model() shows each frame’s paint and filter, and GL buffers do not pile up', async () => {
    const { halves, buffers } = await run(async () => {
      const p = await Kit.sketch();
      const positions = [-20, -20, 0, 20, -20, 0, 20, 20, 0, -20, 20, 0];
      const square = new Cull.Mesh({ positions, indices: [0, 1, 2, 0, 2, 3] });
      const [halves, buffers] = [[], []];
      for (let frame = 0; frame < 12; frame++) {
        const painted = square.paint(({ center }) => (center.x > 0 ? [frame * 20, 0, 0] : [0, 200, 0]));
        const pixels = await p.frame(() => p.model(painted.filter(({ index }) => index <= frame % 2)));
        halves.push([Kit.rgbAt(pixels, 10, -10), Kit.rgbAt(pixels, -10, 10)]);
        buffers.push(Kit.alive.Buffer.size);
      }
      return { halves, buffers };
    });
    halves.forEach(([right, left], frame) => {
      expect(right).toEqual([frame * 20, 0, 0]);
      expect(left).toEqual(frame % 2 ? [0, 200, 0] : [20, 20, 40]);
    });
    expect(buffers[11]).toBe(buffers[3]);
  });

  test('a mesh without normals is lit the same, painted or in parts', async () => {
    const { covered, differences } = await run(async () => {
      const p = await Kit.sketch();
      const ball = Cull.Mesh.from(p.buildGeometry(() => p.sphere(25, 8, 6))).with({ normals: undefined });
      const lit = (...parts) =>
        p.frame(() => {
          Kit.light(p);
          for (const part of parts) p.model(part);
        });
      const whole = await lit(ball);
      const parts = await lit(...[0, 1].map((odd) => ball.filter(({ index }) => index % 2 === odd)));
      const painted = await lit(ball.paint(() => [255, 255, 255]));
      return {
        covered: Kit.covered(whole),
        differences: [parts, painted].map((other) => Kit.differing(whole, other)),
      };
    });
    expect(covered).toBeGreaterThan(1000);
    expect(differences).toEqual([0, 0]);
  });
});
