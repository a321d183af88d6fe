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

/** A model is far off when it is this many times its own length from the origin. Nearer, it loses one digit at most. */
const FAR = 4;
const SAMPLES = 256;

/**
 * The centre of the points' box, on each axis where that is far off. There every coordinate gets smaller, so none
 * loses a digit. The other axes stay: fine detail may lie near the file's origin.
 */
export function originFor(pointSets: Points[]): Origin {
  // More points can only bring the box nearer and make it longer, so a few clear nearly every model.
  const isNear = originOfBox(boxAround(pointSets.map(sampleOf))) === NO_SHIFT;
  return isNear ? NO_SHIFT : originOfBox(boxAround(pointSets));
}

function originOfBox(box: Box): Origin {
  const origin = centerOf(box).map((center, axis) =>
    Math.max(box[axis], -box[axis + 3]) > FAR * longestSide(box) ? center : 0,
  );
  return origin.some(Boolean) ? origin : NO_SHIFT;
}

function sampleOf(points: Points): number[] {
  const sample = [];
  const step = 3 * Math.ceil(points.length / 3 / SAMPLES);
  for (let at = 0; at < points.length; at += step) sample.push(points[at], points[at + 1], points[at + 2]);
  return sample;
}

/**
 * Parses as float32, which is the cheaper way, and again with an origin only if the model proves to be far off.
 * That origin comes from rounded numbers, so a tiny model that is very far off may take one more round.
 */
export async function parseNearOrigin<Parsed>(
  parse: (origin: Origin) => Promise<Parsed>,
  pointsOf: (parsed: Parsed) => Points,
): Promise<Parsed> {
  for (let origin = NO_SHIFT, round = 1; ; round++) {
    const parsed = await parse(origin);
    const shift = round < 3 ? originFor([pointsOf(parsed)]) : NO_SHIFT;
    if (shift === NO_SHIFT) return parsed;
    origin = origin.map((value, axis) => value + shift[axis]);
  }
}

/** Subtracts the origin, and only then rounds. With nothing to do, it returns `points` itself. */
export function toFloat32(points: Points, origin: Origin): Float32Array {
  if (origin === NO_SHIFT) return points instanceof Float32Array ? points : new Float32Array(points);
  const rounded = new Float32Array(points.length);
  for (let at = 0; at < points.length; at++) rounded[at] = points[at] - origin[at % 3];
  return rounded;
}
