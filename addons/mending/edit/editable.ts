import type { FaceList, Mesh } from '../../../lib/mesh/mesh.js';
import { planesOf } from '../../../lib/mesh/planes.js';
import type { LDrawModel } from '../../models/index.js';

export interface EditableModel {
  readonly file: string;
  readonly bytes: Uint8Array;
  /** In the file's own axes, recentred if it lies far off. All face numbers here are this mesh's. */
  readonly mesh: Mesh;
  readonly ldraw?: LDrawModel;
  /**
   * The faces that turn when this one does, itself included: its polygon in every place where that is used,
   * or its whole LDraw primitive. None if it belongs to a library part, which this file cannot change.
   */
  flipsWith(face: number): number[];
  /** Whether `flipsWith` would give any, without listing them. */
  canFlip(face: number): boolean;
  /**
   * The file with these faces flipped and every other byte as it was. Giving `undecided`, even empty, says
   * that all other faces are known to be right, and so lets LDraw files be certified.
   */
  save(flipped: FaceList, undecided?: FaceList): Saved;
}

export interface Saved {
  readonly bytes: Uint8Array;
  readonly changes: Change[];
  /** Faces that did not end up as asked, because they cannot turn, or not without others. */
  readonly refused: number[];
  /** The names of the LDraw files and blocks that were given `0 BFC CERTIFY CCW`. */
  readonly certified: string[];
}

export interface Change {
  /** Of the original file. */
  readonly line: number;
  /** A polygon's corners were reversed, or a reference gained or lost its INVERTNEXT. */
  readonly kind: 'corners' | 'invertnext';
  readonly faces: number[];
}

/** Which faces are still the wrong way round, as changes that each turn several are tried. */
export class Wishes {
  private readonly wrong: Uint8Array;
  private readonly weights: Float64Array;

  constructor(mesh: Mesh, flipped: FaceList, undecided: FaceList = []) {
    const planes = planesOf(mesh);
    this.wrong = marks(mesh, flipped);
    // A little more than the area, so that a face without any can be flipped too.
    this.weights = Float64Array.from(marks(mesh, undecided), (isUndecided, face) =>
      isUndecided && !this.wrong[face]
        ? 0
        : Math.hypot(planes[face * 4], planes[face * 4 + 1], planes[face * 4 + 2]) + 1e-30,
    );
  }

  /** Turns these faces if most of their area wants it, and says whether it did. */
  turnIfWanted(faces: number[]): boolean {
    let gain = 0;
    let total = 0;
    for (const face of faces) {
      gain += this.wrong[face] ? this.weights[face] : -this.weights[face];
      total += this.weights[face];
    }
    // An even split, give or take rounding, changes nothing.
    if (gain <= total * 1e-6) return false;
    for (const face of faces) this.wrong[face] ^= 1;
    return true;
  }

  unmet(): number[] {
    const faces = [];
    for (let face = 0; face < this.wrong.length; face++)
      if (this.wrong[face] && this.weights[face] > 0) faces.push(face);
    return faces;
  }
}

/** 1 for each of these faces, and 0 for the others. */
export function marks(mesh: Mesh, faces: FaceList): Uint8Array {
  const marked = new Uint8Array(mesh.faceCount);
  for (let i = 0; i < faces.length; i++) marked[checked(mesh, faces[i])] = 1;
  return marked;
}

export function checked(mesh: Mesh, face: number): number {
  if (face >>> 0 === face && face < mesh.faceCount) return face;
  throw new RangeError(`p5.cull: there is no face ${face}: the mesh has ${mesh.faceCount}, counted from 0.`);
}

/** Positive if this direction points out of the front of these faces, negative if out of their back. */
export function agreement(mesh: Mesh, faces: number[], [x, y, z]: Iterable<number>): number {
  const planes = planesOf(mesh);
  return faces.reduce(
    (sum, face) => sum + planes[face * 4] * x + planes[face * 4 + 1] * y + planes[face * 4 + 2] * z,
    0,
  );
}
