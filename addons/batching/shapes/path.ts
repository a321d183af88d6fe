// What a sketch has given since `beginShape`, kept so that it can be gathered or, if need be, repeated to p5.
import { Figure, FILL, Indices, NORMAL, POINT_SIZE, STROKE, UV } from './figure.js';
import { Kind } from './kinds.js';

/** How a point was given. The two kinds of Bézier point are numbered by their order. */
export const VERTEX = 0;
export const SPLINE = 1;
export const QUADRATIC = 2;
export const CUBIC = 3;

export class Path {
  readonly figure = new Figure();
  kind: Kind = Kind.PATH;
  /** For each point, how it was given. */
  readonly roles = new Indices();
  hasCurves = false;
  /** The first point of each contour but the first. */
  readonly contourStarts = new Indices();
  /** A point, of which the normal and the colours are copied to each new one. */
  readonly pen = new Float64Array(POINT_SIZE);

  start(kind: Kind): void {
    this.kind = kind;
    this.figure.count = this.roles.length = this.contourStarts.length = 0;
    this.hasCurves = false;
    this.figure.isFillOpaque = true;
  }

  /** The first point of the last contour. */
  get anchor(): number {
    const { values, length } = this.contourStarts;
    return length > 0 ? values[length - 1] : 0;
  }

  add(role: number, x: number, y: number, z: number, u: number, v: number): void {
    const { figure, pen } = this;
    if (this.kind === Kind.QUADS && figure.count % 6 === 3) {
      this.repeat(figure.count - 3);
      this.repeat(figure.count - 2);
    }
    const at = figure.addPoint();
    const { points } = figure;
    points[at] = x;
    points[at + 1] = y;
    points[at + 2] = z;
    points[at + UV] = u;
    points[at + UV + 1] = v;
    for (let k = 0; k < 3; k++) points[at + NORMAL + k] = pen[NORMAL + k];
    for (let k = 0; k < 4; k++) {
      points[at + FILL + k] = pen[FILL + k];
      points[at + STROKE + k] = pen[STROKE + k];
    }
    if (pen[FILL + 3] < 1) figure.isFillOpaque = false;
    this.roles.add(role);
  }

  repeat(point: number): void {
    this.figure.addCopy(this.figure, point);
    this.roles.add(VERTEX);
  }

  /** Calls back for each point that the sketch gave, with its numbers, and before each new contour. */
  replay(onPoint: (point: Float64Array, role: number) => void, onContour: () => void): void {
    const { figure, contourStarts } = this;
    for (let point = 0, contour = 0; point <= figure.count; point++) {
      for (; contour < contourStarts.length && contourStarts.values[contour] === point; contour++)
        onContour();
      const isRepeat = this.kind === Kind.QUADS && (point % 6 === 3 || point % 6 === 4);
      if (point === figure.count || isRepeat) continue;
      onPoint(figure.points.subarray(point * POINT_SIZE, (point + 1) * POINT_SIZE), this.roles.values[point]);
    }
  }
}
