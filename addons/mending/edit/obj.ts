import { type Job, VN, readObj, type ObjModel } from '../../models/index.js';
import { agreement, checked, Wishes, type Change, type EditableModel } from './editable.js';
import { negated, Patch } from './patch.js';

export async function editObj(job: Job): Promise<EditableModel> {
  const { file, bytes } = job;
  const model = await readObj(job);
  const { mesh, places } = model;
  const polygonOf = (face: number): number => places[face * 3 + 1];

  function flipsWith(face: number): number[] {
    let first = checked(mesh, face);
    while (polygonOf(first - 1) === polygonOf(face)) first--;
    const faces = [];
    for (let other = first; polygonOf(other) === polygonOf(face); other++) faces.push(other);
    return faces;
  }

  return {
    file,
    bytes,
    mesh,
    flipsWith,
    canFlip: () => true,
    save(flipped, undecided) {
      const wishes = new Wishes(mesh, flipped, undecided);
      const changes = new Map<number, Change>();
      let previous = -1;
      for (const face of wishes.unmet()) {
        if (polygonOf(face) === previous) continue;
        previous = polygonOf(face);
        const faces = flipsWith(face);
        if (wishes.turnIfWanted(faces))
          changes.set(previous, { line: places[face * 3], kind: 'corners', faces });
      }
      return {
        bytes: write(new Patch(bytes, true), model, changes),
        changes: [...changes.values()],
        refused: wishes.unmet(),
        certified: [],
      };
    },
  };
}

/** Reverses the corners of the changed polygons after the first, so that quads keep their diagonal. */
function write(patch: Patch, model: ObjModel, changes: Map<number, Change>): Uint8Array {
  const { polygons } = model.obj;
  const respell = turnNormals(patch, model, changes);
  for (let polygon = 0; polygon * 3 < polygons.length; polygon++) {
    const isChanged = changes.has(polygon);
    if (!isChanged && !respell) continue;
    const line = polygons[polygon * 3];
    const first = polygons[polygon * 3 - 2] ?? 0;
    const words = patch.words(line).slice(1);
    words.forEach((span, i) => {
      const from = isChanged ? (words.length - i) % words.length : i;
      const corner = patch.text(words[from]);
      const spelled = respell?.(corner, first + from, line) ?? corner;
      if (from !== i || spelled !== corner) patch.replace(span, spelled);
    });
  }
  return patch.apply();
}

type Respell = (text: string, corner: number, line: number) => string;

/**
 * Makes the normals of the changed polygons point to their new front. A normal that only such corners use is
 * negated where it stands. One that others still need is swapped for its opposite, which is added if the file
 * has none. Returns how to rewrite a corner's text, if any needs it.
 */
function turnNormals(
  patch: Patch,
  { mesh, obj }: ObjModel,
  changes: Map<number, Change>,
): Respell | undefined {
  const { polygons, corners, normals } = obj;
  const rowOf = (corner: number): number => corners[corner * 3 + 2];
  const normal = (row: number): Float32Array => normals.subarray(row * 3, row * 3 + 3);
  /** The line of each corner whose normal points to the old front. */
  const stale = new Map<number, number>();
  for (const [polygon, { line, faces }] of changes) {
    for (let corner = polygons[polygon * 3 - 2] ?? 0; corner < polygons[polygon * 3 + 1]; corner++) {
      if (agreement(mesh, faces, normal(rowOf(corner))) > 0) stale.set(corner, line);
    }
  }
  if (stale.size === 0) return undefined;

  const lineOfRow = [0];
  const rowsBefore = [0];
  for (let line = 1; line <= patch.lineCount; line++) {
    rowsBefore.push(lineOfRow.length - 1);
    if (patch.scan(line).keyword() === VN) lineOfRow.push(line);
  }
  const isKept = new Uint8Array(lineOfRow.length);
  for (let corner = 0; corner * 3 < corners.length; corner++)
    if (!stale.has(corner)) isKept[rowOf(corner)] = 1;
  const inPlace = new Set(Array.from(stale.keys(), rowOf).filter((row) => !isKept[row]));
  const numbersOf = (row: number) => patch.words(lineOfRow[row]).slice(1, 4);
  for (const row of inPlace)
    for (const span of numbersOf(row)) patch.replace(span, negated(patch.text(span)));

  const rowByValue = new Map<string, number>();
  for (let row = lineOfRow.length - 1; row > 0; row--)
    if (!inPlace.has(row)) rowByValue.set(normal(row).join(), row);
  /** For each added normal, the old row that it follows. They are numbered on from the last old row. */
  const added: number[] = [];
  const replacements = new Map<number, number>();
  for (const [corner, line] of stale) {
    if (inPlace.has(rowOf(corner))) continue;
    const opposite = normal(rowOf(corner))
      .map((value) => -value)
      .join();
    let row = rowByValue.get(opposite);
    // Most readers need a normal to come before its use.
    if (row === undefined || lineOfRow[row] > line) {
      rowByValue.set(opposite, (row = lineOfRow.length + added.length));
      const after = rowsBefore[line];
      added.push(after);
      const text = numbersOf(rowOf(corner)).map((span) => negated(patch.text(span)));
      patch.insertBefore(after > 0 ? patch.lineAfter(lineOfRow[after]) : 1, `vn ${text.join(' ')}`);
    }
    replacements.set(corner, row);
  }
  if (replacements.size === 0) return undefined;

  // Where normals and faces alternate, an added normal renumbers all that come after it.
  const addedUpTo = new Uint32Array(lineOfRow.length);
  for (const after of added) addedUpTo[after]++;
  for (let row = 1; row < addedUpTo.length; row++) addedUpTo[row] += addedUpTo[row - 1];
  return (text, corner, line) => {
    const row = replacements.get(corner) ?? rowOf(corner);
    if (row === 0) return text;
    const extra = row - lineOfRow.length;
    const number = extra < 0 ? row + addedUpTo[row - 1] : added[extra] + extra + 1;
    const count = rowsBefore[line] + addedUpTo[rowsBefore[line]];
    return text.replace(/[^/]+$/, (old) => {
      const wanted = +old < 0 ? number - count - 1 : number;
      return wanted === +old ? old : `${wanted}`;
    });
  };
}
