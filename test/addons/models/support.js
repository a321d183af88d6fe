import { readMesh } from '../../../addons/models/index.js';
import { faceNormal } from '../../../lib/hack/visible.js';

export const bytesOf = (text) => new TextEncoder().encode(text);
export const textOf = (bytes) => new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
export const facesOf = (mesh) => Array.from({ length: mesh.faceCount }, (_, face) => face);
export const cornersOf = (mesh) =>
  facesOf(mesh).map((face) => mesh.face(face).map(({ x, y, z }) => [x + 0, y + 0, z + 0]));
export const colorOf = (mesh, face) => [...mesh.colors.subarray(mesh.indices[face * 3] * 4).subarray(0, 4)];

export async function readAndWarnings(bytes, name, options) {
  const warnings = [];
  const mesh = await readMesh(bytes, name, {
    ...options,
    onWarning: ({ message }) => warnings.push(message),
  });
  return { mesh, warnings };
}

/** For faces that lie flat in z: '+' or '-' for where each front points, and '?' for two-sided. */
export const sides = (mesh) =>
  facesOf(mesh)
    .map((face) => (mesh.twoSided[face] ? '?' : faceNormal(mesh.face(face)).z > 0 ? '+' : '-'))
    .join('');

/** Positive for a closed solid whose fronts point outward. Two-sided faces are left out. */
export function signedVolume({ positions: p, indices, twoSided }) {
  let volume = 0;
  for (let at = 0; at < indices.length; at += 3) {
    if (twoSided[at / 3]) continue;
    const [a, b, c] = [indices[at] * 3, indices[at + 1] * 3, indices[at + 2] * 3];
    volume += p[a] * (p[b + 1] * p[c + 2] - p[b + 2] * p[c + 1]);
    volume += p[a + 1] * (p[b + 2] * p[c] - p[b] * p[c + 2]);
    volume += p[a + 2] * (p[b] * p[c + 1] - p[b + 1] * p[c]);
  }
  return volume / 6;
}

/** The least cosine between a face's normal and the normals of its vertices, which must be of length one. */
export function worstNormal(mesh) {
  let worst = 1;
  for (const face of facesOf(mesh)) {
    const { x, y, z } = faceNormal(mesh.face(face)).normalize();
    for (const vertex of mesh.indices.subarray(face * 3, face * 3 + 3)) {
      const [u, v, w] = mesh.normals.subarray(vertex * 3, vertex * 3 + 3);
      worst = Math.min(worst, Math.abs(Math.hypot(u, v, w) - 1) < 1e-5 ? x * u + y * v + z * w : -Infinity);
    }
  }
  return worst;
}

const POINTS = ['0 0 0', '1 0 0', '1 1 0', '0 1 0', '0 0 1', '1 0 1', '1 1 1', '0 1 1'];
const QUADS = [
  [0, 3, 2, 1],
  [4, 5, 6, 7],
  [0, 1, 5, 4],
  [2, 3, 7, 6],
  [1, 2, 6, 5],
  [0, 4, 7, 3],
];
const NORMALS = ['0 0 -1', '0 0 1', '0 -1 0', '0 1 0', '1 0 0', '-1 0 0'];
const TRIANGLES = QUADS.flatMap(([a, b, c, d]) => [
  [a, b, c],
  [a, c, d],
]);
const lines = (...parts) => `${parts.flat().join('\n')}\n`;

/** The unit cube, outward, in each format. */
export const cube = {
  obj: lines(
    POINTS.map((point) => `v ${point}`),
    QUADS.map((quad) => `f ${quad.map((i) => i + 1).join(' ')}`),
  ),
  objWithNormals: lines(
    POINTS.map((point) => `v ${point}`),
    NORMALS.map((normal) => `vn ${normal}`),
    QUADS.map((quad, side) => `f ${quad.map((i) => `${i + 1}//${side + 1}`).join(' ')}`),
  ),
  stl: lines(
    'solid cube',
    TRIANGLES.flatMap((corners, i) => [
      `facet normal ${NORMALS[i >> 1]}`,
      ' outer loop',
      ...corners.map((corner) => `  vertex ${POINTS[corner]}`),
      ' endloop',
      'endfacet',
    ]),
    'endsolid cube',
  ),
  ldraw: lines(
    '0 Cube',
    '0 BFC CERTIFY CCW',
    QUADS.map((quad) => `4 16 ${quad.map((i) => POINTS[i]).join(' ')}`),
  ),
};

export function binaryCube(header = 'cube') {
  const bytes = new Uint8Array(84 + 50 * 12);
  const view = new DataView(bytes.buffer);
  bytes.set(bytesOf(header.padEnd(80)));
  view.setUint32(80, 12, true);
  TRIANGLES.forEach((corners, face) => {
    const numbers = [NORMALS[face >> 1], ...corners.map((i) => POINTS[i])].join(' ').split(' ');
    numbers.forEach((number, i) => view.setFloat32(84 + face * 50 + i * 4, +number, true));
  });
  return bytes;
}

/** LDraw, in pieces. The triangle's front is +z when it is read as anticlockwise. */
export const TRIANGLE = '3 16 0 0 0 1 0 0 0 1 0';
export const CERTIFY = '0 BFC CERTIFY CCW';
export const INVERT = '0 BFC INVERTNEXT';
export const PART = '0 !LDRAW_ORG Unofficial_Part';
export const PRIMITIVE = '0 !LDRAW_ORG Primitive';
export const MIRROR = '-1 0 0 0 1 0 0 0 1';
export const use = (name, matrix = '1 0 0 0 1 0 0 0 1', color = 16, at = '0 0 0') =>
  `1 ${color} ${at} ${matrix} ${name}`;
export const file = (...body) => lines('0 Title', body);
export const mpd = (blocks) =>
  Object.entries(blocks)
    .map(([name, body]) => `0 FILE ${name}\n${file(...body)}`)
    .join('');
export const folderOf = (files) => (path) =>
  Object.hasOwn(files, path) ? Buffer.from(files[path]) : undefined;
