import type { Point } from '../../../lib/hack/vector.js';
import { boundsOf } from '../../../lib/mesh/bounds.js';
import type { Mesh } from '../../../lib/mesh/mesh.js';
import { planesOf } from '../../../lib/mesh/planes.js';
import { numbersWhere } from '../face-lists.js';
import { doubleArea } from '../face-size.js';
import { survey } from '../survey.js';
import type { Shape } from './shape.js';
import { twinsDiffer } from './twins.js';

/** Fewer votes than this may have come through a crack. */
export const QUORUM = 16;

const VIEWS = 80;
/** A view may draw large faces over each of its samples this often, before it is made smaller. */
const MOST_LAYERS = 8;
/** A face is large from this share of the area of the mesh's box. */
const LARGE = 1 / 200;
/** About how many samples of a view are enough for the smallest face. */
const SAMPLES_A_FACE = 32;
const SMALLEST_VIEW = 48;

/** For each face, how many samples of views from all around showed its front, and how many its back. */
export function countVotes(shape: Shape): Uint32Array {
  const { mesh, twins } = shape;
  const planes = planesOf(mesh);
  // Which of several faces in one place is seen is chance. So one is drawn, and all get its votes.
  const drawn = numbersWhere(mesh.faceCount, (face) => twins[face] === face);
  const look = survey(drawn.length < mesh.faceCount ? mesh.select(drawn) : mesh, viewSize(mesh, drawn));

  const votes = new Uint32Array(mesh.faceCount * 2);
  for (let view = 0; view < VIEWS; view++) {
    const { owners, towardViewer } = look(view, false);
    tally(owners, drawn, planes, towardViewer, votes);
  }
  twins.forEach((twin, face) => {
    if (twin === face) return;
    const against = twinsDiffer(mesh, face, twin);
    votes[face * 2] = votes[twin * 2 + against];
    votes[face * 2 + 1] = votes[twin * 2 + 1 - against];
  });
  return votes;
}

/** Counts each run of samples that show one face at a stroke. `owners` are places in `drawn`, or −1. */
function tally(
  owners: Int32Array,
  drawn: Uint32Array,
  planes: Float64Array,
  { x, y, z }: Point,
  votes: Uint32Array,
): void {
  for (let start = 0, end = 1; start < owners.length; start = end++) {
    const owner = owners[start];
    while (end < owners.length && owners[end] === owner) end++;
    if (owner < 0) continue;
    const face = drawn[owner];
    const isBack = planes[face * 4] * x + planes[face * 4 + 1] * y + planes[face * 4 + 2] * z < 0;
    votes[face * 2 + +isBack] += end - start;
  }
}

/** Small faces are skipped by the boxful when hidden. Large ones are not, but they need few samples. */
function viewSize(mesh: Mesh, drawn: Uint32Array): number {
  const planes = planesOf(mesh);
  const [x0, y0, z0, x1, y1, z1] = boundsOf(mesh.positions);
  const boxArea = 2 * ((x1 - x0) * (y1 - y0) + (y1 - y0) * (z1 - z0) + (z1 - z0) * (x1 - x0));
  let layers = 0;
  let leastShare = 1;
  for (let i = 0; i < drawn.length; i++) {
    const share = doubleArea(planes, drawn[i]) / 2 / boxArea;
    if (share > LARGE) layers += share;
    if (share > 0) leastShare = Math.min(leastShare, share);
  }
  const enough = Math.max(2 * SMALLEST_VIEW, Math.sqrt(SAMPLES_A_FACE / leastShare));
  const size = Math.min(enough, drawn.length > 20_000 ? 360 : 232);
  return Math.max(SMALLEST_VIEW, Math.round(size * Math.sqrt(Math.min(1, MOST_LAYERS / layers))));
}
