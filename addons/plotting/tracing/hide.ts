// Hidden-line removal. The points that a face hides form a convex prism behind it, so it takes at most one
// span out of a line, and the ends of that span are roots of linear equations: nothing is sampled.
import { boxTree, type Search } from './box-tree.js';
import {
  behind,
  DEPTH_UNIT,
  FACE_ROW,
  KIND,
  LINE_ROW,
  overlap,
  PEN,
  HATCH,
  LATER,
  SEAL,
  SLOPE_X,
  SLOPE_Y,
  type Sheet,
} from './sheet.js';

/** A line within this many pixels of a face's plane lies in it. Models and p5's matrices are that rough. */
const IN_PLANE = 0.02;
/** What shows through a gap narrower than this many pixels is not drawn. */
const CHINK = 0.05;

/** A visible part of a line. */
export interface Piece {
  x0: number;
  y0: number;
  x1: number;
  y1: number;
  pen: number;
  kind: number;
}

export function visiblePieces(sheet: Sheet, search: Search): Piece[] {
  const { faces, lines } = sheet;
  const pieces: Piece[] = [];
  const span = [0, 1];
  let shown: number[] = [];
  let line = 0;

  function hideBy(face: number): boolean {
    const at = face * FACE_ROW;
    const start = behind(faces, at, lines[line], lines[line + 1], lines[line + 2]);
    const end = behind(faces, at, lines[line + 3], lines[line + 4], lines[line + 5]);
    // In one plane, a later face paints over hatching. It paints over lines only where it is square to the
    // view, as in a flat drawing: elsewhere p5 lifts its strokes toward the eye.
    const paintsOver = at >= lines[line + LATER] && (lines[line + KIND] === HATCH || isSquare(faces, at));
    const limit = paintsOver ? -IN_PLANE : IN_PLANE;
    if ((start <= limit && end <= limit) || !overlap(faces, at, lines, line, span)) return false;

    const atFrom = start + (end - start) * span[0];
    const atTo = start + (end - start) * span[1];
    if (atFrom <= limit && atTo <= limit) return false;
    // The tolerance decides whether the face hides anything, but the cut is at the plane itself. Otherwise
    // each edge that leads away behind a solid would leave a stub.
    if (Math.min(atFrom, atTo) < Math.min(limit, 0)) span[start < end ? 0 : 1] = start / (start - end);
    if (span[0] <= shown[0] && span[1] >= shown[shown.length - 1]) shown = [];
    else subtract(shown, span[0], span[1]);
    return shown.length === 0;
  }

  for (; line < lines.length; line += LINE_ROW) {
    const x0 = lines[line];
    const y0 = lines[line + 1];
    const x1 = lines[line + 3];
    const y1 = lines[line + 4];
    // A little farther, for a face in the line's plane that rounding has put just behind it.
    const far = Math.max(lines[line + 2], lines[line + 5]) + 1e-6;
    shown = [0, 1];
    search(x0, y0, x1, y1, SEAL, hideBy, far);
    for (let i = 0; i < shown.length; i += 2) {
      const whole = { x0, y0, x1, y1, pen: lines[line + PEN], kind: lines[line + KIND] };
      const piece = partOf(whole, shown[i], shown[i + 1]);
      if (shown[i + 1] - shown[i] === 1 || lengthOf(piece) > CHINK) pieces.push(piece);
    }
  }
  return pieces;
}

function isSquare(faces: number[], at: number): boolean {
  return Math.abs(faces[at + SLOPE_X]) + Math.abs(faces[at + SLOPE_Y]) < faces[at + DEPTH_UNIT] * 1e-5;
}

export function faceTree({ faces, depthPerPixel }: Sheet): Search {
  const count = faces.length / FACE_ROW;
  const boxes = new Float64Array(count * 6);
  for (let face = 0; face < count; face++) boxOf(faces, face * FACE_ROW, boxes, face * 6);
  return boxTree(boxes, count / depthPerPixel / 2);
}

/** Writes the box around the face at `at`. */
export function boxOf(faces: number[], at: number, out: Float64Array | number[], to: number): void {
  for (let k = 0; k < 3; k++) {
    out[to + k] = Math.min(faces[at + k], faces[at + k + 3], faces[at + k + 6]);
    out[to + k + 3] = Math.max(faces[at + k], faces[at + k + 3], faces[at + k + 6]);
  }
}

/** Takes a span out of `spans`: starts and ends in turn, in rising order. */
export function subtract(spans: number[], from: number, to: number): void {
  if (!(from < to)) return;
  let first = 0;
  while (first < spans.length && spans[first] < from) first++;
  let last = first;
  while (last < spans.length && spans[last] <= to) last++;
  // The bounds between them go. An odd place is inside a span, which now ends or starts there.
  spans.splice(first, last - first, ...[from, to].slice(1 - (first & 1), 1 + (last & 1)));
}

export function partOf({ x0, y0, x1, y1, pen, kind }: Piece, from: number, to: number): Piece {
  const dx = x1 - x0;
  const dy = y1 - y0;
  return { x0: x0 + dx * from, y0: y0 + dy * from, x1: x0 + dx * to, y1: y0 + dy * to, pen, kind };
}

export function lengthOf({ x0, y0, x1, y1 }: Piece): number {
  return Math.sqrt((x1 - x0) ** 2 + (y1 - y0) ** 2);
}
