import { boundsOf, type Box } from '../../lib/mesh/bounds.js';

const SAMPLED_POINTS = 512;
/** The share of the points, at each end of each axis, that may be strays. */
const STRAY_SHARE = 0.1;
/** A point is a stray if it lies this many times farther out than the other points are wide. */
const STRAY_DISTANCE = 1000;

/**
 * The box around xyz triples, without the strays: points that are not finite, or so far from the rest that a grid
 * over all of them would have the rest in one cell. For nearly every mesh it is the plain box.
 */
export function bulkBounds(positions: ArrayLike<number>): Box {
  const count = positions.length / 3;
  const middle = [0, 1, 2].map((axis) => {
    const values: number[] = [];
    for (let i = 0; i < count; i += Math.max(1, count / SAMPLED_POINTS)) {
      const value = positions[Math.floor(i) * 3 + axis];
      if (Number.isFinite(value)) values.push(value);
    }
    values.sort((a, b) => a - b);
    const skipped = Math.min(Math.ceil(values.length * STRAY_SHARE), values.length >> 2);
    return [values[skipped] ?? 0, values.at(-1 - skipped) ?? 0];
  });
  const reach = STRAY_DISTANCE * Math.max(...middle.map(([from, to]) => to - from)) || Number.MAX_VALUE;
  const isNear = (value: number, axis: number) =>
    value >= middle[axis][0] - reach && value <= middle[axis][1] + reach;

  const box = boundsOf(positions);
  if (box.every((value, i) => isNear(value, i % 3))) return box;
  box.fill(Infinity, 0, 3).fill(-Infinity, 3);
  for (let at = 0; at < positions.length; at += 3) {
    if (!isNear(positions[at], 0) || !isNear(positions[at + 1], 1) || !isNear(positions[at + 2], 2)) continue;
    for (let axis = 0; axis < 3; axis++) {
      box[axis] = Math.min(box[axis], positions[at + axis]);
      box[axis + 3] = Math.max(box[axis + 3], positions[at + axis]);
    }
  }
  return box;
}
