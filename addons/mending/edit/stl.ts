import type { Mesh } from '../../../lib/mesh/mesh.js';
import {
  type Job,
  keyOf,
  HEADER_BYTES,
  parseNumber,
  readStl,
  RECORD_BYTES,
  VERTEX,
} from '../../models/index.js';
import { checked, markedFaces, marks } from '../face-lists.js';
import { Changes } from './changes.js';
import { pointsToFront, withBytes, type EditableModel } from './editable.js';
import { negated, nextWord, TextEdits, type Span } from './text-edits.js';

const NORMAL = keyOf('normal');

/** Swaps each flipped facet's last two corners, and negates its normal unless that was right all along. */
export async function editStl(job: Job): Promise<EditableModel> {
  const { file, bytes } = job;
  const { mesh, places } = await readStl(job);
  return {
    file,
    bytes,
    mesh,
    flipsWith: (face) => [checked(mesh, face)],
    canFlip: () => true,
    save(flipped) {
      const faces = markedFaces(marks(mesh, flipped));
      const changes = new Changes();
      for (const face of faces) changes.add(mesh.sourceOf!(face).line, 'corners', face);
      return withBytes({ changes, flipped: faces, refused: new Uint32Array(), certified: [] }, () =>
        places ? flipText(bytes, mesh, faces, places) : flipBinary(bytes, mesh, faces),
      );
    },
  };
}

function flipBinary(original: Uint8Array, mesh: Mesh, faces: Uint32Array): Uint8Array {
  const bytes = original.slice();
  const view = new DataView(bytes.buffer);
  for (const face of faces) {
    const at = HEADER_BYTES + face * RECORD_BYTES;
    bytes.set(original.subarray(at + 36, at + 48), at + 24);
    bytes.set(original.subarray(at + 24, at + 36), at + 36);
    const normal = [0, 4, 8].map((offset) => view.getFloat32(at + offset, true));
    if (!pointsToFront(mesh, face, face + 1, normal)) continue;
    normal.forEach((value, axis) => view.setFloat32(at + axis * 4, value && -value, true));
  }
  return bytes;
}

function flipText(bytes: Uint8Array, mesh: Mesh, faces: Uint32Array, places: Int32Array): Uint8Array {
  const edits = new TextEdits(bytes);
  for (const face of faces) {
    const [line, start, end] = places.subarray(face * 3, face * 3 + 3);
    const corners: Span[] = [];
    for (const scan = edits.scan(line, start); scan.at < end;) {
      const key = scan.keyword();
      if (key === 0) scan.nextLine();
      const numbers: Span[] = [];
      while ((key === VERTEX || key === NORMAL) && numbers.length < 3 && scan.more())
        numbers.push(nextWord(scan));
      if (key === VERTEX) corners.push([numbers[0][0], numbers[2][1]]);
      if (key !== NORMAL) continue;
      const normal = numbers.map((span) => parseNumber(edits.text(span)));
      if (pointsToFront(mesh, face, face + 1, normal))
        for (const span of numbers) edits.replace(span, negated(edits.text(span)));
    }
    edits.swap(corners[1], corners[2]);
  }
  return edits.apply();
}
