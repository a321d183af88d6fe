import type { FaceList, Mesh } from '../../../lib/mesh/mesh.js';
import { planesOf } from '../../../lib/mesh/planes.js';
import { markedFaces, marks, numbersWhere } from '../face-lists.js';
import { doubleArea } from '../face-size.js';

/** A face without area weighs this, so that it can be flipped too. */
const LEAST_WEIGHT = 1e-30;
/** A gain under this share of the weight is an even split, give or take rounding. */
const TIE = 1e-6;

/** A file turns faces only in groups, such as polygons. This follows how near those come to the flips asked for. */
export class FlipPlan {
  readonly #planes: Float64Array;
  readonly #isAsked: Uint8Array;
  readonly #isFlipped: Uint8Array;
  readonly #isFree: Uint8Array;

  constructor(mesh: Mesh, asked: FaceList, undecided: FaceList = []) {
    this.#planes = planesOf(mesh);
    this.#isAsked = marks(mesh, asked);
    this.#isFree = marks(mesh, undecided).map((isSheet, face) => isSheet & mesh.twoSided[face]);
    this.#isFlipped = new Uint8Array(mesh.faceCount);
  }

  /** Whether a face is not yet the way round that was asked for. */
  isWrong(face: number): boolean {
    return this.#isAsked[face] !== this.#isFlipped[face];
  }

  /** Turns these faces if that puts more area right than wrong, and says whether it did. */
  turnIfBetter(faces: FaceList): boolean {
    let gain = 0;
    let total = 0;
    for (let i = 0; i < faces.length; i++) {
      const weight = this.#weightOf(faces[i]);
      gain += this.isWrong(faces[i]) ? weight : -weight;
      total += weight;
    }
    if (gain <= total * TIE) return false;
    for (let i = 0; i < faces.length; i++) this.#isFlipped[faces[i]] ^= 1;
    return true;
  }

  outcome(): { flipped: Uint32Array; refused: Uint32Array } {
    return {
      flipped: markedFaces(this.#isFlipped),
      refused: numbersWhere(this.#isAsked.length, (face) => this.isWrong(face) && this.#weightOf(face) > 0),
    };
  }

  /** A sheet that is never culled may go either way, unless it was asked to turn. */
  #weightOf(face: number): number {
    if (this.#isFree[face] && !this.#isAsked[face]) return 0;
    return doubleArea(this.#planes, face) + LEAST_WEIGHT;
  }
}
