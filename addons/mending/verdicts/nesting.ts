// What lies inside what. No view tells a cavity from a solid within a solid, nor a room from a part that is
// inside out. The winding number does: 1 inside an outward solid, −1 inside an inward one and 0 outside. Here
// it is the mean over six rays, so a box without its lid wraps a point 5/6 of a time. That is a rough form of
// Jacobson, Kavan and Sorkine-Hornung's generalised winding number (2013).
import { planesOf } from '../../../lib/mesh/planes.js';
import { numbersWhere } from '../face-lists.js';
import { doubleArea } from '../face-size.js';
import type { Patches } from './patches.js';
import { raysAgainst } from './rays.js';
import type { Shape } from './shape.js';

/** How many points of a patch are tried. */
const SAMPLES = 12;
/** So many of them may stick out of what holds the patch, as a table's legs may sink into the floor. */
const STICKING_OUT = 1 / 4;
/** Three rays of the six, less rounding. That may be all that a tilted room without a ceiling stops. */
const ENCLOSED = 0.49;
/** Weights of a face's corners that lie on no line of symmetry, so that rays from there miss edges. */
const OFF_CENTRE = [0.3183, 0.4142, 0.2675];
/** A sample lies this far inside its patch, in sizes of its face, clear of whatever the patch touches. */
const INSET = 0.01;

type Test = (patch: number) => unknown;

export class Nesting {
  readonly #shape: Shape;
  readonly #patches: Patches;
  /** The faces in the order of their patches, and where each patch starts among them. */
  #members?: { faces: Uint32Array; starts: Uint32Array };

  constructor(shape: Shape, patches: Patches) {
    this.#shape = shape;
    this.#patches = patches;
  }

  /**
   * Marks the patches that are wrapped, and those that wrap them. `outwardOf` gives 1 or −1 for the outside of
   * each patch that may wrap others, alone or with its like, and 0 for the rest.
   */
  find(
    outwardOf: (patch: number) => number,
    mayBeHeld: Test,
    stickingOut = STICKING_OUT,
  ): { holds: Uint8Array; isHeld: Uint8Array } {
    const { count } = this.#patches;
    const found = { holds: new Uint8Array(count), isHeld: new Uint8Array(count) };
    const candidates = numbersWhere(count, mayBeHeld);
    if (candidates.length === 0) return found;
    const windingAt = this.#windingOf(outwardOf);
    if (!windingAt) return found;
    for (const patch of candidates) {
      const points = this.#pointsOf(patch);
      /** For each patch that the rays meet, how much it adds. */
      const shares = new Map<number, number>();
      let allowed = points.length * stickingOut;
      if (points.some((point) => windingAt(point, patch, shares) < ENCLOSED && --allowed < 0)) continue;
      found.isHeld[patch] = 1;
      for (const [other, share] of shares) if (share > 0) found.holds[other] = 1;
    }
    return found;
  }

  /** A test of whether a patch lies wholly in empty space. `frontOf` is asked afresh for each. */
  emptySpace(frontOf: (patch: number) => number): Test {
    const windingAt = this.#windingOf(frontOf);
    return (patch) => this.#pointsOf(patch).every((point) => !windingAt || windingAt(point, patch) < 0.5);
  }

  #windingOf(signOf: (patch: number) => number) {
    const { mesh } = this.#shape;
    const patches = this.#patches;
    const counts = new Uint8Array(patches.count).map((_, patch) => Math.abs(signOf(patch)));
    const faces = numbersWhere(mesh.faceCount, (face) => counts[patches.of(face)]);
    if (faces.length === 0) return undefined;
    const cast = raysAgainst(mesh, faces);
    return (point: number[], skipped: number, shares?: Map<number, number>): number => {
      let sum = 0;
      cast(point, (face, way) => {
        const patch = patches.of(face);
        if (patch === skipped) return;
        const signed = way * patches.signOf(face) * signOf(patch);
        sum += signed / 6;
        shares?.set(patch, (shares.get(patch) ?? 0) + signed);
      });
      return sum;
    };
  }

  #pointsOf(patch: number): number[][] {
    const { mesh } = this.#shape;
    const { positions, indices } = mesh;
    const planes = planesOf(mesh);
    const { faces, starts } = (this.#members ??= this.#listMembers());
    const size = starts[patch + 1] - starts[patch];
    const count = Math.min(size, SAMPLES);
    const outward = Math.sign(this.#patches.bulge(patch));
    return Array.from({ length: count }, (_, i) => {
      const face = faces[starts[patch] + Math.floor(((i + 0.5) * size) / count)];
      const inset = (INSET * outward * this.#patches.signOf(face)) / Math.sqrt(doubleArea(planes, face) || 1);
      return [0, 1, 2].map((axis) =>
        OFF_CENTRE.reduce(
          (sum, weight, corner) => sum + weight * positions[indices[face * 3 + corner] * 3 + axis],
          -inset * planes[face * 4 + axis],
        ),
      );
    });
  }

  #listMembers(): { faces: Uint32Array; starts: Uint32Array } {
    const patches = this.#patches;
    const starts = new Uint32Array(patches.count + 1);
    for (let patch = 0; patch < patches.count; patch++)
      starts[patch + 1] = starts[patch] + patches.faceCount(patch);
    const faces = new Uint32Array(this.#shape.mesh.faceCount);
    const next = starts.slice();
    for (let face = 0; face < faces.length; face++) faces[next[patches.of(face)]++] = face;
    return { faces, starts };
  }
}
