import { VERTEX_SHIFT, VERTEX_SIZE } from '../layout.js';
import { grown, type Stream } from '../stream.js';

/** A point is x, y and z, and then these. */
export const UV = 3;
export const NORMAL = 5;
export const FILL = 8;
export const STROKE = 12;
export const POINT_SIZE = 16;

/** As the red of a point's fill or stroke: it takes the colour that the shape is drawn with. */
export const SHAPES_COLOR = -1;

const SAMPLES = 31;

/** A list of integers that keeps its memory when it is emptied. */
export class Indices {
  values: Int32Array = new Int32Array(16);
  length = 0;

  add(value: number): void {
    if (this.length === this.values.length) this.values = grown(this.values, 0);
    this.values[this.length++] = value;
  }

  swap(a: number, b: number): void {
    const value = this.values[a];
    this.values[a] = this.values[b];
    this.values[b] = value;
  }
}

/** A shape in its own coordinates, as p5 would have it in a p5.Geometry: points, triangles and edges. */
export class Figure {
  /** Doubles, as in p5, which decides by them where a stroke turns and where it closes. */
  points: Float64Array = new Float64Array(16 * POINT_SIZE);
  count = 0;
  readonly faces = new Indices();
  readonly edges = new Indices();
  /** Whether the faces run against the order in which the sketch gave the points. */
  isReversed = false;
  /** Set by whoever adds the points, if it knows. */
  isFillOpaque = false;
  /** What texture coordinates are divided by. */
  textureWidth = 1;
  textureHeight = 1;
  readonly #reach = new Float64Array(3);

  /** Leaves this many points, and nothing else. */
  clear(count = 0): void {
    this.count = count;
    this.faces.length = this.edges.length = 0;
    this.textureWidth = this.textureHeight = 1;
    this.isReversed = false;
  }

  /** Returns where in `points` the new one is to be written. */
  addPoint(): number {
    const at = this.count++ * POINT_SIZE;
    if (at === this.points.length) this.points = grown(this.points, 0);
    return at;
  }

  /** A point that faces +z and has no colours of its own. */
  addPlainPoint(x: number, y: number, z: number, u: number, v: number): void {
    const at = this.addPoint();
    const { points } = this;
    points[at] = x;
    points[at + 1] = y;
    points[at + 2] = z;
    points[at + UV] = u;
    points[at + UV + 1] = v;
    points[at + NORMAL] = points[at + NORMAL + 1] = 0;
    points[at + NORMAL + 2] = 1;
    points[at + FILL] = points[at + STROKE] = SHAPES_COLOR;
  }

  addCopy(source: Figure, point: number): void {
    const at = this.addPoint();
    const from = source.points;
    for (let k = 0; k < POINT_SIZE; k++) this.points[at + k] = from[point * POINT_SIZE + k];
  }

  addFace(a: number, b: number, c: number): void {
    const { faces } = this;
    const at = faces.length;
    if (at + 3 > faces.values.length) faces.values = grown(faces.values, 0);
    const { values } = faces;
    values[at] = a;
    values[at + 1] = b;
    values[at + 2] = c;
    faces.length = at + 3;
  }

  addEdge(from: number, to: number): void {
    this.edges.add(from);
    this.edges.add(to);
  }

  /** Whether two points agree in their numbers from `from` up to `to`. */
  agree(a: number, b: number, from: number, to: number): boolean {
    const { points } = this;
    for (let k = from; k < to; k++)
      if (points[a * POINT_SIZE + k] !== points[b * POINT_SIZE + k]) return false;
    return true;
  }

  /** Whether a point's own `FILL` or `STROKE` lets something show through. */
  hasAlpha(color: number): boolean {
    if (color === FILL && this.isFillOpaque) return false;
    const { points } = this;
    for (let at = color; at < this.count * POINT_SIZE; at += POINT_SIZE)
      if (points[at + 3] < 1 && points[at] !== SHAPES_COLOR) return true;
    return false;
  }

  /** About half its extent along each axis, going by a few of its points. The next call overwrites it. */
  measure(): Float64Array {
    const { points } = this;
    const step = Math.ceil(this.count / SAMPLES) * POINT_SIZE;
    for (let k = 0; k < 3; k++) {
      let least = points[k];
      let most = least;
      for (let at = k + step; at < this.count * POINT_SIZE; at += step) {
        if (points[at] < least) least = points[at];
        else if (points[at] > most) most = points[at];
      }
      this.#reach[k] = (most - least) / 2;
    }
    return this.#reach;
  }

  writeFill(stream: Stream): void {
    const { points, count, faces, textureWidth, textureHeight } = this;
    stream.reserve(count, faces.length);
    const { vertices, corners, vertexCount, cornerCount, shapeBits } = stream;
    const perU = 1 / textureWidth;
    const perV = 1 / textureHeight;
    let to = vertexCount * VERTEX_SIZE;
    for (let at = 0; at < count * POINT_SIZE; at += POINT_SIZE, to += VERTEX_SIZE) {
      vertices[to] = points[at];
      vertices[to + 1] = points[at + 1];
      vertices[to + 2] = points[at + 2];
      vertices[to + 3] = points[at + UV] * perU;
      vertices[to + 4] = points[at + NORMAL];
      vertices[to + 5] = points[at + NORMAL + 1];
      vertices[to + 6] = points[at + NORMAL + 2];
      vertices[to + 7] = points[at + UV + 1] * perV;
      vertices[to + 8] = points[at + FILL];
      vertices[to + 9] = points[at + FILL + 1];
      vertices[to + 10] = points[at + FILL + 2];
      vertices[to + 11] = points[at + FILL + 3];
    }
    const { values, length } = faces;
    for (let i = 0; i < length; i++)
      corners[cornerCount + i] = shapeBits | ((values[i] + vertexCount) << VERTEX_SHIFT);
    stream.vertexCount += count;
    stream.cornerCount += length;
  }
}
