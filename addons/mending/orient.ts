// Turns faces outward. Views from all around vote on the faces that they reach. Faces are joined into patches
// over their seams, the most telling first, unless their votes forbid it, and each patch is turned as a whole.
import { allFaces, Mesh } from '../../lib/mesh/mesh.js';
import { Patches } from './patches.js';
import { planesOf } from '../../lib/mesh/planes.js';
import { reverseFaces } from './reverse.js';
import { DOUBTFUL, findSeams } from './seams.js';
import { areaOf, survey, weldLoosely } from './survey.js';
import { gather } from '../../lib/mesh/arrays.js';

export interface Oriented {
  /** The same faces in the same order. Only the undecided ones are two-sided. */
  readonly mesh: Mesh;
  /** The faces that were reversed. */
  readonly flipped: Uint32Array;
  /** The faces of sheets, which have no inside. */
  readonly undecided: Uint32Array;
}

const VIEWS = 80;
/** Winding that is this consistent, nine parts in ten, was meant. */
const MEANT = 0.8;

/** Turns the faces of a mesh outward. */
export function orient(mesh: Mesh): Oriented {
  if (!mesh?.twoSided) throw new TypeError('p5.cull: orient() takes a Mesh (see Mesh.from).');
  const faces = allFaces(mesh.faceCount);
  const { shape, given } = withoutWinding(mesh);
  const patches = new Patches(shape, countVotes(shape), given);
  const seams = findSeams(shape);
  for (const pairs of seams.slice(0, DOUBTFUL)) patches.join(pairs);

  // Where nothing is seen, a solid inside another looks like a cavity. If the given winding is right where it
  // can be checked, or all backward, then it tells them apart.
  let agreed = 0;
  let checked = 0;
  for (const face of faces) {
    const side = patches.sideOf(face) ^ given[face];
    if (!patches.isOneSided(side)) continue;
    agreed += areaOf(shape, face) * Math.sign(patches.lead(side));
    checked += areaOf(shape, face);
  }
  const trust = Math.abs(agreed) < MEANT * checked ? 0 : Math.sign(agreed) || 1;

  // A verdict is 1 to leave a face and −1 to reverse it.
  const verdicts = new Int8Array(faces.length);
  const twoSided = new Uint8Array(faces.length);
  const judge = (face: number, mustDecide: boolean): void => {
    const side = patches.sideOf(face) ^ given[face];
    const lead = patches.lead(side);
    const asGiven = patches.asGiven(side);
    const meant = Math.abs(asGiven) > MEANT ? asGiven : 0;
    const isSeen = patches.isSeen(side);
    const bulge = patches.bulge(side);
    let verdict = patches.isOneSided(side) ? lead : 0;
    if (!isSeen && !mesh.twoSided[face] && (bulge || !patches.isSeenBothWays(side))) verdict = meant * trust;
    if (!isSeen && mustDecide) verdict ||= bulge;
    twoSided[face] = +!verdict;
    // A sheet stays two-sided, but is wound one way throughout.
    if (isSeen || mustDecide) verdict ||= meant || lead || asGiven || 1 - 2 * (side & 1);
    verdicts[face] = Math.sign(verdict);
  };
  for (const face of faces) judge(face, false);
  for (const pairs of seams.slice(DOUBTFUL)) patches.join(pairs);
  for (const face of faces) {
    if (!areaOf(shape, face)) verdicts[face] = twoSided[face] = 0;
    else if (!verdicts[face]) judge(face, true);
  }

  const flipped = faces.filter((face) => verdicts[face] < 0);
  const undecided = faces.filter((face) => twoSided[face]);
  return { mesh: reverseFaces(mesh, flipped).with({ twoSided }), flipped, undecided };
}

/**
 * The mesh welded, and wound in a way that does not depend on how it came, so that a second run sees just what
 * the first did. `given` is 1 for each face that came the other way round.
 */
function withoutWinding(mesh: Mesh): { shape: Mesh; given: Uint8Array } {
  const { pointOf, vertexOf } = weldLoosely(mesh);
  const indices = gather(pointOf, 1, mesh.indices);
  const given = mesh.twoSided.map((_, face) => +(indices[face * 3 + 1] > indices[face * 3 + 2]));
  const shape = new Mesh({ positions: gather(mesh.positions, 3, vertexOf), indices });
  return { shape: shape.flip(allFaces(mesh.faceCount).filter((face) => given[face])), given };
}

/** For each face, how many samples showed its front and how many its back. */
function countVotes(shape: Mesh): Uint32Array {
  const votes = new Uint32Array(shape.faceCount * 2);
  const planes = planesOf(shape);
  const look = survey(shape, shape.faceCount > 20_000 ? 400 : 256);
  for (let view = 0; view < VIEWS; view++) {
    const { owners, towardViewer } = look(view, false);
    const { x, y, z } = towardViewer;
    for (let i = 0; i < owners.length; i++) {
      const at = owners[i] * 4;
      if (at >= 0) votes[at / 2 + +(planes[at] * x + planes[at + 1] * y + planes[at + 2] * z < 0)]++;
    }
  }
  return votes;
}
