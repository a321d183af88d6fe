import { gather } from '../../../lib/mesh/arrays.js';
import { Mesh } from '../../../lib/mesh/mesh.js';
import { shade, weld } from '../../geometry/index.js';
import { ModelError } from '../errors.js';
import { sourceByTable, type Job } from '../job.js';
import { originFor, parseNearOrigin, toFloat32 } from '../origin.js';
import { isBinaryStl, parseBinary } from './binary.js';
import { parseText, type Facets } from './text.js';

export interface StlModel extends Pick<Facets, 'places'> {
  readonly mesh: Mesh;
}

/** The order of the corners decides the front. The file's normals, often zero or stale, are not used. */
export async function readStl(job: Job): Promise<StlModel> {
  const { file, pause, creaseAngle } = job;
  const { corners, places } = await parseStl(job);
  if (corners.length === 0) throw new ModelError(file, 1, 'there are no faces');
  await pause(0.5);
  const { pointOf, vertexOf } = weld(corners);
  const points = gather(corners, 3, vertexOf);
  await pause(0.6);
  const { indices, normals, origins } = shade(points, pointOf, { creaseAngle, isWelded: true });
  const positions = gather(points, 3, origins);
  return { places, mesh: new Mesh({ positions, indices, normals, sourceOf: sourceByTable(file, places) }) };
}

async function parseStl(job: Job): Promise<Facets> {
  if (isBinaryStl(job.bytes)) {
    // Its numbers are rounded already, but a GPU would round them again as it moved them into view.
    const corners = parseBinary(job);
    return { corners: job.recenter ? toFloat32(corners, originFor([corners])) : corners };
  }
  if (!job.recenter) return parseText(job);
  return parseNearOrigin(
    (origin) => parseText(job, origin),
    ({ corners }) => corners,
  );
}
