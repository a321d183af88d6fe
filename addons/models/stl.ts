import { Mesh } from '../../lib/mesh/mesh.js';
import { shade, weld } from '../geometry/index.js';
import { gather } from '../../lib/mesh/arrays.js';
import { MAX_TRIANGLES, ModelError, TOO_LARGE } from './errors.js';
import type { Job } from './job.js';
import { floats, integers, keyOf, Scanner } from './scanner.js';

export const HEADER_BYTES = 84;
export const RECORD_BYTES = 50;
export const [SOLID, ENDSOLID, FACET, ENDFACET, VERTEX] = [
  'solid',
  'endsolid',
  'facet',
  'endfacet',
  'vertex',
].map(keyOf);

interface Facets {
  /** 9 numbers a face. */
  readonly corners: Float32Array;
  /** 3 numbers a face: the line of its `facet`, then the offsets at which the facet starts and ends. */
  readonly places?: Int32Array;
}

/** The order of the corners decides the front. The file's normals, often zero or stale, are not used. */
export async function readStl(job: Job): Promise<Facets & { mesh: Mesh }> {
  const { bytes, file, pause, creaseAngle } = job;
  // Binary headers may begin with "solid" too. But the top byte of a face count is 0 or 1, as no text is.
  const facets = bytes.subarray(0, HEADER_BYTES).some((byte) => byte < 2)
    ? readBinary(job)
    : await readText(job);
  const { corners, places } = facets;
  if (corners.length === 0) throw new ModelError(file, 1, 'there are no faces');
  await pause(0.5);
  const { pointOf, vertexOf } = weld(corners);
  const points = gather(corners, 3, vertexOf);
  await pause(0.6);
  const { indices, normals, origins } = shade(points, pointOf, { creaseAngle, isWelded: true });
  const positions = gather(points, 3, origins);
  return {
    ...facets,
    mesh: new Mesh({ positions, indices, normals, sourceOf: sourceByTable(file, places) }),
  };
}

/** Each face's line is the first of three numbers in `places`. Without those, it is the face's number. */
export function sourceByTable(file: string, places?: Int32Array): Mesh['sourceOf'] {
  return (face) => ({ file, line: places ? places[face * 3] : face + 1 });
}

function readBinary({ bytes, file }: Job): Facets {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const present = Math.max(0, Math.floor((bytes.length - HEADER_BYTES) / RECORD_BYTES));
  const count = bytes.length < HEADER_BYTES ? 1 : view.getUint32(HEADER_BYTES - 4, true);
  if (count > present)
    throw new ModelError(file, present + 1, `the file is cut short: it holds ${present} of ${count} faces`);
  if (count > MAX_TRIANGLES) throw new ModelError(file, 1, TOO_LARGE);
  const corners = new Float32Array(count * 9);
  for (let face = 0, to = 0; face < count; face++) {
    for (let at = HEADER_BYTES + face * RECORD_BYTES + 12, end = to + 9; to < end; at += 4) {
      const value = (corners[to++] = view.getFloat32(at, true));
      if (value - value !== 0) throw new ModelError(file, face + 1, `"${value}" is not a finite number`);
    }
  }
  return { corners };
}

async function readText({ bytes, file, pause }: Job): Promise<Facets> {
  const scan = new Scanner(bytes, file);
  const corners = floats();
  const places = integers();
  let inSolid = false;
  /** Of the facet that is open, or 0. */
  let line = 0;
  let start = 0;
  const endFacet = (): void => {
    const count = corners.length / 3 - places.length;

    if (count !== 3) scan.fail(`a facet has ${count} vertices instead of 3`);
    if (places.length >= MAX_TRIANGLES * 3) scan.fail(TOO_LARGE);
    places.add(line, start, scan.at);
    line = 0;
  };
  await scan.eachLine(
    () => {
      for (let key = scan.keyword(); key !== 0; key = scan.keyword()) {
        if (key === VERTEX && line) corners.add(scan.number(), scan.number(), scan.number());
        else if (key === VERTEX) scan.fail('a vertex is outside any facet');
        else if (key === ENDFACET) endFacet();
        else if (line && (key === FACET || key === SOLID || key === ENDSOLID))
          scan.fail('"endfacet" is missing');
        else if (key === FACET) {
          line = scan.line;
          start = scan.at;
        } else if (key === SOLID || key === ENDSOLID) {
          inSolid = key === SOLID;
          // The rest is a name, unless the whole file is on one line.
          const { at } = scan;
          if (/\bfacet\s+normal/i.test(scan.rest())) scan.at = at;
        }
      }
    },
    pause,
    0.5,
  );
  scan.line--;
  if (inSolid || line) scan.fail('the file is cut short: it ends before "endsolid"');
  return { corners: corners.done(), places: places.done() };
}
