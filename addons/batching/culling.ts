// `cullFace` for the fill that has just been written to a batch. Strokes always run clockwise, so GL keeps what is
// clockwise, and the triangles of a shape whose kept side runs the other way are turned round.
import { keptSide, keptWinding } from '../../lib/p5/cull.js';
import type { Settings } from '../../lib/p5/settings.js';
import type { Surface } from '../../lib/p5/surface.js';
import { readView } from '../../lib/p5/view.js';
import { UNCULLED } from './calls.js';
import { MOST_VERTICES, VERTEX_SHIFT, VERTEX_SIZE } from './layout.js';
import type { Look } from './look.js';
import type { Stream } from './stream.js';

export const isCulledOnCPU = ({ cullFace, cullMethod }: Settings): boolean =>
  cullFace !== 'none' && (cullMethod === 'manual' || cullMethod === 'static');

/** Which way the kept faces of the shape at `shapes[at]` run, or `UNCULLED` if it is flattened and has no front. */
export function windingOf(surface: Surface, look: Look, shapes: Float32Array, at: number): number {
  const determinant =
    look.projectionDeterminant *
    (shapes[at] * (shapes[at + 5] * shapes[at + 10] - shapes[at + 6] * shapes[at + 9]) -
      shapes[at + 1] * (shapes[at + 4] * shapes[at + 10] - shapes[at + 6] * shapes[at + 8]) +
      shapes[at + 2] * (shapes[at + 4] * shapes[at + 9] - shapes[at + 5] * shapes[at + 8]));
  surface.view.frontsRunClockwise = determinant > 0;
  return determinant ? keptWinding(surface, surface.view) : UNCULLED;
}

/** Whether p5's strokes run clockwise here. They do not under a mirrored projection, or when they pass the camera. */
export function areStrokesClockwise({ projection, hasLinePerspective }: Look, weight: number): boolean {
  return weight > 0 && projection[0] > 0 && (hasLinePerspective || projection[11] === 0);
}

/** Reverses the triangles from this corner on. */
export function turnRound({ corners, cornerCount }: Stream, from: number): void {
  for (let at = from; at < cornerCount; at += 3) {
    const second = corners[at + 1];
    corners[at + 1] = corners[at + 2];
    corners[at + 2] = second;
  }
}

/** Drops the triangles from this corner on that face the wrong way: the test of `visible()`. */
export function dropFacingAway(surface: Surface, stream: Stream, from: number, model: Float32Array): void {
  const start = performance.now();
  const { uPMatrix, uViewMatrix } = surface.state;
  const { eye } = readView({ uPMatrix, uViewMatrix, uModelMatrix: { mat4: model } }, surface.view);
  const side = keptSide(surface.settings);
  const { vertices, corners, cornerCount } = stream;
  let kept = from;
  for (let at = from; at < cornerCount; at += 3) {
    const a = ((corners[at] >> VERTEX_SHIFT) & (MOST_VERTICES - 1)) * VERTEX_SIZE;
    const b = ((corners[at + 1] >> VERTEX_SHIFT) & (MOST_VERTICES - 1)) * VERTEX_SIZE;
    const c = ((corners[at + 2] >> VERTEX_SHIFT) & (MOST_VERTICES - 1)) * VERTEX_SIZE;
    const ux = vertices[b] - vertices[a];
    const uy = vertices[b + 1] - vertices[a + 1];
    const uz = vertices[b + 2] - vertices[a + 2];
    const vx = vertices[c] - vertices[a];
    const vy = vertices[c + 1] - vertices[a + 1];
    const vz = vertices[c + 2] - vertices[a + 2];
    const facing =
      (uy * vz - uz * vy) * (eye[0] - vertices[a] * eye[3]) +
      (uz * vx - ux * vz) * (eye[1] - vertices[a + 1] * eye[3]) +
      (ux * vy - uy * vx) * (eye[2] - vertices[a + 2] * eye[3]);
    if (facing * side > 0) for (let k = 0; k < 3; k++) corners[kept++] = corners[at + k];
  }
  stream.cornerCount = kept;
  surface.stats.tests++;
  surface.stats.cullMs += performance.now() - start;
}
