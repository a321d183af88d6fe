/** 16 numbers, column by column, as GL and p5 keep them. */
export type Matrix = ArrayLike<number>;

/** x, y, z, w: the point (x, y, z)/w, or with w = 0 the point infinitely far along (x, y, z). */
export type Eye = ArrayLike<number>;

/** out = a·b, so b acts first. `out` must be neither of them. */
export function multiply(a: Matrix, b: Matrix, out: Float64Array = new Float64Array(16)): Float64Array {
  for (let column = 0; column < 16; column += 4) {
    for (let row = 0; row < 4; row++) {
      out[column + row] =
        a[row] * b[column] +
        a[row + 4] * b[column + 1] +
        a[row + 8] * b[column + 2] +
        a[row + 12] * b[column + 3];
    }
  }
  return out;
}

/**
 * Finds the camera of a model-to-clip matrix, in model coordinates, and returns the matrix's determinant.
 *
 * The camera is the one point with no place on the screen: its clip x, y and w are all zero. So it is the
 * four-dimensional cross product of those three rows, which are the cofactors of the z row. Divided by −det,
 * it maps to clip (0, 0, −1, 0): the near side. That holds for perspective (w > 0), for parallel projections
 * (w = 0, and xyz points toward the viewer), and under any mirror or shear.
 */
export function findEye(m: Matrix, eye: Float64Array | number[]): number {
  const xy = m[0] * m[5] - m[4] * m[1];
  const xz = m[0] * m[9] - m[8] * m[1];
  const xw = m[0] * m[13] - m[12] * m[1];
  const yz = m[4] * m[9] - m[8] * m[5];
  const yw = m[4] * m[13] - m[12] * m[5];
  const zw = m[8] * m[13] - m[12] * m[9];
  const x = m[7] * zw - m[11] * yw + m[15] * yz;
  const y = -(m[3] * zw - m[11] * xw + m[15] * xz);
  const z = m[3] * yw - m[7] * xw + m[15] * xy;
  const w = -(m[3] * yz - m[7] * xz + m[11] * xy);
  const det = m[2] * x + m[6] * y + m[10] * z + m[14] * w;
  const sign = det < 0 ? 1 : -1;
  eye[0] = x * sign;
  eye[1] = y * sign;
  eye[2] = z * sign;
  eye[3] = w * sign;
  return det;
}

/** Negative for a mirror. */
export function determinant(m: Matrix): number {
  return findEye(m, [0, 0, 0, 0]);
}
