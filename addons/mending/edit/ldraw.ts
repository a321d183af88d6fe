import type { FaceList } from '../../../lib/mesh/mesh.js';
import { type Job, type LDrawFile, type Reference, readLDraw } from '../../models/index.js';
import { checked, marks, Wishes, type EditableModel, type Saved } from './editable.js';
import { Patch } from './patch.js';
import { isGeometry, isInvertNext, statementsOf, type Statement } from './statements.js';
import { Switches, type Switch } from './switches.js';

const CERTIFY = '0 BFC CERTIFY CCW';

/** Writes only to the document that was opened, never to a file that it refers to. */
export async function editLDraw(job: Job): Promise<EditableModel> {
  const { file, bytes } = job;
  const ldraw = await readLDraw(job);
  const { mesh } = ldraw;
  let cached: Switches | undefined;
  const switches = (): Switches => (cached ??= new Switches(ldraw));

  function save(flipped: FaceList, undecided?: FaceList): Saved {
    const patch = new Patch(bytes);
    const { all } = switches();
    const files = new Map(
      Array.from(new Set(all.map((each) => each.file)), (each) => [each, statementsOf(patch, each)]),
    );
    const certifying = new Set(
      [...files].flatMap(([each, lines]) => (undecided && canCertify(each, lines) ? [each] : [])),
    );
    const withdrawFrom = (doubtful: FaceList): boolean => {
      const isDoubtful = marks(mesh, doubtful);
      const count = certifying.size;
      for (const each of all) {
        if (
          certifying.has(each.file) &&
          switches()
            .facesOf(each)
            .some((face) => isDoubtful[face])
        )
          certifying.delete(each.file);
      }
      return certifying.size < count;
    };

    withdrawFrom(undecided ?? []);
    let thrown: Set<Switch>;
    let refused: number[];
    do {
      const wishes = new Wishes(mesh, flipped, undecided);
      // INVERTNEXT means nothing in a file that is not certified, or certifies it by accident.
      const usable = all.filter(
        (each) => !each.reference || each.file.certified || certifying.has(each.file),
      );
      thrown = choose(usable, switches(), wishes);
      refused = wishes.unmet();
    } while (withdrawFrom(refused));

    for (const { line, reference } of thrown) if (!reference) reverseCorners(patch, line);
    const toggled = new Set(Array.from(thrown, ({ reference }) => reference));
    for (const [each, statements] of files) {
      if (certifying.has(each)) certify(patch, each, statements);
      if (certifying.has(each) || each.certified) writeInversions(patch, each, statements, toggled);
    }
    return {
      bytes: patch.apply(),
      changes: [...thrown]
        .sort((a, b) => a.line - b.line)
        .map((each) => ({
          line: each.line,
          kind: each.reference ? 'invertnext' : 'corners',
          faces: switches().facesOf(each),
        })),
      refused,
      certified: Array.from(certifying, ({ name }) => name),
    };
  }

  function flipsWith(face: number): number[] {
    const found = switches().of(checked(mesh, face));
    return found ? switches().facesOf(found) : [];
  }

  return { file, bytes, mesh, ldraw, flipsWith, canFlip: (face) => switches().of(face) !== undefined, save };
}

/**
 * Throws every switch that does more good than harm, until none does. One round is not enough: where a
 * subpart is used twice and one use lacks its INVERTNEXT, its polygons are a tie until that is mended.
 */
function choose(usable: Switch[], switches: Switches, wishes: Wishes): Set<Switch> {
  const thrown = new Set<Switch>();
  for (let isSettled = false; !isSettled;) {
    isSettled = true;
    for (const each of usable) {
      if (!wishes.turnIfWanted(switches.facesOf(each))) continue;
      if (!thrown.delete(each)) thrown.add(each);
      isSettled = false;
    }
  }
  return thrown;
}

/** Not if that would wake a winding or clipping statement that has had no effect so far. */
function canCertify(file: LDrawFile, statements: Statement[]): boolean {
  const others = statements.filter((each) => each.bfc && !isInvertNext(each));
  return !file.certified && others.length <= 1 && others.every(({ bfc }) => bfc![0] === 'NOCERTIFY');
}

/** Swaps the second corner with the last, so that a quad keeps its diagonal. */
function reverseCorners(patch: Patch, line: number): void {
  const words = patch.words(line);
  const last = Number(patch.text(words[0])) * 3 - 1;
  patch.swap([words[5][0], words[7][1]], [words[last][0], words[last + 2][1]]);
}

/** The library puts the statement after the title, name, author, type, licence and help. */
function certify(patch: Patch, file: LDrawFile, statements: Statement[]): void {
  const header = statements.slice(0, statements.findIndex(isGeometry));
  const refusal = statements.find(({ bfc }) => bfc?.[0] === 'NOCERTIFY');
  if (refusal && header.includes(refusal)) return patch.replaceLine(refusal.line, CERTIFY);
  if (refusal) patch.removeLine(refusal.line);
  const before =
    header.findLast(({ text }) => /^(Name:|Author:|!LDRAW_ORG|!LICENSE|!HELP)/i.test(text)) ?? header[0];
  if (before) return patch.insertBefore(before.line + 1, CERTIFY);
  // The first line would be taken for the title.
  patch.insertBefore(file.line + 1, `0 ${file.name.replace(/.*[/\\]/s, '').replace(/\s+/g, ' ')}`);
  patch.insertBefore(file.line + 1, CERTIFY);
}

function writeInversions(
  patch: Patch,
  file: LDrawFile,
  statements: Statement[],
  toggled: Set<Reference | undefined>,
): void {
  const references = new Map(file.items.flatMap((item) => ('name' in item ? [[item.line, item]] : [])));
  const firstBfc = statements.find(({ bfc }) => bfc);
  statements.forEach(({ line }, i) => {
    const reference = references.get(line);
    const before = statements[i - 1];
    if (!reference || (reference.inverted !== toggled.has(reference)) === isInvertNext(before)) return;
    if (!isInvertNext(before)) patch.insertBefore(line, '0 BFC INVERTNEXT');
    // Any BFC statement certifies a file, so the first may be doing two jobs.
    else if (before === firstBfc && file.certified) patch.replaceLine(before.line, CERTIFY);
    else patch.removeLine(before.line);
  });
}
