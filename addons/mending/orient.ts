import type { Mesh } from '../../lib/mesh/mesh.js';
import { reverseFaces } from './reverse.js';
import { decide, type OrientOptions, type Verdict } from './verdicts/decide.js';
import { marks } from './face-lists.js';

export interface Oriented extends Verdict {
  /** The same faces in the same order. Only the undecided ones are two-sided. */
  readonly mesh: Mesh;
}

/** Turns the faces of solids outward, and those of a sheet the way that most of them point. */
export function orient(mesh: Mesh, options: OrientOptions = {}): Oriented {
  if (!mesh?.twoSided) throw new TypeError('p5.cull: orient() takes a Mesh (see Mesh.from).');
  const verdict = decide(mesh, options);
  const twoSided = marks(mesh, verdict.undecided);
  return { mesh: reverseFaces(mesh, verdict.flipped).with({ twoSided }), ...verdict };
}
