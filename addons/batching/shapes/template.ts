// A shape that is drawn again and again. p5 builds the geometry, so it is p5's to the last vertex, and we write it
// out once.
import { faceNotes } from '../../../lib/mesh/from-geometry.js';
import type { Mesh } from '../../../lib/mesh/mesh.js';
import { hasTwoSided } from '../../../lib/mesh/partition.js';
import { normalsOf } from '../../../lib/mesh/vertex-normals.js';
import type { Geometry } from '../../../lib/p5/internals.js';
import { MOST_VERTICES } from '../layout.js';
import { Stream } from '../stream.js';
import { Figure, FILL, NORMAL, POINT_SIZE, SHAPES_COLOR, STROKE } from './figure.js';
import { strokeVertices, type Stroker } from './stroker.js';

/** Beside drawing more faces than this, what p5 spends on the call hardly counts. */
export const MOST_FACES = 20_000;

/** The corners of a stream from `from` up to `to`. */
export interface Range {
  readonly from: number;
  readonly to: number;
}

/** A stroke's corners come straight after a copy of the fill's. */
export interface Stroke extends Range {
  readonly withFill: Range;
}

export class Template {
  readonly stream = new Stream();
  readonly fill: Range;
  readonly stroke: Stroke;
  /** p5 strokes each triangle of a solid, and so most edges twice. In an opaque colour the second time does not show. */
  readonly opaqueStroke: Stroke;
  /** Half its extent along each axis. */
  readonly reach: Float64Array;
  readonly hasFillAlpha: boolean;
  /** Which batch last took a copy of the vertices, and where in it they start. */
  batch = -1;
  firstVertex = 0;

  /** `isWoundRight` is false if a face is two-sided, or p5 has reversed it. */
  constructor(
    figure: Figure,
    stroker: Stroker,
    readonly isWoundRight = true,
  ) {
    const { stream } = this;
    figure.writeFill(stream);
    this.fill = { from: 0, to: stream.cornerCount };
    const addStroke = (isHidden?: (edge: number) => boolean): Stroke => {
      const from = stream.cornerCount;
      stroker.write(figure, stream, isHidden);
      const to = stream.cornerCount;
      return { from, to, withFill: { from: from - this.fill.to, to } };
    };
    this.stroke = this.opaqueStroke = addStroke();
    const repeats = repeatedEdges(figure);
    if (repeats.size > 0) {
      stream.reserve(0, this.fill.to);
      stream.addCorners(stream.corners, 0, this.fill.to, 0);
      this.opaqueStroke = addStroke((edge) => repeats.has(edge));
    }
    this.hasFillAlpha = figure.hasAlpha(FILL);
    this.reach = figure.measure().slice();
  }
}

/** Undefined if the geometry is too large, its arrays do not fit together, or its strokes are translucent. */
export function templateOf(geometry: Geometry, hasStroke: boolean, stroker: Stroker): Template | undefined {
  const { vertices, faces, vertexNormals, vertexColors } = geometry;
  // A part of a geometry has no strokes.
  const vertexStrokeColors = hasStroke ? geometry.vertexStrokeColors : [];
  if (Math.max(faces.length, vertices.length / 3) > MOST_FACES) return undefined;
  const edges = hasStroke ? geometry.edges : [];
  const uvs = geometry.uvs.flat();
  const fits = (values: unknown[], size: number): boolean =>
    values.length === 0 || values.length >= vertices.length * size;
  const isList = (corners: number[], length: number): boolean =>
    corners.length === length && corners.every((corner) => Number.isInteger(corner) && vertices[corner]);
  const isSound =
    fits(vertexNormals, 1) &&
    fits(uvs, 2) &&
    fits(vertexColors, 4) &&
    fits(vertexStrokeColors, 4) &&
    vertexStrokeColors.every((value, i) => value >= (i % 4 === 3 ? 1 : 0)) &&
    faces.every((face) => isList(face, 3)) &&
    edges.every((edge) => isList(edge, 2));
  if (!isSound) return undefined;

  const figure = new Figure();
  vertices.forEach(({ x, y, z }, i) => {
    figure.addPlainPoint(x, y, z, uvs[i * 2] ?? 0, uvs[i * 2 + 1] ?? 0);
    const { points } = figure;
    const at = i * POINT_SIZE;
    points[at + NORMAL] = vertexNormals[i]?.x ?? 0;
    points[at + NORMAL + 1] = vertexNormals[i]?.y ?? 0;
    points[at + NORMAL + 2] = vertexNormals[i]?.z ?? 0;
    if (vertexColors[i * 4] >= 0) points.set(vertexColors.slice(i * 4, i * 4 + 4), at + FILL);
    if (vertexStrokeColors.length) points.set(vertexStrokeColors.slice(i * 4, i * 4 + 4), at + STROKE);
  });
  for (const [a, b, c] of faces) figure.addFace(a, b, c);
  // Without faces, p5 draws the vertices three at a time.
  if (faces.length === 0) for (let i = 0; i + 2 < vertices.length; i += 3) figure.addFace(i, i + 1, i + 2);
  for (const [from, to] of edges) figure.addEdge(from, to);
  if (figure.count + strokeVertices(figure) * 2 > MOST_VERTICES) return undefined;
  return new Template(figure, stroker, !faces.some((face) => faceNotes.get(face)));
}

export function templateOfMesh(mesh: Mesh, stroker: Stroker): Template {
  const { positions, colors, uvs, indices } = mesh;
  const normals = normalsOf(mesh);
  const figure = new Figure();
  // The parts of a Mesh share its vertices, so each takes just those that it uses.
  const numbers = new Map<number, number>();
  for (const i of indices) {
    if (!numbers.has(i)) {
      const at = figure.count * POINT_SIZE;
      numbers.set(i, figure.count);
      figure.addPlainPoint(
        positions[i * 3],
        positions[i * 3 + 1],
        positions[i * 3 + 2],
        uvs?.[i * 2] ?? 0,
        uvs?.[i * 2 + 1] ?? 0,
      );
      for (let k = 0; k < 3; k++) figure.points[at + NORMAL + k] = normals[i * 3 + k];
      for (let k = 0; colors && k < 4; k++) figure.points[at + FILL + k] = colors[i * 4 + k] / 255;
    }
    figure.faces.add(numbers.get(i)!);
  }
  return new Template(figure, stroker, !hasTwoSided(mesh));
}

/** The edges that run between the same two points as an earlier one. */
function repeatedEdges({ edges, points, count }: Figure): Set<number> {
  const seen = new Set<number>();
  const repeats = new Set<number>();
  if (points[STROKE] !== SHAPES_COLOR) return repeats;
  for (let i = 0; i < edges.length; i += 2) {
    const [from, to] = [edges.values[i], edges.values[i + 1]];
    const key = Math.min(from, to) * count + Math.max(from, to);
    if (seen.has(key)) repeats.add(i / 2);
    seen.add(key);
  }
  return repeats;
}
