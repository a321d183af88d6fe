// The measures that docs/mending.md reports, for the tests and the benchmark.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { countUpTo } from '../../../lib/mesh/mesh.js';
import { planesOf } from '../../../lib/mesh/planes.js';
import { readMeshFile } from '../../../cli/index.js';
import { sharedData } from '../../support/shared-data.js';
import { castRays, randomNumbers } from './rays.js';

export const readShared = (path) =>
  readMeshFile(join(sharedData, path), { library: join(sharedData, 'ldraw') });

/** The paths of the single parts whose every face has a certified winding. */
export function certifiedParts() {
  const expected = JSON.parse(readFileSync(join(sharedData, 'ldraw/expected.json'), 'utf8'));
  return Object.entries(expected.parts)
    .filter(([, part]) => part.triangles > 0 && part.unknownTriangles === 0)
    .map(([path]) => `ldraw/${path}`);
}

/** The mesh with a random half of its faces reversed, and without normals that would give them away. */
export function scramble(mesh, seed = 1) {
  const random = randomNumbers(seed);
  return mesh.with({ normals: undefined }).flip(countUpTo(mesh.faceCount).filter(() => random() < 0.5));
}

/** The share of covered pixels that show a back: of a one-sided face, and of any face. */
export function backShare(mesh, cameras, size) {
  let [covered, oneSided, any] = [0, 0, 0];
  for (const camera of cameras) {
    const { faces, backs } = castRays(mesh, camera, { size });
    for (let at = 0; at < faces.length; at++) {
      if (faces[at] >= 0) covered++;
      any += backs[at];
      if (backs[at] && !mesh.twoSided[faces[at]]) oneSided++;
    }
  }
  return { oneSided: oneSided / covered, any: any / covered };
}

/** The share of the area that is wound as in `original`. */
export function agreement(original, mended) {
  const [a, b] = [planesOf(original), planesOf(mended)];
  let [same, total] = [0, 0];
  for (let at = 0; at < a.length; at += 4) {
    const area = Math.hypot(a[at], a[at + 1], a[at + 2]);
    total += area;
    if (a[at] * b[at] + a[at + 1] * b[at + 1] + a[at + 2] * b[at + 2] > 0) same += area;
  }
  return same / total;
}

/** The mesh with each face's number as its source line, which shows what an operation kept. */
export const numbered = (mesh) => mesh.with({ sourceOf: (face) => ({ file: '', line: face }) });

/**
 * For each camera, the share of covered pixels whose face is missing from `kept`, a selection from
 * `numbered(mesh)`. Every other camera culls backs, and every other pair looks through the glass.
 */
export function missingShares(mesh, kept, cameras, size) {
  const isKept = new Uint8Array(mesh.faceCount);
  for (let face = 0; face < kept.faceCount; face++) isKept[kept.sourceOf(face).line] = 1;
  const isGlass = (face) => mesh.colors?.[mesh.indices[face * 3] * 4 + 3] < 255;
  return cameras.map((camera, i) => {
    const { faces } = castRays(mesh, camera, {
      size,
      cull: i % 2 === 1,
      skip: i % 4 > 1 ? isGlass : undefined,
    });
    let [covered, missing] = [0, 0];
    for (let at = 0; at < faces.length; at++) {
      if (faces[at] < 0) continue;
      covered++;
      missing += 1 - isKept[faces[at]];
    }
    return missing / (covered || 1);
  });
}

export const mean = (numbers) => numbers.reduce((sum, number) => sum + number, 0) / numbers.length;

/** The faces along each edge, as [face, direction], with vertices at one place counted as one. */
function sidesByEdge(mesh) {
  const numbers = new Map();
  const points = Array.from({ length: mesh.vertexCount }, (_, vertex) => {
    const place = mesh.positions.subarray(vertex * 3, vertex * 3 + 3).join();
    return numbers.get(place) ?? numbers.set(place, numbers.size).get(place);
  });
  const edges = new Map();
  for (let face = 0; face < mesh.faceCount; face++) {
    const corners = [0, 1, 2].map((k) => points[mesh.indices[face * 3 + k]]);
    if (new Set(corners).size < 3) continue;
    corners.forEach((p, k) => {
      const q = corners[(k + 1) % 3];
      const key = Math.min(p, q) * numbers.size + Math.max(p, q);
      (edges.get(key) ?? edges.set(key, []).get(key)).push([face, Math.sign(q - p)]);
    });
  }
  return [...edges.values()];
}

/** How many edges have just two faces, which run along them the same way. */
export const disagreeingEdges = (mesh) =>
  sidesByEdge(mesh).filter((sides) => sides.length === 2 && sides[0][1] === sides[1][1]).length;

/** A random share, rounded down, of each set of faces that edges with two faces connect. */
export function strays(mesh, share, seed = 1) {
  const parents = countUpTo(mesh.faceCount);
  const rootOf = (face) => {
    while (parents[face] !== face) face = parents[face] = parents[parents[face]];
    return face;
  };
  for (const sides of sidesByEdge(mesh))
    if (sides.length === 2) parents[rootOf(sides[0][0])] = rootOf(sides[1][0]);
  const random = randomNumbers(seed);
  const pieces = new Map();
  for (let face = 0; face < mesh.faceCount; face++) {
    const root = rootOf(face);
    (pieces.get(root) ?? pieces.set(root, []).get(root)).push([random(), face]);
  }
  return [...pieces.values()]
    .flatMap((faces) => faces.sort(([a], [b]) => a - b).slice(0, Math.floor(faces.length * share)))
    .map(([, face]) => face)
    .sort((a, b) => a - b);
}
