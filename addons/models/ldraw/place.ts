// What a file inherits from the references above it. The rules of BFC that span files are all in `enter`.
import { ModelError } from '../errors.js';
import { NO_SHIFT, type Origin, type Points } from '../origin.js';
import type { LDrawFile, Reference } from './parse.js';

/** One use of a file. */
export interface Place {
  readonly file: LDrawFile;
  readonly parent?: Place;
  /** The line of the parent that leads here. */
  readonly reference?: Reference;
  /** x y z, then the 3×3 matrix row by row. */
  readonly matrix: number[];
  /** Every file from the nearest part down to the parent is certified and clips. */
  readonly cullable: boolean;
  /** Nothing from here down can be culled, not even a part. */
  readonly hopeless: boolean;
  readonly inverted: boolean;
  readonly mirrored: boolean;
}

export function top(file: LDrawFile, parent?: Place, reference?: Reference): Place {
  const matrix = [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1];
  return {
    file,
    parent,
    reference,
    matrix,
    cullable: true,
    hopeless: false,
    inverted: false,
    mirrored: false,
  };
}

export function enter(parent: Place, reference: Reference): Place {
  const file = reference.file!;
  // A flattened file has no outside. And an uncertified part may have turned the parts within it inside out.
  const hopeless =
    parent.hopeless || reference.handedness === 0 || (parent.file.isPart === true && !parent.file.certified);
  return {
    file,
    parent,
    reference,
    matrix: compose(parent.matrix, reference.matrix),
    // A part is a closed solid and is never inverted, so it starts afresh, whatever the model says.
    cullable: !hopeless && (file.isPart === true || (parent.cullable && reference.cullable)),
    hopeless,
    inverted: !file.isPart && parent.inverted !== reference.inverted,
    mirrored: parent.mirrored !== reference.handedness < 0,
  };
}

/** A mirror reverses the apparent winding without meaning to, so it is undone. An inversion means to. */
export const isReversed = (place: Place): boolean => place.inverted !== place.mirrored;

/** The place's matrix for points that are counted from `inner`, with results that are counted from `outer`. */
export function shiftedMatrix({ matrix }: Place, inner: Origin, outer: Origin): number[] {
  if (inner === NO_SHIFT && outer === NO_SHIFT) return matrix;
  const shifted = compose(matrix, [...inner, 1, 0, 0, 0, 1, 0, 0, 0, 1]);
  for (let axis = 0; axis < 3; axis++) shifted[axis] -= outer[axis];
  return shifted;
}

function compose(a: number[], b: number[]): number[] {
  const product = b.slice();
  for (let row = 0; row < 3; row++) {
    const at = 3 + row * 3;
    const x = a[at];
    const y = a[at + 1];
    const z = a[at + 2];
    product[row] = a[row] + x * b[0] + y * b[1] + z * b[2];
    for (let k = 0; k < 3; k++) product[at + k] = x * b[3 + k] + y * b[6 + k] + z * b[9 + k];
  }
  return product;
}

/** Writes the points in `source[from…end)`, as placed, to `out` from `to` on. */
export function movePoints(
  place: Place,
  source: Points,
  from: number,
  end: number,
  out: Points,
  to: number,
  m = place.matrix,
): void {
  const tx = m[0],
    ty = m[1],
    tz = m[2];
  const a = m[3],
    b = m[4],
    c = m[5],
    d = m[6],
    e = m[7],
    f = m[8],
    g = m[9],
    h = m[10],
    i = m[11];
  let sum = 0;
  for (; from < end; from += 3, to += 3) {
    const x = source[from];
    const y = source[from + 1];
    const z = source[from + 2];
    out[to] = a * x + b * y + c * z + tx;
    out[to + 1] = d * x + e * y + f * z + ty;
    out[to + 2] = g * x + h * y + i * z + tz;
    sum += out[to] + out[to + 1] + out[to + 2];
  }
  if (!Number.isFinite(Math.fround(sum))) {
    throw new ModelError(
      (place.parent ?? place).file.document.path,
      place.reference?.line ?? 0,
      'the scale makes a number that is not finite',
    );
  }
}
