import type { FaceList, Mesh } from '../../../lib/mesh/mesh.js';
import { planesOf } from '../../../lib/mesh/planes.js';
import type { LDrawModel } from '../../models/index.js';
import type { Changes } from './changes.js';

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
  /** Written when first asked for. */
  readonly bytes: Uint8Array;
  readonly changes: Changes;
  /** The faces that are the other way round in `bytes`. */
  readonly flipped: Uint32Array;
  /** Faces that did not end up as asked, because they cannot turn, or not without others. */
  readonly refused: Uint32Array;
  /** The names of the LDraw files and blocks that were given `0 BFC CERTIFY CCW`. */
  readonly certified: string[];
}

/** Adds `bytes`. A check never asks for them, and writing them takes longer than all the rest. */
export function withBytes(saved: Omit<Saved, 'bytes'>, write: () => Uint8Array): Saved {
  let bytes: Uint8Array | undefined;
  return {
    ...saved,
    get bytes() {
      return (bytes ??= write());
    },
  };
}

/** Whether a direction points out of the front of the faces from `first` up to `end`, on the whole. */
export function pointsToFront(mesh: Mesh, first: number, end: number, direction: ArrayLike<number>): boolean {
  const planes = planesOf(mesh);
  let sum = 0;
  for (let at = first * 4; at < end * 4; at += 4)
    sum += planes[at] * direction[0] + planes[at + 1] * direction[1] + planes[at + 2] * direction[2];
  return sum > 0;
}
