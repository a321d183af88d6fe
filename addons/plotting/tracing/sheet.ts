// The scene after projection: x and y in canvas pixels, and GL's depth, which grows away from the eye. A
// projection keeps lines straight and faces flat, so from here on every camera is a parallel one.
import type { Matrix } from '../../../lib/mesh/matrix.js';

/** A face's row: xyz of three corners, turning from +x to +y, and then these. */
export const SLOPE_X = 9;
export const SLOPE_Y = 10;
/** The depth of a point that lies one pixel's width off the face's plane. */
export const DEPTH_UNIT = 11;
/** The pen for lines where other faces cross this one, or −1 for none. */
export const CROSSING_PEN = 12;
export const FACE_ROW = 13;

/** A line's row: xyz of both ends, and then these. */
export const PEN = 6;
export const KIND = 7;
/** Where the faces begin that were drawn after the line. */
export const LATER = 8;
export const LINE_ROW = 9;

/** Kinds of line. Where two coincide, the higher is drawn. */
export const HATCH = 0;
export const OUTLINE = 1;
export const STROKE = 2;
export const DOT = 3;

/** Faces are taken as this many pixels larger, so that rounding opens no crack between them. */
export const SEAL = 1e-4;

/** x, y, z, w, and any values to be interpolated: in clip coordinates at first, and then in the sheet's. */
export type Vertex = number[];

export interface Sheet {
  readonly width: number;
  readonly height: number;
  readonly faces: number[];
  readonly lines: number[];
  /** The sum over faces of the depth that one pixel's width spans along the view. */
  depthPerPixel: number;
}

/** Turns clip coordinates into the sheet's, in place. */
export function toSheet(sheet: Sheet, point: Vertex): Vertex {
  const w = point[3];
  point[0] = ((1 + point[0] / w) * sheet.width) / 2;
  point[1] = ((1 - point[1] / w) * sheet.height) / 2;
  point[2] /= w;
  return point;
}

/** Adds a face that camera `m` has projected, unless it is edge-on: no wider than its seal. Says if it did. */
export function addFace(
  sheet: Sheet,
  m: Matrix,
  a: Vertex,
  b: Vertex,
  c: Vertex,
  crossingPen: number,
): boolean {
  const ux = b[0] - a[0];
  const uy = b[1] - a[1];
  const uz = b[2] - a[2];
  const vx = c[0] - a[0];
  const vy = c[1] - a[1];
  const vz = c[2] - a[2];
  const area = ux * vy - uy * vx;
  if (area < 0) return addFace(sheet, m, a, c, b, crossingPen);
  if (!(area > 2 * SEAL * (Math.abs(ux) + Math.abs(uy) + Math.abs(vx) + Math.abs(vy)))) return false;

  // At a clip w, a step of one world unit along the view changes depth by |rowZ − z·rowW| / w, and a step
  // across it spans |rowX|·width / 2w pixels. In their ratio, w cancels.
  const z = Math.max(a[2], b[2], c[2]);
  const along = (m[2] - z * m[3]) ** 2 + (m[6] - z * m[7]) ** 2 + (m[10] - z * m[11]) ** 2;
  const perPixel = (2 * Math.sqrt(along / (m[0] ** 2 + m[4] ** 2 + m[8] ** 2))) / sheet.width;
  sheet.depthPerPixel += perPixel;

  const slopeX = (uz * vy - vz * uy) / area;
  const slopeY = (vz * ux - uz * vx) / area;
  sheet.faces.push(a[0], a[1], a[2], b[0], b[1], b[2], c[0], c[1], c[2]);
  sheet.faces.push(slopeX, slopeY, Math.sqrt(slopeX ** 2 + slopeY ** 2 + perPixel ** 2), crossingPen);
  return true;
}

export function addLine(sheet: Sheet, a: Vertex, b: Vertex, pen: number, kind: number): void {
  sheet.lines.push(a[0], a[1], a[2], b[0], b[1], b[2], pen, kind, sheet.faces.length);
}

/** How far a point lies behind the plane of the face at `at`, in pixels. */
export function behind(faces: number[], at: number, x: number, y: number, z: number): number {
  const plane =
    faces[at + 2] + faces[at + SLOPE_X] * (x - faces[at]) + faces[at + SLOPE_Y] * (y - faces[at + 1]);
  return (z - plane) / faces[at + DEPTH_UNIT];
}

/**
 * Finds the part of a line, the row `line` of `lines`, that falls on a face in x and y. It goes to `span`,
 * as two fractions of the line. Returns whether there is one.
 */
export function overlap(faces: number[], at: number, lines: number[], line: number, span: number[]): boolean {
  let from = 0;
  let to = 1;
  for (let p = at + 6, q = at; q < at + 9; p = q, q += 3) {
    const x = faces[p];
    const y = faces[p + 1];
    const ex = faces[q] - x;
    const ey = faces[q + 1] - y;
    const seal = SEAL * (Math.abs(ex) + Math.abs(ey));
    const start = ex * (lines[line + 1] - y) - ey * (lines[line] - x) + seal;
    const end = ex * (lines[line + 4] - y) - ey * (lines[line + 3] - x) + seal;
    if (start < 0) {
      if (end < 0) return false;
      from = Math.max(from, start / (start - end));
    } else if (end < 0) to = Math.min(to, start / (start - end));
  }
  span[0] = from;
  span[1] = to;
  return from < to;
}

/** The point a fraction `t` of the way from `a` to `b`. */
export function mix(a: Vertex, b: Vertex, t: number): Vertex {
  return a.map((value, k) => value + (b[k] - value) * t);
}
