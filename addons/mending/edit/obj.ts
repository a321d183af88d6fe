import { type Job, readObj, type ObjModel } from '../../models/index.js';
import { checked } from '../face-lists.js';
import { Changes } from './changes.js';
import { withBytes, type EditableModel } from './editable.js';
import { FlipPlan } from './flip-plan.js';
import { turnNormals } from './obj-normals.js';
import { TextEdits } from './text-edits.js';

export async function editObj(job: Job): Promise<EditableModel> {
  const { file, bytes } = job;
  const model = await readObj(job);
  const { mesh, places } = model;
  const polygonOf = (face: number): number => places[face * 3 + 1];

  function flipsWith(face: number): number[] {
    let first = checked(mesh, face);
    while (polygonOf(first - 1) === polygonOf(face)) first--;
    const faces = [];
    for (let other = first; polygonOf(other) === polygonOf(face); other++) faces.push(other);
    return faces;
  }

  return {
    file,
    bytes,
    mesh,
    flipsWith,
    canFlip: () => true,
    save(flipped) {
      // Nothing here is two-sided, so the faces of a sheet count like any others.
      const plan = new FlipPlan(mesh, flipped);
      const changes = new Changes();
      const isReversed = new Uint8Array(model.obj.polygons.length / 3);
      for (let face = 0; face < mesh.faceCount; face++) {
        if (!plan.isWrong(face)) continue;
        const faces = flipsWith(face);
        if (plan.turnIfBetter(faces)) {
          changes.add(places[face * 3], 'corners', face);
          isReversed[polygonOf(face)] = 1;
        }
        face = faces.at(-1)!;
      }
      return withBytes({ changes, ...plan.outcome(), certified: [] }, () => write(bytes, model, isReversed));
    },
  };
}

/** Reverses the corners of the marked polygons after the first, so that quads keep their diagonal. */
function write(bytes: Uint8Array, model: ObjModel, isReversed: Uint8Array): Uint8Array {
  const edits = new TextEdits(bytes, true);
  const { polygons } = model.obj;
  const respell = turnNormals(edits, model, isReversed);
  for (let polygon = 0; polygon < isReversed.length; polygon++) {
    if (!isReversed[polygon] && !respell) continue;
    const line = polygons[polygon * 3];
    const first = polygons[polygon * 3 - 2] ?? 0;
    const words = edits.words(line).slice(1);
    words.forEach((span, i) => {
      const from = isReversed[polygon] ? (words.length - i) % words.length : i;
      const spelled = respell?.(words[from], first + from, line);
      if (spelled) edits.replace(span, spelled);
      else if (from !== i) edits.copy(words[from], span);
    });
  }
  return edits.apply();
}
