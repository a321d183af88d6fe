import { allFaces, Mesh } from '../../../lib/mesh/mesh.js';
import { orient } from '../orient.js';
import { gather } from '../../../lib/mesh/arrays.js';
import { weld } from '../../geometry/index.js';
import type { EditableModel } from '../edit/editable.js';
import { Patch } from '../edit/patch.js';
import { statementsOf } from '../edit/statements.js';
import { facesInFileOrder } from '../edit/switches.js';
import type { LDrawFile, LDrawModel } from '../../models/index.js';

/** Face numbers, as `save` takes them. */
export interface Verdict {
  readonly flipped: number[];
  readonly undecided: number[];
}

/** Faces that are looked at together, on their own: one list for each place where they are used. */
type Subject = Uint32Array[];

/**
 * `orient` for a file's author. An LDraw model's own parts are each judged alone and once, since in the model
 * they hide each other, and library parts are not judged at all.
 */
export function judge(model: EditableModel): Verdict {
  const { mesh } = model;
  if (isFragment(model)) return { flipped: [], undecided: Array.from(allFaces(mesh.faceCount)) };
  const verdict: Verdict = { flipped: [], undecided: [] };
  for (const uses of subjectsOf(model)) {
    const oriented = orient(alone(mesh, uses[0]));
    for (const key of ['flipped', 'undecided'] as const) {
      for (const faces of uses)
        for (const i of oriented[key]) if (model.canFlip(faces[i])) verdict[key].push(faces[i]);
    }
  }
  // Nothing is known to be wrong with a sheet, so its author's file is left as it is.
  const undecided = new Set(verdict.undecided);
  return { ...verdict, flipped: verdict.flipped.filter((face) => !undecided.has(face)) };
}

/** A subpart or primitive is a piece of a surface. Only the part that uses it has an outside. */
export function isFragment({ ldraw, bytes }: EditableModel): boolean {
  const isType = ({ text }: { text: string }): boolean => /^!?LDRAW_ORG\s+\w*(Subpart|Primitive)/i.test(text);
  return ldraw?.root.isPart === false && statementsOf(new Patch(bytes), ldraw.root).some(isType);
}

/** These faces and no other vertices. */
function alone(mesh: Mesh, faces: Uint32Array): Mesh {
  const corners = gather(mesh.positions, 3, gather(mesh.indices, 3, faces));
  const { pointOf, vertexOf } = weld(corners);
  return new Mesh({
    positions: gather(corners, 3, vertexOf),
    indices: pointOf,
    twoSided: gather(mesh.twoSided, 1, faces),
  });
}

function subjectsOf(model: EditableModel): Subject[] {
  const subjects = model.ldraw ? partsAndRest(model.ldraw) : [[allFaces(model.mesh.faceCount)]];
  return subjects.filter(([faces]) => faces.some((face) => model.canFlip(face)));
}

function partsAndRest(ldraw: LDrawModel): Subject[] {
  const { root, sizes } = ldraw;
  const faces = facesInFileOrder(ldraw);
  const parts = new Map<LDrawFile, Subject>();
  const isInPart = new Uint8Array(faces.length);
  const visit = (file: LDrawFile, start: number): void => {
    const { counts, starts, hasParts } = sizes.get(file)!;
    if (file.isPart) {
      isInPart.fill(1, start, start + counts[0]);
      const use = faces.subarray(start, start + counts[0]);
      if (file.document === root.document && !parts.get(file)?.push(use)) parts.set(file, [use]);
    } else if (hasParts) {
      file.items.forEach((item, i) => 'name' in item && item.file && visit(item.file, start + starts[i]));
    }
  };
  visit(root, 0);
  return [...parts.values(), [faces.filter((_, i) => !isInPart[i])]];
}
