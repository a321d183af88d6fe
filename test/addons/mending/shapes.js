import { countUpTo, Mesh } from '../../../lib/mesh/mesh.js';
import { gather } from '../../../lib/mesh/arrays.js';

const BOX_SIDES = [
  [0, 4, 6, 2],
  [1, 3, 7, 5],
  [0, 1, 5, 4],
  [2, 6, 7, 3],
  [0, 2, 3, 1],
  [4, 5, 7, 6],
];

/** Twelve outward faces on eight vertices, two a side: −x, +x, −y, +y, −z, +z. */
export function box(least = [0, 0, 0], greatest = [1, 1, 1]) {
  const corner = (n) => [0, 1, 2].map((axis) => ((n >> axis) & 1 ? greatest : least)[axis]);
  return new Mesh({
    positions: [0, 1, 2, 3, 4, 5, 6, 7].flatMap(corner),
    indices: BOX_SIDES.flatMap(([a, b, c, d]) => [a, b, c, a, c, d]),
  });
}

/** The surface `at(u, v)` for u and v from 0 to 1. Its front is on the side of ∂u × ∂v. */
export function surface(columns, rows, at) {
  const positions = [];
  const indices = [];
  for (let row = 0; row <= rows; row++) {
    for (let column = 0; column <= columns; column++) {
      const a = positions.push(...at(column / columns, row / rows)) / 3 - 1;
      const d = a + columns + 1;
      if (row < rows && column < columns) indices.push(a, a + 1, d + 1, a, d + 1, d);
    }
  }
  return new Mesh({ positions, indices });
}

/** A ring, with ridges on it if `rough` is more than 0. */
export function torus(columns, rows, rough = 0) {
  return surface(columns, rows, (u, v) => {
    const [a, b] = [2 * Math.PI * u, 2 * Math.PI * v];
    const tube = 0.4 + rough * Math.sin(23 * a + 3 * Math.sin(5 * b)) * Math.sin(11 * b);
    const reach = 1 + tube * Math.cos(b);
    return [reach * Math.cos(a), reach * Math.sin(a), tube * Math.sin(b)];
  });
}

export const square = (x, y, z, size = 1, cuts = 1) =>
  surface(cuts, cuts, (u, v) => [x + u * size, y + v * size, z]);

export function merge(...meshes) {
  const [positions, indices] = [[], []];
  for (const mesh of meshes) {
    for (const vertex of mesh.indices) indices.push(vertex + positions.length / 3);
    for (const value of mesh.positions) positions.push(value);
  }
  return new Mesh({ positions, indices });
}

/** Three vertices of its own for each face. */
export const soup = (mesh) =>
  new Mesh({ positions: gather(mesh.positions, 3, mesh.indices), indices: countUpTo(mesh.indices.length) });

/** Turned about z and then x, scaled, and moved by a few times its size. */
export function placed(mesh, { yaw, pitch, scale }) {
  const positions = [];
  for (let at = 0; at < mesh.positions.length; at += 3) {
    const [x, y, z] = mesh.positions.subarray(at, at + 3);
    const [u, v] = [x * Math.cos(yaw) - y * Math.sin(yaw), x * Math.sin(yaw) + y * Math.cos(yaw)];
    const turned = [u, v * Math.cos(pitch) - z * Math.sin(pitch), v * Math.sin(pitch) + z * Math.cos(pitch)];
    positions.push(...turned.map((value) => (value + 5) * scale));
  }
  return mesh.with({ positions });
}

export const range = (from, to) => Array.from({ length: to - from }, (_, i) => from + i);

/** A box with the same extent on each axis. */
export const cubeOf = (least, greatest) => box(Array(3).fill(least), Array(3).fill(greatest));

/** The part of the unit sphere from its top down to this angle. */
export const dome = (reach = Math.PI / 2) =>
  surface(8, 16, (u, v) => {
    const [down, around] = [0.05 + u * reach, 2 * Math.PI * v];
    return [Math.sin(down) * Math.cos(around), Math.sin(down) * Math.sin(around), Math.cos(down)];
  });

export const terrain = () => surface(12, 12, (u, v) => [u, v, 0.1 * Math.sin(7 * u) * Math.cos(5 * v)]);

/** Its two ends share their points exactly, and disagree. */
export function moebius(columns, rows) {
  return surface(columns, rows, (u, v) => {
    const row = Math.round(v * rows);
    const [angle, across] = [2 * Math.PI * (u % 1), 0.6 * ((u < 1 ? row : rows - row) / rows - 0.5)];
    const reach = 1 + across * Math.cos(angle / 2);
    return [reach * Math.cos(angle), reach * Math.sin(angle), across * Math.sin(angle / 2)];
  });
}

export const asObj = ({ positions, indices }) =>
  [
    ...range(0, positions.length / 3).map((v) => `v ${positions.subarray(v * 3, v * 3 + 3).join(' ')}`),
    ...range(0, indices.length / 3).map(
      (f) =>
        `f ${indices
          .slice(f * 3, f * 3 + 3)
          .map((v) => v + 1)
          .join(' ')}`,
    ),
  ].join('\n');

export const asStl = (mesh) =>
  `solid\n${range(0, mesh.faceCount)
    .map((f) => mesh.face(f).map(({ x, y, z }) => `vertex ${x} ${y} ${z}`))
    .map((corners) => `facet normal 0 0 0\nouter loop\n${corners.join('\n')}\nendloop\nendfacet\n`)
    .join('')}endsolid`;

export const asLDraw = (mesh) =>
  `0 Model\n0 BFC CERTIFY CCW\n${range(0, mesh.faceCount)
    .map(
      (f) =>
        `3 16 ${mesh
          .face(f)
          .flatMap(({ x, y, z }) => [x, y, z])
          .join(' ')}`,
    )
    .join('\n')}`;
