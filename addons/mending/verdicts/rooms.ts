// Surfaces that rightly face inward: rooms, which are seen from inside, and cavities, which are not seen at all.
import { numbersWhere } from '../face-lists.js';
import type { Grouping } from './groups.js';
import type { Nesting } from './nesting.js';
import type { Patches } from './patches.js';

export type SeenFrom = 'outside' | 'inside';

/**
 * A shell that touches the one around it, as a cupboard does the floor, gets some of the votes for the wall that
 * they share. They say nothing about it. That matters only where some shell is seen to face inward.
 */
export function forgetVotesThroughWalls(patches: Patches, intended: Int8Array, nesting: Nesting): void {
  const outside = intended.map((_, patch) => (patches.isClosed(patch) ? patches.seenSide(patch) : 0));
  if (!outside.some((out, patch) => out * intended[patch] < 0)) return;
  const { holds, isHeld } = nesting.find(
    (patch) => outside[patch],
    (patch) => outside[patch] && intended[patch],
    0,
  );
  // Two shells in one place hold each other.
  for (let patch = 0; patch < patches.count; patch++)
    if (isHeld[patch] && !holds[patch]) patches.forgetVotes(patch);
}

/** For each patch that is a room, the front that faces inward: 1 or −1. For the others, 0. */
export function findRooms(
  patches: Patches,
  grouping: Grouping,
  intended: Int8Array,
  nesting: Nesting,
  seenFrom?: SeenFrom,
): Int8Array {
  const none = new Int8Array(patches.count);
  if (seenFrom === 'outside') return none;
  const outside = none.map((_, patch) => patches.seenSide(patch));
  const inward = outside.map((out, patch) =>
    patches.wasOneSided(patch) && intended[patch] === -out ? -out : 0,
  );

  // With nothing in it, an inward shell is a solid that is inside out.
  if (!seenFrom) return isFurnished(patches, grouping, intended, nesting, inward) ? inward : none;

  // The user says that there is a room. It is what faces inward, or failing that, what holds the rest.
  const hasInside = (patch: number): boolean => patches.bulge(patch) !== 0;
  const { holds, isHeld } = nesting.find((patch) => outside[patch], hasInside);
  const isOutermost = (patch: number): boolean => outside[patch] !== 0 && !isHeld[patch];
  if (inward.some((front, patch) => front && isOutermost(patch)))
    return inward.map((front, patch) => (isOutermost(patch) ? front : 0));
  if (holds.includes(1)) return outside.map((out, patch) => (holds[patch] && isOutermost(patch) ? -out : 0));
  return outside.map((out) => -out);
}

/**
 * Whether the inward patches hold outward ones. A closed one settles it. An open one may instead be a hollow in
 * a model that is wholly reversed, like a brick's underside. Then it hangs on an inward patch, or is one of few.
 */
function isFurnished(
  patches: Patches,
  { groups, groupOf }: Grouping,
  intended: Int8Array,
  nesting: Nesting,
  inward: Int8Array,
): boolean {
  const hasInward = new Uint8Array(groups.count);
  let hiddenInward = 0;
  groupOf.forEach((group, patch) => {
    if (!(intended[patch] * patches.bulge(patch) < 0)) return;
    hasInward[group] = 1;
    if (!patches.isSeen(patch)) hiddenInward++;
  });
  const mayBeFurniture = (patch: number): boolean =>
    !inward[patch] &&
    isOutward(patches, intended, patch) &&
    (patches.isClosed(patch) || !hasInward[groupOf[patch]]);
  const { isHeld } = nesting.find((patch) => -inward[patch], mayBeFurniture);
  const held = numbersWhere(patches.count, (patch) => isHeld[patch]);
  return held.some((patch) => patches.isClosed(patch)) || held.length >= Math.max(1, hiddenInward);
}

/**
 * Settles the closed patches that no view reaches and whose winding was meant. Within a shell that is being
 * turned right side out, they turn with it. Then one that faces inward is a cavity if there is solid around it,
 * and a room if it holds something. Otherwise it is inside out.
 */
export function settleCavities(
  patches: Patches,
  intended: Int8Array,
  nesting: Nesting,
  rooms: Int8Array,
  fronts: Int8Array,
  seenFrom?: SeenFrom,
): void {
  const isHiddenShell = (patch: number): boolean =>
    !patches.isSeen(patch) && patches.isClosed(patch) && patches.wasOneSided(patch) && intended[patch] !== 0;
  const outsideIfTurned = (patch: number): number =>
    fronts[patch] === -intended[patch] ? patches.seenSide(patch) : 0;
  // An inward shell within may instead be a cavity that is right already, and turning would fill it. So that takes
  // the user's word, or the sign that the whole file is reversed: several shells in view, and all being turned.
  const seen = numbersWhere(patches.count, (patch) => patches.seenSide(patch) && intended[patch]);
  const isAllReversed = !!seenFrom || (seen.length > 1 && seen.every(outsideIfTurned));
  nesting.find(outsideIfTurned, isHiddenShell).isHeld.forEach((isHeld, patch) => {
    if (isHeld && (isAllReversed || isOutward(patches, fronts, patch))) fronts[patch] *= -1;
  });

  const isHollow = (patch: number): boolean =>
    isHiddenShell(patch) && fronts[patch] * patches.bulge(patch) < 0;
  const hollows = numbersWhere(patches.count, isHollow);
  if (hollows.length === 0) return;
  const { holds } = nesting.find(
    (patch) => (isHollow(patch) ? -fronts[patch] : 0),
    (patch) => isOutward(patches, fronts, patch),
  );
  // A room has no solid around it to be taken away from, so it does not count.
  const isRoom = rooms.map(Math.abs);
  const isInEmptySpace = nesting.emptySpace((patch) => (isRoom[patch] ? 0 : fronts[patch]));
  // The largest first, since each may be around the next.
  for (const patch of hollows.sort((a, b) => Math.abs(patches.bulge(b)) - Math.abs(patches.bulge(a)))) {
    if (!isInEmptySpace(patch)) continue;
    if (holds[patch]) isRoom[patch] = 1;
    else fronts[patch] *= -1;
  }
}

function isOutward(patches: Patches, fronts: Int8Array, patch: number): boolean {
  return patches.wasOneSided(patch) && fronts[patch] * patches.bulge(patch) > 0;
}
