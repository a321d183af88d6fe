// A float32 has seven digits. A building at a northing of 5,400,000 m spends them all on where it stands, and its
// shape is rounded to half-metres. So the readers can subtract an origin first, while they still have doubles.
import { boundsOf, type Box } from '../../lib/mesh/bounds.js';

/** xyz triples, as doubles if they have yet to be rounded. */
export type Points = Float32Array | Float64Array;

/** The point of the file's coordinates that has become (0, 0, 0). */
export type Origin = readonly number[];

export const NO_SHIFT: Origin = [0, 0, 0];

export function boxAround(pointSets: ArrayLike<number>[]): Box {
  return boundsOf(pointSets.filter((points) => points.length > 0).flatMap((points) => boundsOf(points)));
}

export const centerOf = (box: Box): number[] => [0, 1, 2].map((axis) => (box[axis] + box[axis + 3]) / 2);

export const longestSide = (box: Box): number => Math.max(box[3] - box[0], box[4] - box[1], box[5] - box[2]);

/**
 * The centre of the points' box, on each axis where that is farther from 0 than the box is long. There every
 * coordinate gets smaller, so none loses a digit. Elsewhere it is 0: fine detail may lie near the file's origin.
 */
export function originFor(pointSets: ArrayLike<number>[]): Origin {
  const box = boxAround(pointSets);
  return centerOf(box).map((center) => (Math.abs(center) > longestSide(box) ? center : 0));
}

/** Subtracts the origin, and only then rounds. With nothing to do, it returns `points` itself. */
export function toFloat32(points: Points, origin: Origin): Float32Array {
  if (!origin.some(Boolean)) return points instanceof Float32Array ? points : new Float32Array(points);
  const rounded = new Float32Array(points.length);
  for (let at = 0; at < points.length; at++) rounded[at] = points[at] - origin[at % 3];
  return rounded;
}
