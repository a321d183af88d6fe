import fc from 'fast-check';
import { multiply } from '../../lib/mesh/matrix.js';
import { Mesh } from '../../lib/index.js';

/** Eighths, so that products are exact and edge-on cases really occur. */
export const coordinate = fc.integer({ min: -80, max: 80 }).map((n) => n / 8);
export const point = fc.record({ x: coordinate, y: coordinate, z: coordinate });
export const face = fc.tuple(point, point, point);

export const meshOf = (faces, more) =>
  new Mesh({
    positions: faces.flat().flatMap(({ x, y, z }) => [x, y, z]),
    indices: faces.flat().map((_, corner) => corner),
    ...more,
  });

/** Any shear, scale or mirror that is not nearly flat, 60 units in front of the camera. */
const modelView = fc
  .array(fc.integer({ min: -8, max: 8 }), { minLength: 9, maxLength: 9 })
  .filter(
    ([a, b, c, d, e, f, g, h, i]) =>
      Math.abs(a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g)) > 60,
  )
  .map((m) => m.map((n) => n / 8))
  .map(([a, b, c, d, e, f, g, h, i]) => [a, b, c, 0, d, e, f, 0, g, h, i, 0, 0, 0, -60, 1]);

/** From model to clip coordinates: perspective or parallel, either way up. Every `point` lies in front. */
export const camera = fc
  .record({ modelView, parallel: fc.boolean(), up: fc.constantFrom(1, -1) })
  .map(({ modelView, parallel, up }) => ({
    parallel,
    toClip: multiply(
      parallel
        ? [1 / 12, 0, 0, 0, 0, up / 12, 0, 0, 0, 0, -1 / 40, 0, 0, 0, -1.5, 1]
        : [4, 0, 0, 0, 0, 4 * up, 0, 0, 0, 0, -1.5, -1, 0, 0, -50, 0],
      modelView,
    ),
  }));

export function project(m, { x, y, z }) {
  const [cx, cy, cz, w] = [0, 1, 2, 3].map(
    (row) => m[row] * x + m[row + 4] * y + m[row + 8] * z + m[row + 12],
  );
  return { x: cx / w, y: cy / w, z: cz / w };
}

/** The depth at which a projected face covers (x, y), if it does so by more than a rounding error. */
export function depthAt([a, b, c], x, y, margin = 1e-6) {
  const area = (p, q, r) => (q.x - p.x) * (r.y - p.y) - (q.y - p.y) * (r.x - p.x);
  const weights = [area({ x, y }, b, c), area(a, { x, y }, c), area(a, b, { x, y })].map(
    (w) => w / area(a, b, c),
  );
  return Math.min(...weights) > margin ? weights[0] * a.z + weights[1] * b.z + weights[2] * c.z : undefined;
}
