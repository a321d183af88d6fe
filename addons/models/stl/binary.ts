// Binary STL: 80 bytes of comment, a count of facets, and for each a record of a normal, three corners and two spare bytes.
import { MAX_TRIANGLES, ModelError, TOO_LARGE } from '../errors.js';
import { decode } from '../files/bytes.js';
import type { Job } from '../job.js';

export const HEADER_BYTES = 84;
export const RECORD_BYTES = 50;

/** Binary headers may begin with "solid" too. But a count or a first record has a byte of 0 or 1, as no text does. */
export function isBinaryStl(bytes: Uint8Array): boolean {
  // The exception is a solid's name that was padded with zeros.
  return (
    bytes.subarray(0, HEADER_BYTES + RECORD_BYTES).some((byte) => byte < 2) &&
    !/outer\s+loop\s+vertex/i.test(decode(bytes.subarray(0, 512)))
  );
}

/** Nine numbers a facet. */
export function parseBinary(job: Job): Float32Array {
  const { bytes, file } = job;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const count = countFacets(job, view);
  if (count > MAX_TRIANGLES) throw new ModelError(file, 1, TOO_LARGE);
  const corners = new Float32Array(count * 9);
  for (let face = 0, to = 0; face < count; face++) {
    for (let at = HEADER_BYTES + face * RECORD_BYTES + 12, end = to + 9; to < end; at += 4) {
      const value = (corners[to++] = view.getFloat32(at, true));
      if (value - value !== 0) throw new ModelError(file, face + 1, `"${value}" is not a finite number`);
    }
  }
  return corners;
}

/** Programs that stream their output often leave a wrong count in the header. The length is the better witness. */
function countFacets({ bytes, file, onWarning }: Job, view: DataView): number {
  const warn = (cause: string): void => onWarning(new ModelError(file, 0, cause));
  const stated = bytes.length < HEADER_BYTES ? 1 : view.getUint32(HEADER_BYTES - 4, true);
  const room = Math.max(0, Math.floor((bytes.length - HEADER_BYTES) / RECORD_BYTES));
  const startOf = (face: number): number => HEADER_BYTES + face * RECORD_BYTES;
  if (stated === room) return stated;
  if (stated > room && bytes.length !== startOf(room))
    throw new ModelError(file, room + 1, `the file is cut short: it holds ${room} of ${stated} faces`);
  if (bytes.subarray(startOf(room)).some((byte) => byte > 32)) {
    warn(
      `the ${bytes.length - startOf(stated)} bytes after the last face that the header counts are not read`,
    );
    return stated;
  }

  // Padding is one byte over and over: nearly always 0.
  const isPadding = (face: number): boolean =>
    bytes.subarray(startOf(face), startOf(face + 1) - 2).every((byte, _, record) => byte === record[0]);
  let count = room;
  while (count > 0 && count !== stated && isPadding(count - 1)) count--;
  if (count !== stated)
    warn(`the header gives ${stated} as the number of faces, but the file holds ${count}`);
  return count;
}
