import { planesOf } from '../../../lib/mesh/planes.js';
import { following, join, numberTrees, rootOf, singletons } from '../../geometry/index.js';
import { doubleArea } from '../face-size.js';
import type { Shape } from './shape.js';
import { QUORUM } from './votes.js';

/** A side that leads by less than this is a sheet's. An open box's outside leads by 2/3, a hemisphere's by 1/3. */
const CLEAR_LEAD = 0.5;
/** Leads that differ by more than this are both clear, and opposite. */
const OPPOSED = 1 + CLEAR_LEAD;
/** A majority of nine faces in ten. */
export const OVERWHELMING = 0.8;
/** The squared length of a patch's mean normal is 1 if it is flat, 1/4 for a hemisphere and 0 if it is closed. */
const FLAT = 2 / 3;
/** A volume under this, beside that of a cube of the same area, is rounding. */
const NO_VOLUME = 1e-7;

// The sums kept for each patch. These change sign when it is turned over:
const VOTE_LEAD = 0;
const AREA_AS_GIVEN = 1;
const FACES_AS_GIVEN = 2;
const BORDER_HASH = 3;
const PLANE = 4;
// And these do not:
const VOTES = 8;
const BACKS_AS_GIVEN = 9;
const AREA = 10;
const FACES = 11;
const TWO_SIDED_FACES = 12;
const CENTRE = 13;
const SUMS = 16;

/**
 * Sets of faces that turn together. Each patch has a front, chosen anyhow. What is asked of a patch is positive
 * if it speaks for that front, and negative if it speaks for turning the patch over.
 */
export class Patches {
  readonly count: number;
  /** For each face, twice the number of its patch, plus 1 if its front in the shape is the patch's back. */
  readonly #places: Int32Array;
  readonly #sums: Float64Array;

  private constructor(places: Int32Array, count: number) {
    this.count = count;
    this.#places = places;
    this.#sums = new Float64Array(count * SUMS);
  }

  /** A patch for each tree of `forest`. `votes` has two numbers a face, front and back. */
  static of({ mesh, given, near }: Shape, forest: Int32Array, votes: Uint32Array): Patches {
    const { positions, indices, twoSided } = mesh;
    const planes = planesOf(mesh);
    const patches = new Patches(forest, numberTrees(forest));
    const sums = patches.#sums;
    for (let face = 0; face < mesh.faceCount; face++) {
      const at = patches.of(face) * SUMS;
      const sign = patches.signOf(face);
      const signAsGiven = given[face] ? -sign : sign;
      const area = doubleArea(planes, face);
      sums[at + VOTE_LEAD] += sign * (votes[face * 2] - votes[face * 2 + 1]);
      sums[at + AREA_AS_GIVEN] += signAsGiven * area;
      sums[at + FACES_AS_GIVEN] += signAsGiven;
      for (let i = 0; i < 4; i++) sums[at + PLANE + i] += sign * planes[face * 4 + i];
      sums[at + VOTES] += votes[face * 2] + votes[face * 2 + 1];
      sums[at + BACKS_AS_GIVEN] += votes[face * 2 + 1 - given[face]];
      sums[at + AREA] += area;
      sums[at + FACES]++;
      sums[at + TWO_SIDED_FACES] += twoSided[face];
      for (let corner = face * 3; corner < face * 3 + 3; corner++) {
        const point = indices[corner];
        sums[at + BORDER_HASH] +=
          sign * sideHash(near.pointOf[point], near.pointOf[indices[following(corner)]]);
        for (let axis = 0; axis < 3; axis++)
          sums[at + CENTRE + axis] += (positions[point * 3 + axis] * area) / 3;
      }
    }
    return patches;
  }

  /** These patches joined over the seams of some ranks, but for those clearly seen to face opposite ways. */
  joined(seams: Int32Array, ranks: number[]): Patches {
    if (!seams.some((rank, at) => at % 3 === 2 && ranks.includes(rank))) return this;
    const forest = singletons(this.count);
    const growing = new Patches(this.#places, this.count);
    growing.#sums.set(this.#sums);
    const rootAt = (face: number): number => rootOf(forest, this.of(face)) ^ (this.#places[face] & 1);
    for (const rank of ranks) {
      for (let at = 0; at < seams.length; at += 3) {
        if (seams[at + 2] !== rank) continue;
        const a = rootAt(seams[at]);
        const b = rootAt(seams[at + 1] >> 1);
        const against = (a ^ b ^ seams[at + 1]) & 1;
        if (a >> 1 === b >> 1 || growing.#areOpposed(a >> 1, b >> 1, against)) continue;
        join(forest, a >> 1, b >> 1, against);
        growing.#add(Math.min(a, b) >> 1, growing, Math.max(a, b) >> 1, against);
      }
    }
    const count = numberTrees(forest);
    const result = new Patches(
      this.#places.map((place) => forest[place >> 1] ^ (place & 1)),
      count,
    );
    forest.forEach((place, patch) => result.#add(place >> 1, this, patch, place & 1));
    return result;
  }

  /** The patch that a face belongs to. */
  of(face: number): number {
    return this.#places[face] >> 1;
  }

  /** 1 if the face's front in the shape is its patch's front, and −1 if it is the back. */
  signOf(face: number): number {
    return this.#places[face] & 1 ? -1 : 1;
  }

  faceCount(patch: number): number {
    return this.#sum(patch, FACES);
  }

  /** Twice its area. */
  size(patch: number): number {
    return this.#sum(patch, AREA);
  }

  hasNoBorder(patch: number): boolean {
    return this.#sum(patch, BORDER_HASH) === 0;
  }

  isClosed(patch: number): boolean {
    return this.hasNoBorder(patch) && this.bulge(patch) !== 0;
  }

  /** Whether most of its faces were given as one-sided, so that their winding may mean something. */
  wasOneSided(patch: number): boolean {
    return this.#sum(patch, TWO_SIDED_FACES) * 2 < this.faceCount(patch);
  }

  /** From now on, the patch counts as never seen. */
  forgetVotes(patch: number): void {
    for (const sum of [VOTE_LEAD, VOTES, BACKS_AS_GIVEN]) this.#sums[patch * SUMS + sum] = 0;
  }

  isSeen(patch: number): boolean {
    return this.#sum(patch, VOTES) >= QUORUM;
  }

  isSeenBothWays(patch: number): boolean {
    return Math.abs(this.#sum(patch, VOTE_LEAD)) < this.#sum(patch, VOTES) * CLEAR_LEAD;
  }

  /** 1 or −1 for the side that is seen, or 0 if it is both or neither. */
  seenSide(patch: number): number {
    // A flat patch may well be a leaf, so its lead must also be two standard deviations clear of chance.
    const chance = this.bulge(patch) ? 0 : 2 / Math.sqrt(this.#sum(patch, VOTES));
    const lead = this.lead(patch);
    return this.isSeen(patch) && Math.abs(lead) >= CLEAR_LEAD + chance ? Math.sign(lead) : 0;
  }

  /** From 1 if only its front is seen to −1 if only its back is. */
  lead(patch: number): number {
    return this.#sum(patch, VOTE_LEAD) / (this.#sum(patch, VOTES) || 1);
  }

  /** How many more samples would show a back than as given, with the patch kept (1) or turned over (−1). */
  backsGained(patch: number, sign: number): number {
    const backs = (this.#sum(patch, VOTES) - sign * this.#sum(patch, VOTE_LEAD)) / 2;
    return backs - this.#sum(patch, BACKS_AS_GIVEN);
  }

  /** From 1 if all of its faces were given with this front to −1 if none was. */
  majorityOfFaces(patch: number): number {
    return this.#sum(patch, FACES_AS_GIVEN) / this.faceCount(patch);
  }

  /** The same by faces or by area, whichever is clearer. A few huge faces do not outvote nine in ten. */
  majority(patch: number): number {
    const byFaces = this.majorityOfFaces(patch);
    const byArea = this.#sum(patch, AREA_AS_GIVEN) / this.size(patch);
    return Math.abs(byFaces) < OVERWHELMING && Math.abs(byArea) > Math.abs(byFaces) ? byArea : byFaces;
  }

  centre(patch: number): number[] {
    return [0, 1, 2].map((axis) => this.#sum(patch, CENTRE + axis) / this.size(patch));
  }

  /** Six times the volume between the patch and its centre. It is 0 for a patch too flat to have an inside. */
  bulge(patch: number): number {
    let flatness = 0;
    for (let axis = 0; axis < 3; axis++) flatness += (this.#sum(patch, PLANE + axis) / this.size(patch)) ** 2;
    return flatness < FLAT ? this.volumeFrom(this.centre(patch), patch) : 0;
  }

  /** Six times the volume between a point and the patch, positive if the patch faces away from it. */
  volumeFrom(point: number[], patch: number): number {
    let volume = -this.#sum(patch, PLANE + 3);
    for (let axis = 0; axis < 3; axis++) volume -= point[axis] * this.#sum(patch, PLANE + axis);
    return Math.abs(volume) > NO_VOLUME * this.size(patch) ** 1.5 ? volume : 0;
  }

  #areOpposed(a: number, b: number, against: number): boolean {
    return (
      this.isSeen(a) && this.isSeen(b) && Math.abs(this.lead(a) - this.lead(b) * (against ? -1 : 1)) > OPPOSED
    );
  }

  #add(patch: number, others: Patches, other: number, against: number): void {
    for (let sum = 0; sum < SUMS; sum++)
      this.#sums[patch * SUMS + sum] += others.#sum(other, sum) * (against && sum < VOTES ? -1 : 1);
  }

  #sum(patch: number, sum: number): number {
    return this.#sums[patch * SUMS + sum];
  }
}

/**
 * A number for the side from p to q that the side from q to p cancels, so a closed surface sums to 0. It has
 * 26 bits, which keeps the sum over 60 million sides exact.
 */
function sideHash(p: number, q: number): number {
  const mixed = Math.imul(Math.min(p, q) + 1, 0x9e3779b1) ^ Math.imul(Math.max(p, q), 0x85ebca6b);
  return Math.sign(q - p) * (Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35) >>> 6);
}
