// ASCII STL. Only the words that frame a facet and its corners matter: "normal" and "outer loop" are passed over.
import { MAX_TRIANGLES, TOO_LARGE } from '../errors.js';
import type { Job } from '../job.js';
import { floats, integers, roomFor } from '../list.js';
import { NO_SHIFT } from '../origin.js';
import { keyOf, Scanner } from '../scanner.js';

export const [SOLID, ENDSOLID, FACET, ENDFACET, VERTEX] = [
  'solid',
  'endsolid',
  'facet',
  'endfacet',
  'vertex',
].map(keyOf);

export interface Facets {
  /** 9 numbers a face. */
  readonly corners: Float32Array;
  /** 3 numbers a face: the line of its `facet`, then the offsets at which the facet starts and ends. */
  readonly places?: Int32Array;
}

/** `origin` is subtracted from every corner. */
export async function parseText({ bytes, file, pause }: Job, origin = NO_SHIFT): Promise<Facets> {
  const scan = new Scanner(bytes, file);
  const corners = floats(roomFor(bytes, 16));
  const places = integers(roomFor(bytes, 32));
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
        if (key === VERTEX && line) scan.point(corners, origin);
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
