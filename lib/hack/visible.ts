// Back-face culling, one face at a time, after John Gilbertson's hack in Processing Hacks.
// planes.ts asks the same question of a whole mesh.
import { cross, dot, subtract, type Point, type Vector3f } from './vector.js';

/** Three corners. Their order decides which side is the front. */
export type Face = readonly Point[];

/**
 * Can a camera at this position see the front of the face?
 *
 * The face's plane cuts space in two, and its normal points into the front half. Draw a second arrow from
 * any corner to the camera. If the two arrows are less than 90° apart, the camera is in the front half too,
 * and their dot product is positive. Where the camera looks plays no part. Edge-on is not visible.
 */
export function visible(cameraPosition: Point, face: Face): boolean {
  const normal = faceNormal(face);
  const towardCamera = subtract(cameraPosition, face[0]);
  return dot(towardCamera, normal) > 0;
}

/** The same test for a parallel projection, where the arrow to the viewer is the same from everywhere. */
export function visibleAlong(towardViewer: Point, face: Face): boolean {
  return dot(towardViewer, faceNormal(face)) > 0;
}

/** (v1 − v0) × (v2 − v0): it points out of the front, and its length is twice the face's area. */
export function faceNormal(face: Face): Vector3f {
  if (face?.length !== 3) {
    const got = Array.isArray(face) ? `${face.length}` : 'no array';
    throw new TypeError(`p5.cull: a face is an array of three points, but got ${got}.`);
  }
  const [v0, v1, v2] = face;
  return cross(subtract(v1, v0), subtract(v2, v0));
}

type Point2D = Pick<Point, 'x' | 'y'>;

/** The rasteriser's test, after projection: positive when the corners run anticlockwise with y up. */
export function signedArea(a: Point2D, b: Point2D, c: Point2D): number {
  return ((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)) / 2;
}
