// Whether the winding that a patch was given is its author's choice, with perhaps a few strays, or mere chance.
import { numbersWhere } from '../face-lists.js';
import { OVERWHELMING, type Patches } from './patches.js';

/** In a mesh that is wound with care, two faces in three make a majority. */
const CLEAR = 0.3;
/** A mesh is wound with care if its patches typically have a majority of four faces in five. */
const CAREFUL = 0.6;
/** By chance, the majority of n faces is about 1/√n. So many times that is not chance. */
const DEVIATIONS = 5;
/** The fewest faces of which one may be a stray, while nine in ten agree. */
export const FEWEST = 10;
/** One scrambled box in 160 has such a majority. If this share of the closed patches does, it is not chance. */
const UNITED_SHELLS = 0.1;

/** For each patch, 1 if its front was meant to be the front, −1 if its back was, and 0 if there is no telling. */
export function intendedFronts(patches: Patches): Int8Array {
  const isCareful = isWoundWithCare(patches);
  const shells = numbersWhere(
    patches.count,
    (patch) => patches.faceCount(patch) >= FEWEST && patches.isClosed(patch),
  );
  const isUnited = (patch: number): boolean => Math.abs(patches.majorityOfFaces(patch)) >= OVERWHELMING;
  const trustsShells = shells.filter(isUnited).length >= shells.length * UNITED_SHELLS;
  return new Int8Array(patches.count).map((_, patch) => {
    const majority = patches.majority(patch);
    const faces = patches.faceCount(patch);
    const byFaces = Math.abs(patches.majorityOfFaces(patch));
    const isMeant =
      (isCareful && Math.abs(majority) > CLEAR) ||
      byFaces * Math.sqrt(faces) >= DEVIATIONS ||
      (trustsShells && faces >= FEWEST && isUnited(patch) && patches.isClosed(patch));
    return isMeant ? Math.sign(majority) : 0;
  });
}

/**
 * For n faces wound by chance, n times the squared majority is 1 on average, and for n that agree it is n.
 * So this measures how far the patches have come from the one toward the other. A lone face says nothing.
 */
export function isWoundWithCare(patches: Patches): boolean {
  let reached = 0;
  let possible = 0;
  for (let patch = 0; patch < patches.count; patch++) {
    reached += patches.faceCount(patch) * patches.majorityOfFaces(patch) ** 2 - 1;
    possible += patches.faceCount(patch) - 1;
  }
  return reached >= CAREFUL ** 2 * possible;
}
