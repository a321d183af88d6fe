// Where two solids pass through each other, their union has a crease that is an edge of neither.
import type { Search } from './box-tree.js';
import { boxOf } from './hide.js';
import { addLine, behind, CROSSING_PEN, FACE_ROW, mix, OUTLINE, overlap, type Sheet } from './sheet.js';

/** A corner within this many pixels of a plane is on it. */
const ON_PLANE = 0.004;

/** Adds a line wherever a face passes through another, or stands on it. */
export function addCrossings(sheet: Sheet, search: Search): void {
  const { faces } = sheet;
  const box = [0, 0, 0, 0, 0, 0];
  const span = [0, 1];
  let at = 0;

  /** How far a corner, given by its place in `faces`, lies behind a face. */
  function side(corner: number, face: number): number {
    const distance = behind(faces, face, faces[corner], faces[corner + 1], faces[corner + 2]);
    return Math.abs(distance) < ON_PLANE ? 0 : distance;
  }

  function straddles(face: number, plane: number): boolean {
    const a = side(face, plane);
    const b = side(face + 3, plane);
    const c = side(face + 6, plane);
    return a * b < 0 || b * c < 0 || c * a < 0;
  }

  /** Adds the line along which `face` meets the plane of `other`, as far as it lies within `other`. */
  function addCrossing(face: number, other: number): void {
    const ends: number[][] = [];
    for (let p = face + 6, q = face; q < face + 9; p = q, q += 3) {
      const from = side(p, other);
      const to = side(q, other);
      if (from === 0) ends.push(faces.slice(p, p + 3));
      if (from * to < 0) ends.push(mix(faces.slice(p, p + 3), faces.slice(q, q + 3), from / (from - to)));
    }
    if (ends.length !== 2) return;
    const [a, b] = ends;
    if (!overlap(faces, other, [...a, ...b], 0, span)) return;
    // Faces that only share a corner overlap by the seal.
    if ((span[1] - span[0]) * (Math.abs(b[0] - a[0]) + Math.abs(b[1] - a[1])) < 0.01) return;
    addLine(sheet, mix(a, b, span[0]), mix(a, b, span[1]), faces[at + CROSSING_PEN], OUTLINE);
  }

  // Neighbours that share an edge straddle neither's plane, and so add nothing.
  function meet(face: number): void {
    const other = face * FACE_ROW;
    if (other >= at && faces[other + CROSSING_PEN] >= 0) return;
    if (straddles(other, at)) addCrossing(at, other);
    else if (straddles(at, other)) addCrossing(other, at);
  }

  for (; at < faces.length; at += FACE_ROW) {
    if (faces[at + CROSSING_PEN] < 0) continue;
    boxOf(faces, at, box, 0);
    search(box[0], box[1], box[3], box[4], 0, meet, box[5], box[2]);
  }
}
