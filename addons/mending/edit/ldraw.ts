import type { FaceList, Mesh } from '../../../lib/mesh/mesh.js';
import { finish, sortedOrder } from '../../geometry/index.js';
import { type Job, type LDrawFile, type Reference, readLDraw } from '../../models/index.js';
import { checked, marks, numbersWhere } from '../face-lists.js';
import { Changes } from './changes.js';
import { withBytes, type EditableModel, type Saved } from './editable.js';
import { FlipPlan } from './flip-plan.js';
import { TextEdits } from './text-edits.js';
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
  return {
    file,
    bytes,
    mesh,
    ldraw,
    flipsWith(face) {
      const number = switches().of(checked(mesh, face));
      return number < 0 ? [] : Array.from(switches().facesOf(switches().at(number)));
    },
    canFlip: (face) => switches().of(face) >= 0,
    save: (flipped, undecided) => save(bytes, mesh, switches(), flipped, undecided),
  };
}

function save(
  bytes: Uint8Array,
  mesh: Mesh,
  switches: Switches,
  flipped: FaceList,
  undecided?: FaceList,
): Saved {
  const edits = new TextEdits(bytes);
  const files = new Map(switches.files.map((file) => [file, statementsOf(edits, file)]));
  const certifying = new Set(
    switches.files.filter((file) => undecided && canCertify(file, files.get(file)!)),
  );
  /** Certifies no file that has one of these faces, and says whether that is news. */
  const withdrawFrom = (doubtful: FaceList): boolean => {
    const isDoubtful = marks(mesh, doubtful);
    const count = certifying.size;
    for (let number = 0; number < switches.count && certifying.size > 0; number++) {
      const each = switches.at(number);
      if (certifying.has(each.file) && switches.facesOf(each).some((face) => isDoubtful[face]))
        certifying.delete(each.file);
    }
    return certifying.size < count;
  };
  // INVERTNEXT means nothing in a file that is not certified, or certifies it by accident.
  const isUsable = ({ reference, file }: Switch): boolean =>
    !reference || file.certified || certifying.has(file);

  withdrawFrom(undecided ?? []);
  let thrown: Uint32Array;
  let outcome: Pick<Saved, 'flipped' | 'refused'>;
  do {
    const plan = new FlipPlan(mesh, flipped, undecided);
    thrown = choose(switches, isUsable, plan);
    outcome = plan.outcome();
  } while (withdrawFrom(outcome.refused));

  const changes = new Changes();
  const toggled = new Set<Reference>();
  const lines = thrown.map((number) => switches.at(number).line);
  for (const i of finish(sortedOrder(lines, 32, lines.slice(), lines.slice()))) {
    const each = switches.at(thrown[i]);
    const faces = switches.facesOf(each);
    const face = faces.find((one) => !mesh.twoSided[one]) ?? faces[0];
    changes.add(each.line, each.reference ? 'invertnext' : 'corners', face);
    if (each.reference) toggled.add(each.reference);
  }
  return withBytes({ changes, ...outcome, certified: Array.from(certifying, ({ name }) => name) }, () => {
    for (const { line, kind } of changes) if (kind === 'corners') reverseCorners(edits, line);
    for (const [file, statements] of files) {
      if (certifying.has(file)) certify(edits, file, statements);
      if (certifying.has(file) || file.certified) writeInversions(edits, file, statements, toggled);
    }
    return edits.apply();
  });
}

/**
 * Throws every switch that does more good than harm, until none does. One round is not enough: where a
 * subpart is used twice and one use lacks its INVERTNEXT, its polygons are a tie until that is mended.
 */
function choose(switches: Switches, isUsable: (each: Switch) => boolean, plan: FlipPlan): Uint32Array {
  const isThrown = new Uint8Array(switches.count);
  for (let isSettled = false; !isSettled;) {
    isSettled = true;
    for (let number = 0; number < switches.count; number++) {
      const each = switches.at(number);
      if (!isUsable(each) || !plan.turnIfBetter(switches.facesOf(each))) continue;
      isThrown[number] ^= 1;
      isSettled = false;
    }
  }
  return numbersWhere(switches.count, (number) => isThrown[number]);
}

/** Not if that would wake a winding or clipping statement that has had no effect so far. */
function canCertify(file: LDrawFile, statements: Statement[]): boolean {
  const others = statements.filter((each) => each.bfc && !isInvertNext(each));
  return !file.certified && others.length <= 1 && others.every(({ bfc }) => bfc![0] === 'NOCERTIFY');
}

/** Swaps the second corner with the last, so that a quad keeps its diagonal. */
function reverseCorners(edits: TextEdits, line: number): void {
  const words = edits.words(line);
  const last = Number(edits.text(words[0])) * 3 - 1;
  edits.swap([words[5][0], words[7][1]], [words[last][0], words[last + 2][1]]);
}

/** The library puts the statement after the title, name, author, type, licence and help. */
function certify(edits: TextEdits, file: LDrawFile, statements: Statement[]): void {
  const header = statements.slice(0, statements.findIndex(isGeometry));
  const refusal = statements.find(({ bfc }) => bfc?.[0] === 'NOCERTIFY');
  if (refusal && header.includes(refusal)) return edits.replaceLine(refusal.line, CERTIFY);
  if (refusal) edits.removeLine(refusal.line);
  const before =
    header.findLast(({ text }) => /^(Name:|Author:|!LDRAW_ORG|!LICENSE|!HELP)/i.test(text)) ?? header[0];
  if (before) return edits.insertBefore(before.line + 1, CERTIFY);
  // The first line would be taken for the title.
  edits.insertBefore(file.line + 1, `0 ${file.name.replace(/.*[/\\]/s, '').replace(/\s+/g, ' ')}`);
  edits.insertBefore(file.line + 1, CERTIFY);
}

function writeInversions(
  edits: TextEdits,
  file: LDrawFile,
  statements: Statement[],
  toggled: Set<Reference>,
): void {
  const references = new Map(file.items.flatMap((item) => ('name' in item ? [[item.line, item]] : [])));
  const firstBfc = statements.find(({ bfc }) => bfc);
  statements.forEach(({ line }, i) => {
    const reference = references.get(line);
    const before = statements[i - 1];
    if (!reference || (reference.inverted !== toggled.has(reference)) === isInvertNext(before)) return;
    if (!isInvertNext(before)) edits.insertBefore(line, '0 BFC INVERTNEXT');
    // Any BFC statement certifies a file, so the first may be doing two jobs.
    else if (before === firstBfc && file.certified) edits.replaceLine(before.line, CERTIFY);
    else edits.removeLine(before.line);
  });
}
