import { Numbering } from '../../geometry/index.js';
import { integers, VN, type ObjModel } from '../../models/index.js';
import { pointsToFront } from './editable.js';
import { negated, type Span, type TextEdits } from './text-edits.js';

/** The new text of a corner, or nothing if it stays. */
type Respell = (word: Span, corner: number, line: number) => string | undefined;

// What the corners that use a normal need of it, as bits.
const AS_IT_IS = 1;
const NEGATED = 2;

/**
 * Makes the normals of the reversed polygons point to their new front. A normal that only such corners use is
 * negated where it stands. One that others still need is swapped for its opposite, which is added if the file
 * has none. Returns how to rewrite a corner's text, if any needs it.
 */
export function turnNormals(edits: TextEdits, model: ObjModel, isReversed: Uint8Array): Respell | undefined {
  const { corners, normals } = model.obj;
  const staleLines = findStale(model, isReversed);
  if (!staleLines) return undefined;
  const rowOf = (corner: number): number => corners[corner * 3 + 2];
  const rowCount = normals.length / 3;

  const lineOfRow = new Uint32Array(rowCount);
  const rowsBefore = new Uint32Array(edits.lineCount + 1);
  for (let line = 1, row = 0; line <= edits.lineCount; line++) {
    rowsBefore[line] = row;
    if (edits.scan(line).keyword() === VN) lineOfRow[++row] = line;
  }
  const numbersOf = (row: number): Span[] => edits.words(lineOfRow[row]).slice(1, 4);

  const needs = new Uint8Array(rowCount);
  staleLines.forEach((line, corner) => (needs[rowOf(corner)] |= line ? NEGATED : AS_IT_IS));
  for (let row = 1; row < rowCount; row++) {
    if (needs[row] === NEGATED)
      for (const span of numbersOf(row)) edits.replace(span, negated(edits.text(span)));
  }
  if (!needs.includes(AS_IT_IS | NEGATED)) return undefined;

  const valueOf = numberValues(normals);
  /** For each value, the row that has it, or 0. Each old row may add its opposite. */
  const rowByValue = new Uint32Array(rowCount * 2);
  for (let row = rowCount - 1; row > 0; row--) if (needs[row] !== NEGATED) rowByValue[valueOf(row, 1)] = row;
  /** First in each three, the old row that an added normal follows. They are numbered on from the last old row. */
  const added = integers();
  const newRows = staleLines.map((line, corner) => {
    const old = rowOf(corner);
    if (!line || needs[old] === NEGATED) return old;
    const opposite = valueOf(old, -1);
    // Most readers need a normal to come before its use.
    if (rowByValue[opposite] === 0 || lineOfRow[rowByValue[opposite]] > line) {
      rowByValue[opposite] = rowCount + added.length / 3;
      const after = rowsBefore[line];
      added.add(after, 0, 0);
      const text = numbersOf(old).map((span) => negated(edits.text(span)));
      edits.insertBefore(after > 0 ? edits.lineAfter(lineOfRow[after]) : 1, `vn ${text.join(' ')}`);
    }
    return rowByValue[opposite];
  });

  // Where normals and faces alternate, an added normal renumbers all that come after it.
  const addedUpTo = new Uint32Array(rowCount);
  for (let at = 0; at < added.length; at += 3) addedUpTo[added.items[at]]++;
  for (let row = 1; row < rowCount; row++) addedUpTo[row] += addedUpTo[row - 1];
  return (word, corner, line) => {
    const row = newRows[corner];
    if (row === 0) return undefined;
    const extra = row - rowCount;
    const number = extra < 0 ? row + addedUpTo[row - 1] : added.items[extra * 3] + extra + 1;
    const text = edits.text(word);
    const start = text.lastIndexOf('/') + 1;
    const old = Number(text.slice(start));
    // A negative number counts back from the last normal so far.
    const wanted = old < 0 ? number - (rowsBefore[line] + addedUpTo[rowsBefore[line]]) - 1 : number;
    return wanted === old ? undefined : text.slice(0, start) + wanted;
  };
}

/** For each corner whose normal points to the old front of a reversed polygon, its line. Nothing if none does. */
function findStale({ mesh, obj }: ObjModel, isReversed: Uint8Array): Uint32Array | undefined {
  const { polygons, corners, normals } = obj;
  if (!obj.uses[2]) return undefined;
  const lines = new Uint32Array(corners.length / 3);
  for (let polygon = 0; polygon < isReversed.length; polygon++) {
    if (!isReversed[polygon]) continue;
    const [first, end] = [polygons[polygon * 3 - 2] ?? 0, polygons[polygon * 3 + 1]];
    // Each polygon has two faces fewer than corners.
    const [firstFace, endFace] = [first - 2 * polygon, end - 2 * (polygon + 1)];
    for (let corner = first; corner < end; corner++) {
      const at = corners[corner * 3 + 2] * 3;
      if (pointsToFront(mesh, firstFace, endFace, normals.subarray(at, at + 3)))
        lines[corner] = polygons[polygon * 3];
    }
  }
  return lines.some(Boolean) ? lines : undefined;
}

/** Gives equal normals one number. It is asked about a row as it is (1) or negated (−1). */
function numberValues(normals: Float32Array): (row: number, sign: number) => number {
  const values = new Numbering(normals.length / 3);
  const value = new Float32Array(3);
  const bits = new Int32Array(value.buffer);
  return (row, sign) => {
    // Adding 0 turns −0 into 0.
    for (let axis = 0; axis < 3; axis++) value[axis] = sign * normals[row * 3 + axis] + 0;
    return values.of(bits[0], bits[1], bits[2], 0);
  };
}
