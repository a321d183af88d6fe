// A path of p5 2.x as straight pieces, at the points where its PrimitiveToVerticesConverter puts them.
import { Figure, Indices, POINT_SIZE, UV } from './figure.js';
import { CUBIC, SPLINE, VERTEX, type Path } from './path.js';

export class Flattener {
  readonly figure = new Figure();
  /** Points for each unit of length, and the spline's properties. */
  detail = 0.25;
  tightness = 0.5;
  includesEnds = true;
  /** One Bézier curve's control points. */
  readonly #controls = new Float64Array(4 * POINT_SIZE);
  readonly #knots = new Indices();

  /** Fills `figure` and `contourEnds`. Returns false if a curve is unfinished, or of a kind that is left to p5. */
  flatten(path: Path, closes: boolean, contourEnds: Indices): boolean {
    const { values, length } = path.contourStarts;
    this.figure.clear();
    for (let contour = 0, first = 0; contour <= length; first = values[contour++]) {
      const end = contour < length ? values[contour] : path.figure.count;
      if (end === first) continue;
      if (!this.#addContour(path, first, end, closes && contour === 0)) return false;
      contourEnds.add(this.figure.count);
    }
    return true;
  }

  #addContour({ figure: given, roles }: Path, first: number, end: number, closes: boolean): boolean {
    const { figure } = this;
    figure.addCopy(given, first);
    for (let point = first + 1; point < end;) {
      const role = roles.values[point];
      let after = point + 1;
      const most = role === VERTEX ? after : role === SPLINE ? end : Math.min(point + role, end);
      while (after < most && roles.values[after] === role) after++;

      if (role === VERTEX) figure.addCopy(given, point);
      else if (role === SPLINE) {
        const isAlone = point === first + 1 && after === end;
        if (!isAlone && !this.includesEnds) return false;
        this.#addSpline(given, point - 1, after, point > first + 1, isAlone && closes);
        if (isAlone) return true;
      } else {
        if (after - point < role) return false;
        for (let k = 0; k < (role + 1) * POINT_SIZE; k++)
          this.#controls[k] = given.points[(point - 1) * POINT_SIZE + k];
        this.#addBezier(role);
      }
      point = after;
    }
    if (closes) figure.addCopy(given, first);
    return true;
  }

  /** A Catmull-Rom spline through the points from `start` up to `end`. The first of them is in the figure already. */
  #addSpline(given: Figure, start: number, end: number, followsSegment: boolean, isLoop: boolean): void {
    const knots = this.#knots;
    knots.length = 0;
    if (isLoop) knots.add(end - 1);
    else if (this.includesEnds) knots.add(start);
    else {
      this.figure.count--;
      this.figure.addCopy(given, start + 1);
    }
    if (followsSegment) knots.add(start);
    for (let point = start; point < end; point++) knots.add(point);
    if (isLoop) knots.add(start);
    if (isLoop || this.includesEnds) knots.add(isLoop ? start + 1 : end - 1);

    const { points } = given;
    const controls = this.#controls;
    const pull = (1 - this.tightness) / 6;
    for (let i = 0; i + 3 < knots.length; i++) {
      const a = knots.values[i] * POINT_SIZE;
      const b = knots.values[i + 1] * POINT_SIZE;
      const c = knots.values[i + 2] * POINT_SIZE;
      const d = knots.values[i + 3] * POINT_SIZE;
      for (let k = 0; k < POINT_SIZE; k++) {
        controls[k] = points[b + k];
        controls[k + POINT_SIZE] = points[b + k] + (points[c + k] - points[a + k]) * pull;
        controls[k + 2 * POINT_SIZE] = points[c + k] + (points[b + k] - points[d + k]) * pull;
        controls[k + 3 * POINT_SIZE] = points[c + k];
      }
      this.#addBezier(CUBIC);
    }
  }

  /** The curve in `#controls`, less its first point. Colours and all else follow it as the position does. */
  #addBezier(order: number): void {
    const { figure } = this;
    const c = this.#controls;
    let length = 0;
    let varying = UV;
    for (let at = POINT_SIZE; at <= order * POINT_SIZE; at += POINT_SIZE) {
      const before = at - POINT_SIZE;
      length += Math.sqrt(
        (c[at] - c[before]) ** 2 + (c[at + 1] - c[before + 1]) ** 2 + (c[at + 2] - c[before + 2]) ** 2,
      );
      for (let k = UV; k < POINT_SIZE; k++) if (c[at + k] !== c[k]) varying = Math.max(varying, k + 1);
    }
    const steps = Math.max(1, Math.ceil(length * this.detail));
    for (let step = 1; step <= steps; step++) {
      const t = step / steps;
      const s = 1 - t;
      const w0 = order === CUBIC ? s * s * s : s * s;
      const w1 = order === CUBIC ? 3 * (s * s) * t : 2 * s * t;
      const w2 = order === CUBIC ? 3 * s * (t * t) : t * t;
      const w3 = order === CUBIC ? t * t * t : 0;
      const at = figure.addPoint();
      const { points } = figure;
      for (let k = 0; k < varying; k++)
        points[at + k] =
          c[k] * w0 + c[k + POINT_SIZE] * w1 + c[k + 2 * POINT_SIZE] * w2 + c[k + 3 * POINT_SIZE] * w3;
      for (let k = varying; k < POINT_SIZE; k++) points[at + k] = c[k];
    }
  }
}
