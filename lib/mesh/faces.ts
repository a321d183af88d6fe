// The work behind Mesh's forEachFace, filter and paint.
import { colorReader, type Color } from './color.js';
import type { Triangles } from './mesh-data.js';
import { planesOf } from './planes.js';
import { Vector3f, type Point } from '../hack/vector.js';

/** One object serves for every face in turn: copy what you want to keep. */
export interface FaceInfo {
  readonly index: number;
  /** The mean of the three corners. */
  readonly center: Vector3f;
  /** Of length one, out of the front. Zero for a face without area. */
  readonly normal: Vector3f;
  readonly area: number;
  /** The cosine between the normal and the way to the point: 1 square on, 0 edge-on, negative from behind. */
  readonly facing: number;
}

export function walkFaces(
  mesh: Triangles,
  visit: (face: FaceInfo) => void,
  point: Point = new Vector3f(),
): void {
  const { x, y, z } = point;
  if (Number.isNaN(x + y + z)) throw new TypeError('p5.cull: expected a point with x, y and z.');
  const { positions, indices } = mesh;
  const planes = planesOf(mesh);
  const center = new Vector3f();
  const normal = new Vector3f();
  const face = { index: 0, center, normal, area: 0, facing: 0 };
  for (let index = 0; index < mesh.faceCount; index++) {
    const a = indices[index * 3] * 3;
    const b = indices[index * 3 + 1] * 3;
    const c = indices[index * 3 + 2] * 3;
    const dx = x - (center.x = (positions[a] + positions[b] + positions[c]) / 3);
    const dy = y - (center.y = (positions[a + 1] + positions[b + 1] + positions[c + 1]) / 3);
    const dz = z - (center.z = (positions[a + 2] + positions[b + 2] + positions[c + 2]) / 3);
    const nx = planes[index * 4];
    const ny = planes[index * 4 + 1];
    const nz = planes[index * 4 + 2];
    const length = Math.sqrt(nx * nx + ny * ny + nz * nz);
    const scale = 1 / (length || 1);
    normal.x = nx * scale;
    normal.y = ny * scale;
    normal.z = nz * scale;
    // From the plane and not from the rounded centre, so that its sign is that of the culling test.
    const toward = (nx * x + ny * y + nz * z + planes[index * 4 + 3]) * scale;
    face.index = index;
    face.area = length / 2;
    face.facing = toward / (Math.sqrt(dx * dx + dy * dy + dz * dz) || 1);
    visit(face);
  }
}

export function acceptedFaces(
  mesh: Triangles,
  keep: (face: FaceInfo) => unknown,
  point?: Point,
): Uint32Array {
  const faces = new Uint32Array(mesh.faceCount);
  let count = 0;
  walkFaces(mesh, (face) => keep(face) && (faces[count++] = face.index), point);
  return faces.subarray(0, count);
}

/** RGBA for each corner of each face. */
export function cornerColors(mesh: Triangles, colorOf: (face: FaceInfo) => Color, point?: Point): Uint8Array {
  const colors = new Uint8Array(mesh.faceCount * 12);
  const corners = new Uint32Array(colors.buffer);
  // Clamps a colour, and gives its four bytes as one word.
  const bytes = new Uint8ClampedArray(4);
  const word = new Uint32Array(bytes.buffer);
  const read = colorReader();
  const paint = (face: FaceInfo) => {
    const given = colorOf(face);
    const color = read(given);
    if (!Number.isFinite(color[2])) {
      throw new TypeError(
        `p5.cull: paint() needs [red, green, blue] or another colour that fill() takes, not ${JSON.stringify(given)}.`,
      );
    }
    bytes[0] = color[0];
    bytes[1] = color[1];
    bytes[2] = color[2];
    bytes[3] = color[3] ?? 255;
    const at = face.index * 3;
    corners[at] = corners[at + 1] = corners[at + 2] = word[0];
  };
  walkFaces(mesh, paint, point);
  return colors;
}
