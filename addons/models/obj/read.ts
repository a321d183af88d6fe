import { gather } from '../../../lib/mesh/arrays.js';
import { Mesh } from '../../../lib/mesh/mesh.js';
import { Numbering } from '../../geometry/index.js';
import { ModelError } from '../errors.js';
import { sourceByTable, type Job } from '../job.js';
import { integers } from '../list.js';
import { parseNearOrigin } from '../origin.js';
import { triangulate } from '../polygon.js';
import { readMaterials, type Color } from './mtl.js';
import { isGiven, smoothingGroups, withObjNormals } from './normals.js';
import { parseObj, pointsOf, usedPoints, type ObjFile } from './parse.js';

export interface ObjModel {
  readonly mesh: Mesh;
  readonly obj: ObjFile;
  /** 3 numbers a face: its line, its polygon and its style. */
  readonly places: Int32Array;
}

export async function readObj(job: Job): Promise<ObjModel> {
  const obj = await (job.recenter
    ? parseNearOrigin((origin) => parseObj(job, origin), usedPoints)
    : parseObj(job));
  const { corners, places } = cutPolygons(obj);
  if (corners.length + obj.lines.length === 0)
    throw new ModelError(job.file, 1, 'there are no faces or lines');
  const materials = await readMaterials(obj, job);
  const paints = obj.styles.map(({ material }) => materials.get(material));
  // A program that asks for a crease angle has the last word on what is smooth.
  const groups = job.creaseAngle === undefined ? smoothingGroups(obj) : undefined;
  await job.pause(0.6);

  const { indices, vertices } = shareVertices(obj, corners, places, paints, groups);
  const column = (k: number): Int32Array => {
    const values = new Int32Array(vertices.length / 3);
    for (let i = 0; i < values.length; i++) values[i] = obj.corners[vertices[i * 3] * 3 + k];
    return values;
  };
  const rows = column(0);
  const hasColors = paints.some(Boolean) || obj.colors.length > 0;
  const mesh = new Mesh({
    positions: gather(obj.positions, 3, rows),
    indices,
    uvs: obj.uses[1] ? uvsOf(obj.uvs, column(1)) : undefined,
    colors: hasColors ? colorsOf(obj.colors, rows, vertices, paints) : undefined,
    lines: obj.lines.length > 0 ? { positions: gather(obj.positions, 3, obj.lines) } : undefined,
    sourceOf: sourceByTable(job.file, places),
  });
  await job.pause(0.7);
  const groupOf = groups && new Uint32Array(rows.length).map((_, vertex) => groups[vertices[vertex * 3 + 2]]);
  return { mesh: withObjNormals(mesh, obj, column(2), groupOf, job.creaseAngle), obj, places };
}

/** Three corner numbers a triangle, and where each triangle came from. */
function cutPolygons(obj: ObjFile): { corners: Int32Array; places: Int32Array } {
  const { polygons, corners } = obj;
  // A polygon has two triangles fewer than corners.
  const room = corners.length - 2 * polygons.length;
  const triangles = integers(room);
  const places = integers(room);
  for (let at = 0, first = 0; at < polygons.length; first = polygons[at + 1], at += 3) {
    const count = polygons[at + 1] - first;
    const cut = count > 3 ? triangulate(pointsOf(obj, at / 3)) : undefined;
    for (let i = 0; i < count - 2; i++) {
      if (cut) triangles.add(first + cut[i * 3], first + cut[i * 3 + 1], first + cut[i * 3 + 2]);
      else triangles.add(first, first + i + 1, first + i + 2);
      places.add(polygons[at], at / 3, polygons[at + 2]);
    }
  }
  return { corners: triangles.done(), places: places.done() };
}

/**
 * One vertex for each distinct position, uv, normal, colour and, where no normal is given, smoothing group.
 * It is listed as the corner, the style and the polygon that first use it.
 */
function shareVertices(
  obj: ObjFile,
  corners: Int32Array,
  places: Int32Array,
  paints: (Color | undefined)[],
  groups?: Uint32Array,
): { indices: Uint32Array; vertices: Int32Array } {
  const paintNumbers = new Map([...new Set(paints)].map((paint, number) => [paint, number]));
  const paintOf = Int32Array.from(paints, (paint) => paintNumbers.get(paint)!);
  const { corners: rows } = obj;
  const isStyled = groups !== undefined || paintNumbers.size > 1;
  if (!isStyled && !obj.uses[1] && !obj.uses[2]) return sharePositions(obj, corners);
  const indices = new Uint32Array(corners.length);
  const numbering = new Numbering(corners.length / 3);
  const vertices = integers(obj.positions.length);
  for (let i = 0; i < corners.length; i++) {
    const at = corners[i] * 3;
    const polygon = isStyled ? places[i - (i % 3) + 1] : 0;
    const style = isStyled ? places[i - (i % 3) + 2] : 0;
    const row = rows[at + 2];
    // Rows are never negative, so a group can stand in for the normal that it decides.
    const normal = groups && !isGiven(obj.normals, row) ? ~groups[polygon] : row;
    indices[i] = numbering.of(rows[at], rows[at + 1], normal, paintOf[style]);
    if (numbering.count * 3 > vertices.length) vertices.add(corners[i], style, polygon);
  }
  return { indices, vertices: vertices.done() };
}

/** The same for a file with nothing but positions, as scans are. A table is quicker than a hash. */
function sharePositions(obj: ObjFile, corners: Int32Array): { indices: Uint32Array; vertices: Int32Array } {
  const indices = new Uint32Array(corners.length);
  const vertexAt = new Int32Array(obj.positions.length / 3).fill(-1);
  const vertices = integers(obj.positions.length);
  for (let i = 0; i < corners.length; i++) {
    const row = obj.corners[corners[i] * 3];
    if (vertexAt[row] < 0) {
      vertexAt[row] = vertices.length / 3;
      vertices.add(corners[i], 0, 0);
    }
    indices[i] = vertexAt[row];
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
  paints: (Color | undefined)[],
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
