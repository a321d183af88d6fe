// Cameras, transforms and solids as p5 makes them, for tests that need no browser.
import { findEye, multiply } from '../../../lib/mesh/matrix.js';
import { Mesh } from '../../../lib/mesh/mesh.js';
import { cross, dot, Vector3f } from '../../../lib/hack/vector.js';

export const identity = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
export const translation = (x, y, z) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1];
export const scaling = (x, y = x, z = x) => [x, 0, 0, 0, 0, y, 0, 0, 0, 0, z, 0, 0, 0, 0, 1];

/** About the x, y or z axis: 0, 1 or 2. */
export function rotation(axis, angle) {
  const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
  const m = [...identity];
  m[u * 5] = m[v * 5] = Math.cos(angle);
  m[u * 4 + v] = Math.sin(angle);
  m[v * 4 + u] = -Math.sin(angle);
  return m;
}

/** The product, rounded after each step as p5's is. */
export const compose = (...matrices) => matrices.reduce((a, b) => Float32Array.from(multiply(a, b)));

/** Looks at the origin with y down. There, on a square canvas of `size` pixels, a unit is a pixel. */
export function cameraAt(eye, { size = 400, ortho = false, near = 20, far = 5000 } = {}) {
  const from = new Vector3f(...eye);
  const z = from.normalize();
  const x = cross(new Vector3f(0, 1, 0), z).normalize();
  const y = cross(z, x);
  const view = [...['x', 'y', 'z'].flatMap((k) => [x[k], y[k], z[k], 0]), 0, 0, -dot(z, from), 1];
  const zoom = (2 * (ortho ? 1 : from.mag())) / size;
  const depth = ortho
    ? [-2 / (far - near), 0, 0, 0, (far + near) / (near - far), 1]
    : [(far + near) / (near - far), -1, 0, 0, (2 * far * near) / (near - far), 0];
  return multiply(Float32Array.of(zoom, 0, 0, 0, 0, -zoom, 0, 0, 0, 0, ...depth), Float32Array.from(view));
}

/** A draw as the add-on records it: of a Mesh, or of segments in black. */
export function drawOf(content, model, camera, more) {
  const view = { camera, toClip: multiply(camera, model), eye: new Float64Array(4) };
  findEye(view.toClip, view.eye);
  const shape = content instanceof Mesh ? { mesh: content } : { lines: content, strokeColor: [0, 0, 0, 1] };
  const state = { keptSide: 0, fillColor: [1, 1, 1, 1], lightDirections: [], lightPositions: [] };
  return { model, view, ...state, ...shape, ...more };
}

/** A surface `at(u, v)` over the unit square. Its seams and poles are not welded. */
export function surface(columns, rows, at) {
  const positions = [];
  const indices = [];
  for (let row = 0; row <= rows; row++) {
    for (let column = 0; column <= columns; column++) {
      const a = row * (columns + 1) + column;
      const b = a + columns + 1;
      positions.push(...at(column / columns, row / rows));
      if (row < rows && column < columns) indices.push(a, a + 1, b, b, a + 1, b + 1);
    }
  }
  return new Mesh({ positions, indices });
}

export const square = surface(1, 1, (u, v) => [u - 0.5, v - 0.5, 0]);

export const cube = new Mesh({
  positions: [0, 1, 2, 3, 4, 5, 6, 7].flatMap((i) => [(i & 1) - 0.5, ((i >> 1) & 1) - 0.5, (i >> 2) - 0.5]),
  indices: '0462 1375 0154 2673 0231 4576'
    .split(' ')
    .flatMap(([a, b, c, d]) => [a, b, c, a, c, d].map(Number)),
});

const ring = (radius, y, u) => [radius * Math.sin(2 * Math.PI * u), y, radius * Math.cos(2 * Math.PI * u)];

export function sphere(columns = 24, rows = 16) {
  const mesh = surface(columns, rows, (u, v) => ring(Math.sin(Math.PI * v), -Math.cos(Math.PI * v), u));
  return mesh.with({ normals: mesh.positions });
}

export const torus = (columns = 24, rows = 16) =>
  surface(columns, rows, (u, v) =>
    ring(1 + 0.4 * Math.cos(2 * Math.PI * v), 0.4 * Math.sin(2 * Math.PI * v), u),
  );

/** Every edge of a mesh once, as segments. */
export function wireframe({ positions, indices }) {
  const edges = new Map();
  indices.forEach((a, side) => {
    const b = indices[side % 3 === 2 ? side - 2 : side + 1];
    edges.set(Math.min(a, b) * positions.length + Math.max(a, b), [a, b]);
  });
  const ends = [...edges.values()].flat();
  return { positions: Float32Array.from(ends.flatMap((v) => [...positions.subarray(v * 3, v * 3 + 3)])) };
}

export const segmentsOf = (paths) => paths.flatMap((path) => path.slice(1).map((end, i) => [path[i], end]));
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const inkOf = (paths) => segmentsOf(paths).reduce((sum, [a, b]) => sum + distance(a, b), 0);

/** From a point to the nearest of these segments. */
export function distanceTo(segments, [x, y]) {
  let least = Infinity;
  for (const [[x0, y0], [x1, y1]] of segments) {
    const [dx, dy] = [x1 - x0, y1 - y0];
    const t = Math.max(0, Math.min(1, ((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy) || 0));
    least = Math.min(least, (x0 + t * dx - x) ** 2 + (y0 + t * dy - y) ** 2);
  }
  return Math.sqrt(least);
}

export const STROKES_ONLY = { silhouettes: false, creases: false, borders: false, intersections: false };
