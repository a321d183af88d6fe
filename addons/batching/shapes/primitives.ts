// The two primitives for which p5 builds a new geometry whenever their numbers change, as it builds them.
import { NORMAL, POINT_SIZE, type Figure } from './figure.js';

export type ArcMode = 'pie' | 'chord' | 'open' | undefined;

/** p5 strokes no arc of more segments. */
export const MOST_ARC_DETAIL = 50;

/** An arc of the circle that fits the unit square. */
export function makeArc(figure: Figure, start: number, stop: number, mode: ArcMode, detail: number): void {
  const hasCenter = mode === 'pie' || mode === undefined;
  figure.clear();
  if (hasCenter) figure.addPlainPoint(0.5, 0.5, 0, 0.5, 0.5);
  for (let i = 0; i <= detail; i++) {
    const angle = (stop - start) * (i / detail) + start;
    const x = 0.5 + Math.cos(angle) / 2;
    const y = 0.5 + Math.sin(angle) / 2;
    figure.addPlainPoint(x, y, 0, x, y);
  }
  const last = figure.count - 1;
  for (let i = 1; i < last; i++) figure.addFace(0, i, i + 1);
  for (let i = 1; i < detail; i++) figure.addEdge(i, i + 1);
  if (mode !== undefined) figure.addEdge(0, 1);
  if (hasCenter) figure.addEdge(last - 1, last);
  if (mode === 'pie' || mode === 'chord') figure.addEdge(0, last);
}

/** `corners` is x, y and z four times. p5 keeps them as a grid, in which the last two change places. */
export function makeQuad(figure: Figure, corners: ArrayLike<number>): void {
  figure.clear();
  figure.addPlainPoint(corners[0], corners[1], corners[2], 0, 0);
  figure.addPlainPoint(corners[3], corners[4], corners[5], 1, 0);
  figure.addPlainPoint(corners[9], corners[10], corners[11], 0, 1);
  figure.addPlainPoint(corners[6], corners[7], corners[8], 1, 1);
  figure.addFace(0, 1, 3);
  figure.addFace(0, 3, 2);
  figure.addEdge(0, 2);
  figure.addEdge(2, 3);
  figure.addEdge(3, 1);
  figure.addEdge(1, 0);
  computeNormals(figure);
}

/** As p5's `computeNormals`, in which a face counts by the arcsine of the sine of the angle at its first corner. */
function computeNormals({ points, count, faces }: Figure): void {
  for (let point = 0; point < count; point++) points[point * POINT_SIZE + NORMAL + 2] = 0;
  for (let i = 0; i < faces.length; i += 3) {
    const a = faces.values[i] * POINT_SIZE;
    const b = faces.values[i + 1] * POINT_SIZE;
    const c = faces.values[i + 2] * POINT_SIZE;
    const ux = points[b] - points[a];
    const uy = points[b + 1] - points[a + 1];
    const uz = points[b + 2] - points[a + 2];
    const vx = points[c] - points[a];
    const vy = points[c + 1] - points[a + 1];
    const vz = points[c + 2] - points[a + 2];
    const x = uy * vz - uz * vy;
    const y = uz * vx - ux * vz;
    const z = ux * vy - uy * vx;
    const length = Math.sqrt(x * x + y * y + z * z);
    const sine = length / Math.sqrt((ux * ux + uy * uy + uz * uz) * (vx * vx + vy * vy + vz * vz));
    const weight = length > 0 ? Math.asin(Math.min(sine, 1)) / length : 0;
    for (let corner = i; corner < i + 3; corner++) {
      const at = faces.values[corner] * POINT_SIZE + NORMAL;
      points[at] += x * weight;
      points[at + 1] += y * weight;
      points[at + 2] += z * weight;
    }
  }
  for (let at = NORMAL; at < count * POINT_SIZE; at += POINT_SIZE) {
    const length = Math.sqrt(points[at] ** 2 + points[at + 1] ** 2 + points[at + 2] ** 2) || 1;
    for (let k = 0; k < 3; k++) points[at + k] /= length;
  }
}
