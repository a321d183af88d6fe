// An outlier is a coordinate that is not finite, or is so far from the rest that a grid over all of them would have the
// rest in one cell. A division by nearly nothing makes one, and it must not spoil the work on the other faces.
import { boundsOf, type Box } from '../../lib/mesh/bounds.js';
import { countUpTo, Mesh } from '../../lib/mesh/mesh.js';

const SAMPLES = 128;
/** The share of the values, at each end, that may be outliers. */
const OUTLIER_SHARE = 0.1;
/** A value is an outlier if it lies this many times farther out than the other values are spread. */
export const OUTLIER_DISTANCE = 1e4;

/** The range of the middle four fifths of `values[start]`, `values[start + stride]`, … before `end`, from a sample. */
export function middleRange(
  values: ArrayLike<number>,
  start: number,
  stride: number,
  end = values.length,
): number[] {
  const count = end / stride;
  const sample: number[] = [];
  for (let i = 0; i < count; i += Math.max(1, count / SAMPLES)) {
    const value = values[start + Math.floor(i) * stride];
    if (Number.isFinite(value)) sample.push(value);
  }
  sample.sort((a, b) => a - b);
  const skipped = Math.min(Math.ceil(sample.length * OUTLIER_SHARE), sample.length >> 2);
  return [sample[skipped] ?? 0, sample.at(-1 - skipped) ?? 0];
}

/** The box around xyz triples, without the points that have an outlier. For nearly every mesh it is the plain box. */
export function boundsWithoutOutliers(positions: ArrayLike<number>): Box {
  const middles = [0, 1, 2].map((axis) => middleRange(positions, axis, 3));
  const reach = OUTLIER_DISTANCE * Math.max(...middles.map(([from, to]) => to - from)) || Number.MAX_VALUE;
  const isNear = (value: number, axis: number) =>
    value >= middles[axis][0] - reach && value <= middles[axis][1] + reach;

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

/**
 * The faces with an outlying corner, and the mesh's bare shape with those shrunk to a point, so that face numbers stay.
 * With none, it is the mesh itself.
 */
export function withoutOutliers(mesh: Mesh): { mesh: Mesh; outliers: Uint32Array } {
  const box = boundsWithoutOutliers(mesh.positions);
  let positions = mesh.positions;
  const outlierVertices = new Set<number>();
  for (let at = 0; at < positions.length; at++) {
    const axis = at % 3;
    if (positions[at] >= box[axis] && positions[at] <= box[axis + 3]) continue;
    if (outlierVertices.size === 0) positions = positions.slice();
    positions[at] = Number.isFinite(box[axis]) ? box[axis] : 0;
    outlierVertices.add((at - axis) / 3);
  }
  if (outlierVertices.size === 0) return { mesh, outliers: new Uint32Array(0) };

  const indices = mesh.indices.slice();
  const cornersOf = (face: number) => indices.subarray(face * 3, face * 3 + 3);
  const outliers = countUpTo(mesh.faceCount).filter((face) =>
    cornersOf(face).some((vertex) => outlierVertices.has(vertex)),
  );
  for (const face of outliers) cornersOf(face).fill(indices[face * 3]);
  return { mesh: new Mesh({ positions, indices, twoSided: mesh.twoSided }), outliers };
}
