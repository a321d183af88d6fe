// The measures that docs/mending.md reports, for the tests and the benchmark.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { allFaces } from '../../../lib/mesh/mesh.js';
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
  return mesh.with({ normals: undefined }).flip(allFaces(mesh.faceCount).filter(() => random() < 0.5));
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
