import { join, rootOf } from '../geometry/index.js';
import type { Mesh } from '../../lib/mesh/mesh.js';
import { planesOf } from '../../lib/mesh/planes.js';
import { areaOf } from './survey.js';

/** Fewer votes than this may have come through a crack. */
const QUORUM = 16;
/** A side that leads by less than this is a sheet's. An open box's outside leads by 2/3, a hemisphere's by 1/3. */
const CLEAR_LEAD = 0.5;

// The sums kept for each patch. Those before VOTES change sign when it is turned over.
const LEAD = 0;
const GIVEN = 1;
const PLANE = 2;
const VOTES = 6;
const AREA = 7;
const CENTRE = 8;
const SUMS = 11;

/**
 * Sets of faces that turn together. A *side* is twice the number of a patch, plus 1 for its back. What is asked
 * of a side is positive if that side should be the front.
 */
export class Patches {
  readonly #forest: Int32Array;
  readonly #sums: Float64Array;

  /** Each face starts alone. `votes` has two numbers a face, front and back; `given` is 1 if it came reversed. */
  constructor(shape: Mesh, votes: Uint32Array, given: Uint8Array) {
    const planes = planesOf(shape);
    this.#forest = new Int32Array(shape.faceCount);
    this.#sums = new Float64Array(shape.faceCount * SUMS);
    for (let face = 0; face < shape.faceCount; face++) {
      const [front, back, area] = [votes[face * 2], votes[face * 2 + 1], areaOf(shape, face)];
      const at = face * SUMS;
      this.#forest[face] = face * 2;
      this.#sums.set([front - back, given[face] ? -area : area, 0, 0, 0, 0, front + back, area], at);
      for (let i = 0; i < 4; i++) this.#sums[at + PLANE + i] = planes[face * 4 + i];
      for (let i = 0; i < 9; i++) {
        this.#sums[at + CENTRE + (i % 3)] +=
          (shape.positions[shape.indices[face * 3 + ((i / 3) | 0)] * 3 + (i % 3)] * area) / 3;
      }
    }
  }

  /** The side of its patch that a face's front is on. */
  sideOf(face: number): number {
    return rootOf(this.#forest, face);
  }

  /** Joins these pairs from `findSeams`, but for those that are clearly seen to face opposite ways. */
  join(pairs: number[]): void {
    const sums = this.#sums;
    for (let i = 0; i < pairs.length; i += 2) {
      const a = this.sideOf(pairs[i]);
      const b = this.sideOf(pairs[i + 1] >> 1) ^ (pairs[i + 1] & 1);
      if (a >> 1 === b >> 1) continue;
      if (this.isSeen(a) && this.isSeen(b) && Math.abs(this.lead(a) - this.lead(b)) > 1.5) continue;
      const against = (a ^ b) & 1;
      join(this.#forest, a >> 1, b >> 1, against);
      const to = (Math.min(a, b) >> 1) * SUMS;
      const from = (Math.max(a, b) >> 1) * SUMS;
      for (let sum = 0; sum < SUMS; sum++)
        sums[to + sum] += sums[from + sum] * (against && sum < VOTES ? -1 : 1);
    }
  }

  isSeen(side: number): boolean {
    return this.#sum(side, VOTES) >= QUORUM;
  }

  isSeenBothWays(side: number): boolean {
    return Math.abs(this.#sum(side, LEAD)) < this.#sum(side, VOTES) * CLEAR_LEAD;
  }

  /** A flat patch may well be a leaf, so its lead must also be two standard deviations clear of chance. */
  isOneSided(side: number): boolean {
    const chance = this.bulge(side) ? 0 : 2 / Math.sqrt(this.#sum(side, VOTES));
    return this.isSeen(side) && Math.abs(this.lead(side)) >= CLEAR_LEAD + chance;
  }

  /** From 1 if only this side is seen to −1 if only the other is. */
  lead(side: number): number {
    return this.#sum(side, LEAD) / (this.#sum(side, VOTES) || 1);
  }

  /** From 1 if all the area came with this side as its front to −1 if none did. */
  asGiven(side: number): number {
    return this.#sum(side, GIVEN) / this.#sum(side, AREA);
  }

  /** The volume between the patch and its centre, in proportion. It is 0 for a patch too flat to have an inside. */
  bulge(side: number): number {
    const area = this.#sum(side, AREA);
    let volume = -this.#sum(side, PLANE + 3);
    let flatness = 0;
    for (let axis = 0; axis < 3; axis++) {
      const meanNormal = this.#sum(side, PLANE + axis) / area;
      volume -= meanNormal * this.#sum(side, CENTRE + axis);
      flatness += meanNormal ** 2;
    }
    return flatness < 2 / 3 ? volume : 0;
  }

  #sum(side: number, sum: number): number {
    return this.#sums[(side >> 1) * SUMS + sum] * (side & 1 && sum < VOTES ? -1 : 1);
  }
}
