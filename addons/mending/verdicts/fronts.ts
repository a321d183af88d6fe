// Which way each patch should face, from the views, from the winding that it was given, and from its neighbours.
import { balance } from './balance.js';
import type { Grouping } from './groups.js';
import { FEWEST, intendedFronts } from './intent.js';
import { OVERWHELMING, type Patches } from './patches.js';
import type { SeenFrom } from './rooms.js';
import type { Seams } from './seams.js';
import type { Shape } from './shape.js';

/** A patch with this share of all the area is no mere side of a solid: a cube's has a sixth. */
const LAYER_SHARE = 1 / 4;

export interface Fronts {
  /** For each patch, 1 to keep its front and −1 to turn it over. */
  readonly fronts: Int8Array;
  /** For each patch, 1 if it has no outside. */
  readonly isSheet: Uint8Array;
}

/** `intended` is from `intendedFronts`, and `rooms` is 1 or −1 for each patch whose front is already settled. */
export function chooseFronts(
  shape: Shape,
  seams: Seams,
  patches: Patches,
  { groups, groupOf, signInGroup }: Grouping,
  intended: Int8Array,
  rooms: Int8Array,
  seenFrom?: SeenFrom,
): Fronts {
  const fronts = rooms.map((room, patch) => {
    // A flap that lies on a sheet is seen from one side only, but it has no more of an outside than the sheet.
    const isFlap = !patches.bulge(patch) && groups.isSeenBothWays(groupOf[patch]);
    return room || (isFlap ? 0 : patches.seenSide(patch));
  });
  const hasSolid = fronts.some((front, patch) => front && groups.bulge(groupOf[patch]));
  const trust = hasSolid && isWhollyReversed(patches, fronts, intended) ? -1 : 1;

  // Of two sheets, one above the other, the lower is seen only from behind. That does not make it wrong. So a
  // sizeable patch that stands free is not turned against its author, unless that makes it convex.
  const allArea = fronts.reduce((sum, _, patch) => sum + patches.size(patch), 0);
  for (let patch = 0; patch < patches.count && trust > 0 && seenFrom !== 'outside'; patch++) {
    if (rooms[patch] || fronts[patch] !== -intended[patch] || fronts[patch] * patches.bulge(patch) > 0)
      continue;
    const isFree = groups.faceCount(groupOf[patch]) === patches.faceCount(patch);
    if (isFree && (patches.faceCount(patch) >= FEWEST || patches.size(patch) >= allArea * LAYER_SHARE))
      fronts[patch] = 0;
  }
  const isSettled = fronts.map(Math.abs);

  const intendedByGroups = intendedFronts(groups);
  const outsides = intendedByGroups.map((front, group) => outsideOf(groups, group, front * trust));
  // Two hidden walls that lie back to back, as those of a hole and the pin in it, enclose nothing. Swapping
  // them changes no picture, so the first is simply taken for the hole.
  groupOf.forEach((group, patch) => {
    if (outsides[group] || groups.isSeen(group) || !groups.hasNoBorder(group)) return;
    outsides[group] = -signInGroup[patch] * Math.sign(patches.volumeFrom(groups.centre(group), patch));
  });

  const byGroup = new Int8Array(patches.count);
  const isSheet = new Uint8Array(patches.count);
  for (let patch = 0; patch < patches.count; patch++) {
    if (isSettled[patch]) continue;
    const group = groupOf[patch];
    const outside = outsides[group];
    byGroup[patch] = signInGroup[patch] * (outside || sheetFront(groups, group, intendedByGroups[group]));
    const own = hiddenFront(patches, patch, intended[patch]);
    isSheet[patch] = +(patches.isSeen(patch) || !(own || outside));
    // Closed patches are left to `settleCavities`, which asks what lies around them.
    if (own) fronts[patch] = patches.isClosed(patch) ? own : own * trust;
    else if (isSheet[patch] || patches.wasOneSided(patch)) fronts[patch] = intended[patch];
    fronts[patch] ||= patches.seenSide(patch) || byGroup[patch];
  }

  if (!isSettled.includes(0)) return { fronts, isSheet };
  balance(shape, patches, seams.isSure, fronts, [
    (patch) => !isSettled[patch] && fronts[patch] !== byGroup[patch],
    (patch) => !isSettled[patch],
  ]);
  return { fronts, isSheet };
}

/** Whether nearly all that is seen is being turned over. Then what is hidden is backward too. */
function isWhollyReversed(patches: Patches, fronts: Int8Array, intended: Int8Array): boolean {
  let agreed = 0;
  let seen = 0;
  fronts.forEach((front, patch) => {
    agreed += front * intended[patch] * patches.size(patch);
    seen += Math.abs(front) * patches.size(patch);
  });
  return agreed < -OVERWHELMING * seen;
}

/** The outside of a patch, or 0 if it has none. */
function outsideOf(patches: Patches, patch: number, intended: number): number {
  if (patches.isSeen(patch)) return patches.seenSide(patch);
  return hiddenFront(patches, patch, intended) || Math.sign(patches.bulge(patch));
}

/** Where no view reaches, the author's word stands. But a flat patch that is glimpsed both ways is a leaf. */
function hiddenFront(patches: Patches, patch: number, intended: number): number {
  const isLeaf = !patches.bulge(patch) && patches.isSeenBothWays(patch);
  return patches.isSeen(patch) || isLeaf || !patches.wasOneSided(patch) ? 0 : intended;
}

/** A sheet goes with its majority. One that is curved and wound by chance shows the side that is seen more. */
function sheetFront(patches: Patches, patch: number, intended: number): number {
  return intended || Math.sign((patches.bulge(patch) && patches.lead(patch)) || patches.majority(patch)) || 1;
}
