import type { Patches } from './patches.js';
import { DOUBTFUL_RANKS, type Seams } from './seams.js';

/** Patches joined over the doubtful seams. One that says too little about itself goes with its group. */
export interface Grouping {
  readonly groups: Patches;
  /** For each patch, its group, and 1 or −1 for whether their fronts are the same. */
  readonly groupOf: Int32Array;
  readonly signInGroup: Int8Array;
}

export function groupPatches(patches: Patches, seams: Seams, faceCount: number): Grouping {
  const groups = patches.joined(seams.ranked, DOUBTFUL_RANKS);
  const groupOf = new Int32Array(patches.count);
  const signInGroup = new Int8Array(patches.count);
  for (let face = 0; face < faceCount; face++) {
    groupOf[patches.of(face)] = groups.of(face);
    signInGroup[patches.of(face)] = patches.signOf(face) * groups.signOf(face);
  }
  return { groups, groupOf, signInGroup };
}
