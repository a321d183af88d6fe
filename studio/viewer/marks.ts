// What the viewer draws besides the model. Each is a Mesh of lines alone, so the read-out counts only the model.
import { degenerateFaces } from '../../addons/mending/index.js';
import { memo } from '../../lib/mesh/memo.js';
import { Mesh, type FaceList, type Segments } from '../../lib/mesh/mesh.js';
import { planesOf } from '../../lib/mesh/planes.js';
import { extentOf, RADIUS } from './placement.js';

/** More normals than this would only hide the model. */
export const MOST_NORMALS = 100_000;

function linesOf(ends: number[], colors?: number[]): Mesh {
  const lines = { positions: new Float32Array(ends), colors: colors && new Uint8Array(colors) };
  return new Mesh({ positions: [], indices: [], lines });
}

function cornersOf({ positions, indices }: Mesh, face: number): number[][] {
  return [0, 1, 2].map((corner) => {
    const at = indices[face * 3 + corner] * 3;
    return [positions[at], positions[at + 1], positions[at + 2]];
  });
}

/** The sides of these faces. */
export function outlines(mesh: Mesh, faces: FaceList): Mesh {
  const ends = [];
  for (let i = 0; i < faces.length; i++) {
    const [a, b, c] = cornersOf(mesh, faces[i]);
    ends.push(...a, ...b, ...b, ...c, ...c, ...a);
  }
  return linesOf(ends);
}

/** The mesh's edge lines in the stroke colour: their own colours would be taken for sides. */
export const plainEdges = memo(({ lines, conditionalLines }: Mesh) => {
  const plain = (segments?: Segments) => segments && { positions: segments.positions };
  return new Mesh({
    positions: [],
    indices: [],
    lines: plain(lines),
    conditionalLines: plain(conditionalLines),
  });
});

export const degenerateOf = memo(degenerateFaces);

/** Each degenerate face as the line that it is, or as a small cross if it is too short to see. */
export const degenerateLines = memo((mesh: Mesh) => {
  const arm = extentOf(mesh).radius / 150;
  const ends = [];
  for (const face of degenerateOf(mesh)) {
    const [a, b, c] = cornersOf(mesh, face);
    ends.push(...a, ...b, ...a, ...c);
    if ([b, c].some((other) => other.some((value, axis) => Math.abs(value - a[axis]) > arm))) continue;
    for (const axis of [0, 1, 2]) ends.push(...a.with(axis, a[axis] - arm), ...a.with(axis, a[axis] + arm));
  }
  return linesOf(ends);
});

/** A line from the middle of each face out of its front, no longer than the face is wide. */
export const normalLines = memo((mesh: Mesh) => {
  const planes = planesOf(mesh);
  const longest = extentOf(mesh).radius / 18;
  const step = Math.max(1, mesh.faceCount / MOST_NORMALS);
  const ends = [];
  for (let i = 0; i < mesh.faceCount; i += step) {
    const face = Math.floor(i);
    const normal = planes.subarray(face * 4, face * 4 + 3);
    const doubleArea = Math.hypot(...normal);
    if (doubleArea === 0) continue;
    const reach = Math.min(longest, Math.sqrt(doubleArea)) / doubleArea;
    const [a, b, c] = cornersOf(mesh, face);
    const middle = a.map((value, axis) => (value + b[axis] + c[axis]) / 3);
    ends.push(...middle, ...middle.map((value, axis) => value + normal[axis] * reach));
  }
  return linesOf(ends);
});

/** A grid in the plane y = 0 that fades toward its rim. */
export function floorLines(): Mesh {
  const cells = 14;
  const size = (1.7 * RADIUS) / cells;
  const ends = [];
  const colors = [];
  for (let line = -cells; line <= cells; line++) {
    for (let along = -cells; along < cells; along += 0.5) {
      const nearness = 1 - Math.hypot(line, along + 0.25) / cells;
      if (nearness <= 0) continue;
      const [at, from, to] = [line * size, along * size, (along + 0.5) * size];
      const color = [230, 227, 218, 70 * nearness];
      ends.push(at, 0, from, at, 0, to, from, 0, at, to, 0, at);
      colors.push(...color, ...color);
    }
  }
  return linesOf(ends, colors);
}
