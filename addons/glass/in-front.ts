// Which of two faces hides the other. Each is the clip x, y, z and w of its three corners.

const LEVEL = 0;
const CROSSES = 2;
const APART = 3;

/** 1 if `a` is behind `b`, −1 if before it, 0 if they share no pixel or cross. `ifCoplanar` if neither is. */
export function compareFaces(a: Float64Array, b: Float64Array, ifCoplanar: number): number {
  const sideOfB = sideOf(a, b);
  const sideOfA = sideOfB === APART ? APART : sideOf(b, a);
  if (sideOfA === APART) return 0;
  if (sideOfA === LEVEL || sideOfB === LEVEL) return ifCoplanar;
  if (sideOfA !== CROSSES) return sideOfA;
  return sideOfB === CROSSES ? 0 : -sideOfB;
}

/**
 * Where face `q` is from face `p`: 1 behind its plane, −1 before it, LEVEL in it, CROSSES, or APART if it is
 * outside one of p's edges on screen.
 *
 * Each corner of q is written, in x, y and w, as a weighted sum of p's corners. A negative weight means outside
 * the opposite edge, and the same sum of p's z is the depth of p's plane there. Nothing is divided by w, so
 * this holds behind the camera too.
 */
function sideOf(p: Float64Array, q: Float64Array): number {
  const whole = volume(p, 0, p, 4, p, 8);
  if (!whole) return APART;
  let inside = 0;
  let sides = 0;
  for (let at = 0; at < 12; at += 4) {
    const a = volume(q, at, p, 4, p, 8) / whole;
    const b = volume(p, 0, q, at, p, 8) / whole;
    const c = volume(p, 0, p, 4, q, at) / whole;
    inside |= +(a > 1e-6) | (+(b > 1e-6) << 1) | (+(c > 1e-6) << 2);
    const gap = q[at + 2] - a * p[2] - b * p[6] - c * p[10];
    const tolerance = 1e-7 * Math.abs(q[at + 3]);
    sides |= +(gap > tolerance) | (+(gap < -tolerance) << 1);
  }
  return inside < 7 ? APART : sides === 3 ? CROSSES : sides === 2 ? -1 : sides;
}

/** The determinant of three points' x, y and w. */
function volume(a: Float64Array, i: number, b: Float64Array, j: number, c: Float64Array, k: number): number {
  return (
    a[i] * (b[j + 1] * c[k + 3] - b[j + 3] * c[k + 1]) -
    a[i + 1] * (b[j] * c[k + 3] - b[j + 3] * c[k]) +
    a[i + 3] * (b[j] * c[k + 1] - b[j + 1] * c[k])
  );
}
