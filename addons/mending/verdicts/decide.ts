// Decides which faces of a mesh to turn. Faces are joined into patches over their seams, views from all around
// vote on the patches that they reach, and each patch is kept or turned as a whole.
import type { Mesh } from '../../../lib/mesh/mesh.js';
import { planesOf } from '../../../lib/mesh/planes.js';
import { markedFaces, numbersWhere } from '../face-lists.js';
import { doubleArea } from '../face-size.js';
import { undoHarm } from './balance.js';
import { chooseFronts } from './fronts.js';
import { groupPatches } from './groups.js';
import { intendedFronts, isWoundWithCare } from './intent.js';
import { Nesting } from './nesting.js';
import { OVERWHELMING, Patches } from './patches.js';
import { findPieces } from './pieces.js';
import { findRooms, forgetVotesThroughWalls, settleCavities, type SeenFrom } from './rooms.js';
import { findSeams, LIKELY_RANKS } from './seams.js';
import { shapeOf, type Shape } from './shape.js';
import { countVotes, QUORUM } from './votes.js';

export interface OrientOptions {
  /** Where the camera will be. It settles a model that can be read both ways. */
  readonly seenFrom?: SeenFrom;
}

/** Face numbers, in order. */
export interface Verdict {
  /** The faces that point the wrong way. */
  readonly flipped: Uint32Array;
  /** The faces of sheets, which have no outside. Those that disagree with their sheet are also `flipped`. */
  readonly undecided: Uint32Array;
  /**
   * The faces of inward shells around outward ones: rooms with their furniture, or hollow parts that are inside
   * out. They stay inward until `seenFrom` says which.
   */
  readonly ambiguous: Uint32Array;
}

export function decide(mesh: Mesh, { seenFrom }: OrientOptions = {}): Verdict {
  if (seenFrom !== undefined && seenFrom !== 'outside' && seenFrom !== 'inside')
    throw new RangeError(`p5.cull: seenFrom is 'outside' or 'inside', not '${String(seenFrom)}'.`);
  const shape = shapeOf(mesh);
  const votes = countVotes(shape);
  const seams = findSeams(shape, votes);
  const pieces = Patches.of(shape, findPieces(shape, seams.isSure), votes);
  // Twice, because two faces that are seen from opposite sides may each turn out to be part of a sheet.
  const patches = pieces.joined(seams.ranked, [...LIKELY_RANKS, ...LIKELY_RANKS]);

  const intended = intendedFronts(patches);
  const nesting = new Nesting(shape, patches);
  forgetVotesThroughWalls(patches, intended, nesting);
  const grouping = groupPatches(patches, seams, mesh.faceCount);
  const rooms = findRooms(patches, grouping, intended, nesting, seenFrom);
  const { fronts, isSheet } = chooseFronts(shape, seams, patches, grouping, intended, rooms, seenFrom);
  const isAmbiguous = (patch: number): boolean => !seenFrom && rooms[patch] !== 0;
  if (seenFrom || !rooms.some(Boolean)) settleCavities(patches, intended, nesting, rooms, fronts, seenFrom);

  // A front of 0 leaves each face of the patch as it was given.
  for (let patch = 0; patch < patches.count; patch++) {
    // If more than a few faces of a room disagree, they may be the ones that are right.
    const isDisputed = isAmbiguous(patch) && Math.abs(patches.majority(patch)) < OVERWHELMING;
    // A surface that passes through itself shows both of its sides, and may have been wound to suit.
    const gainsBacks =
      !rooms[patch] && patches.isClosed(patch) && patches.backsGained(patch, fronts[patch]) >= QUORUM;
    if (isDisputed || gainsBacks || !(patches.size(patch) > 0)) fronts[patch] = 0;
  }

  const planes = planesOf(shape.mesh);
  return {
    flipped: flipsFor(shape, patches, fronts),
    undecided: numbersWhere(
      mesh.faceCount,
      (face) => isSheet[patches.of(face)] && doubleArea(planes, face) > 0,
    ),
    ambiguous: numbersWhere(mesh.faceCount, (face) => isAmbiguous(patches.of(face))),
  };
}

/** The faces that disagree with most of their piece. It asks no view, so it is for surfaces without an outside. */
export function strayFaces(mesh: Mesh, { skipClosed = false } = {}): Uint32Array {
  const shape = shapeOf(mesh);
  const noVotes = new Uint32Array(mesh.faceCount * 2);
  const pieces = Patches.of(shape, findPieces(shape, findSeams(shape, noVotes).isSure), noVotes);
  const frontOf = (piece: number): number =>
    skipClosed && pieces.isClosed(piece) ? 0 : Math.sign(pieces.majority(piece));
  return flipsFor(
    shape,
    pieces,
    new Int8Array(pieces.count).map((_, piece) => frontOf(piece)),
  );
}

function flipsFor(shape: Shape, patches: Patches, fronts: Int8Array): Uint32Array {
  const isFlipped = shape.given.map(
    (isReversed, face) => +(fronts[patches.of(face)] * patches.signOf(face) === (isReversed ? 1 : -1)),
  );
  if (isFlipped.includes(1)) undoHarm(shape, isFlipped, isWoundWithCare(patches));
  return markedFaces(isFlipped);
}
