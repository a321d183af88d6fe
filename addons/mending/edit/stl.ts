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
import { agreement, checked, type EditableModel } from './editable.js';
import { negated, nextWord, Patch, type Span } from './patch.js';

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
      const faces = Array.from(new Set(Array.from(flipped)), (face) => checked(mesh, face)).sort(
        (a, b) => a - b,
      );
      return {
        bytes: places ? flipText(bytes, mesh, faces, places) : flipBinary(bytes, mesh, faces),
        changes: faces.map((face) => ({ line: mesh.sourceOf!(face).line, kind: 'corners', faces: [face] })),
        refused: [],
        certified: [],
      };
    },
  };
}

function flipBinary(original: Uint8Array, mesh: Mesh, faces: number[]): Uint8Array {
  const bytes = original.slice();
  const view = new DataView(bytes.buffer);
  for (const face of faces) {
    const at = HEADER_BYTES + face * RECORD_BYTES;
    bytes.set(original.subarray(at + 36, at + 48), at + 24);
    bytes.set(original.subarray(at + 24, at + 36), at + 36);
    const normal = [0, 4, 8].map((offset) => view.getFloat32(at + offset, true));
    if (!(agreement(mesh, [face], normal) > 0)) continue;
    normal.forEach((value, axis) => view.setFloat32(at + axis * 4, value && -value, true));
  }
  return bytes;
}

function flipText(bytes: Uint8Array, mesh: Mesh, faces: number[], places: Int32Array): Uint8Array {
  const patch = new Patch(bytes);
  for (const face of faces) {
    const [line, start, end] = places.subarray(face * 3, face * 3 + 3);
    const corners: Span[] = [];
    for (const scan = patch.scan(line, start); scan.at < end;) {
      const key = scan.keyword();
      if (key === 0) scan.nextLine();
      const numbers: Span[] = [];
      while ((key === VERTEX || key === NORMAL) && numbers.length < 3 && scan.more())
        numbers.push(nextWord(scan));
      if (key === VERTEX) corners.push([numbers[0][0], numbers[2][1]]);
      else if (
        key === NORMAL &&
        agreement(
          mesh,
          [face],
          numbers.map((span) => parseNumber(patch.text(span))),
        ) > 0
      ) {
        for (const span of numbers) patch.replace(span, negated(patch.text(span)));
      }
    }
    patch.swap(corners[1], corners[2]);
  }
  return patch.apply();
}
