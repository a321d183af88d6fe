import { countUpTo, Mesh } from '../../../lib/mesh/mesh.js';
import { gather } from '../../../lib/mesh/arrays.js';
import { weld } from '../../geometry/index.js';
import { markedFaces, marks, numbersWhere } from '../face-lists.js';
import { decide, strayFaces, type OrientOptions, type Verdict } from '../verdicts/decide.js';
import type { EditableModel } from '../edit/editable.js';
import { TextEdits } from '../edit/text-edits.js';
import { statementsOf } from '../edit/statements.js';
import { facesInFileOrder } from '../edit/switches.js';
import type { LDrawFile, LDrawModel } from '../../models/index.js';

/** Faces that are looked at together, on their own. */
interface Subject {
  /** One list for each place where they are used. */
  readonly uses: Uint32Array[];
  readonly isPart: boolean;
}

/**
 * `orient` for a file's author. An LDraw model's own parts are each judged alone and once, since in the model
 * they hide each other, and library parts are not judged at all.
 */
export function judge(model: EditableModel, options: OrientOptions = {}): Verdict {
  const { mesh, ldraw } = model;
  if (!ldraw) return decide(mesh, options);
  const verdict = isFragment(model)
    ? { flipped: strayFaces(mesh), undecided: countUpTo(mesh.faceCount), ambiguous: new Uint32Array() }
    : judgeSubjects(model, partsAndRest(ldraw), options);
  // It is no matter which way a sheet is wound where it is never culled.
  const isSheet = marks(mesh, verdict.undecided);
  const isFlipped = marks(mesh, verdict.flipped);
  const matters = (face: number): boolean => !(isSheet[face] && mesh.twoSided[face]) && model.canFlip(face);
  return { ...verdict, flipped: numbersWhere(mesh.faceCount, (face) => isFlipped[face] && matters(face)) };
}

function judgeSubjects(model: EditableModel, subjects: Subject[], options: OrientOptions): Verdict {
  const { mesh } = model;
  const [flipped, undecided, ambiguous] = [0, 1, 2].map(() => new Uint8Array(mesh.faceCount));
  for (const { uses, isPart } of subjects) {
    if (!uses[0].some((face) => model.canFlip(face))) continue;
    // A part is a thing to hold, never a room.
    const verdict = decide(alone(mesh, uses[0]), isPart ? { seenFrom: 'outside' } : options);
    const mark = (marked: Uint8Array, found: Uint32Array): void => {
      for (const faces of uses) for (const i of found) marked[faces[i]] = +model.canFlip(faces[i]);
    };
    mark(flipped, verdict.flipped);
    mark(undecided, verdict.undecided);
    mark(ambiguous, verdict.ambiguous);
  }
  return {
    flipped: markedFaces(flipped),
    undecided: markedFaces(undecided),
    ambiguous: markedFaces(ambiguous),
  };
}

/** A subpart or primitive is a piece of a surface. Only the part that uses it has an outside. */
export function isFragment({ ldraw, bytes }: EditableModel): boolean {
  const isType = ({ text }: { text: string }): boolean => /^!?LDRAW_ORG\s+\w*(Subpart|Primitive)/i.test(text);
  return ldraw?.root.isPart === false && statementsOf(new TextEdits(bytes), ldraw.root).some(isType);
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

function partsAndRest(ldraw: LDrawModel): Subject[] {
  const { root, sizes } = ldraw;
  const faces = facesInFileOrder(ldraw);
  const parts = new Map<LDrawFile, Uint32Array[]>();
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
  const rest = gather(
    faces,
    1,
    numbersWhere(faces.length, (i) => !isInPart[i]),
  );
  return [...Array.from(parts.values(), (uses) => ({ uses, isPart: true })), { uses: [rest], isPart: false }];
}
