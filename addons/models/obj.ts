import { Mesh } from '../../lib/mesh/mesh.js';
import { setUnit, shade, withNormals, Numbering } from '../geometry/index.js';
import { gather } from '../../lib/mesh/arrays.js';
import { ModelError } from './errors.js';
import type { Job } from './job.js';
import { readMaterials } from './mtl.js';
import { parseObj, type ObjFile } from './obj-parse.js';
import { triangulate } from './polygon.js';
import { integers } from './scanner.js';
import { sourceByTable } from './stl.js';

export interface ObjModel {
  readonly mesh: Mesh;
  readonly obj: ObjFile;
  /** 3 numbers a face: its line, its polygon and its material. */
  readonly places: Int32Array;
}

export async function readObj(job: Job): Promise<ObjModel> {
  const obj = await parseObj(job);
  const materials = await readMaterials(obj.libraries, job);
  const paints = [...obj.materials.keys()].map((name) => materials.get(name));
  const { corners, places } = cutPolygons(obj);
  if (corners.length === 0) throw new ModelError(job.file, 1, 'there are no faces');
  await job.pause(0.6);

  const isPainted = paints.some(Boolean);
  const { indices, vertices } = shareVertices(obj, corners, places, isPainted);
  const column = (k: number): Int32Array => {
    const values = new Int32Array(vertices.length / 3);
    for (let i = 0; i < values.length; i++) values[i] = obj.corners[vertices[i * 3] * 3 + k];
    return values;
  };
  const points = column(0);
  const mesh = new Mesh({
    positions: gather(obj.positions, 3, points),
    indices,
    uvs: obj.uses[1] ? uvsOf(obj.uvs, column(1)) : undefined,
    colors: isPainted || obj.colors.length > 0 ? colorsOf(obj.colors, points, vertices, paints) : undefined,
    lines: obj.lines.length > 0 ? { positions: gather(obj.positions, 3, obj.lines) } : undefined,
    sourceOf: sourceByTable(job.file, places),
  });
  await job.pause(0.7);
  const shading = { creaseAngle: job.creaseAngle };
  if (!obj.uses[2]) return { mesh: withNormals(mesh, shading), obj, places };

  const given = column(2);
  const normals = gather(obj.normals, 3, given);
  if (normalize(normals)) return { mesh: mesh.with({ normals }), obj, places };
  // Some corners have no normal, or a zero one: compute all, then put back those that the file gives.
  const computed = withNormals(mesh, shading);
  shade(mesh.positions, indices, shading).origins.forEach((origin, vertex) => {
    const [x, y, z] = obj.normals.subarray(given[origin] * 3, given[origin] * 3 + 3);
    if (x || y || z) setUnit(computed.normals!, vertex * 3, x, y, z);
  });
  return { mesh: computed, obj, places };
}

/** Three corner numbers a triangle, and where each triangle came from. */
function cutPolygons({ polygons, corners, positions }: ObjFile): { corners: Int32Array; places: Int32Array } {
  // A polygon has two triangles fewer than corners.
  const room = corners.length - 2 * polygons.length;
  const triangles = integers(room);
  const places = integers(room);
  for (let at = 0, first = 0; at < polygons.length; first = polygons[at + 1], at += 3) {
    const count = polygons[at + 1] - first;
    let cut;
    if (count > 3) {
      const points = [];
      for (let i = first; i < first + count; i++) {
        const from = corners[i * 3] * 3;
        points.push(positions[from], positions[from + 1], positions[from + 2]);
      }
      cut = triangulate(points);
    }
    for (let i = 0; i < (cut ? cut.length / 3 : count - 2); i++) {
      if (cut) triangles.add(first + cut[i * 3], first + cut[i * 3 + 1], first + cut[i * 3 + 2]);
      else triangles.add(first, first + i + 1, first + i + 2);
      places.add(polygons[at], at / 3, polygons[at + 2]);
    }
  }
  return { corners: triangles.done(), places: places.done() };
}

/** One vertex for each distinct position, uv, normal and material. It is listed as a corner and a material. */
function shareVertices(
  obj: ObjFile,
  corners: Int32Array,
  places: Int32Array,
  isPainted: boolean,
): { indices: Uint32Array; vertices: Int32Array } {
  const indices = new Uint32Array(corners.length);
  const numbering = new Numbering(corners.length / 3);
  const vertices = integers(obj.positions.length);
  for (let i = 0; i < corners.length; i++) {
    const at = corners[i] * 3;
    const material = isPainted ? places[i - (i % 3) + 2] : 0;
    indices[i] = numbering.of(obj.corners[at], obj.corners[at + 1], obj.corners[at + 2], material);
    if (numbering.count * 3 > vertices.length) vertices.add(corners[i], material, 0);
  }
  return { indices, vertices: vertices.done() };
}

function uvsOf(table: Float32Array, picks: Int32Array): Float32Array {
  const uvs = new Float32Array(picks.length * 2);
  for (let i = 0; i < uvs.length; i++) uvs[i] = table[picks[i >> 1] * 3 + (i & 1)];
  return uvs;
}

/** A vertex's own colour comes before its material's. With neither it is white, p5's first fill. */
function colorsOf(
  own: Float32Array,
  points: Int32Array,
  vertices: Int32Array,
  paints: (number[] | undefined)[],
): Uint8Array {
  const scale = own.some((value) => value > 2) ? 1 : 255;
  const colors = new Uint8ClampedArray(points.length * 4);
  for (let i = 0; i < colors.length; i++) {
    const channel = i & 3;
    const at = points[i >> 2] * 3 + channel;
    const isOwn = channel < 3 && at < own.length && own[at] >= 0;
    colors[i] = isOwn ? own[at] * scale : (paints[vertices[(i >> 2) * 3 + 1]]?.[channel] ?? 1) * 255;
  }
  return new Uint8Array(colors.buffer);
}

/** Returns whether all of them had a direction. */
function normalize(normals: Float32Array): boolean {
  for (let at = 0; at < normals.length; at += 3) {
    if (setUnit(normals, at, normals[at], normals[at + 1], normals[at + 2]) === 0) return false;
  }
  return true;
}
