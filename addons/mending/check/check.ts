import { plural } from '../../text/index.js';
import type { EditableModel, Saved } from '../edit/editable.js';
import { marks, numbersWhere } from '../face-lists.js';
import type { OrientOptions, Verdict } from '../verdicts/decide.js';
import { bowTies, checkBfc } from './bfc-rules.js';
import { degenerateFaces } from './degenerate.js';
import { finding, type Finding } from './finding.js';
import { isFragment, judge } from './judge.js';

export interface Report {
  readonly file: string;
  /** All counts are of triangles. */
  readonly faces: number;
  readonly wrongWay: number;
  /** Of this file's own polygons. */
  readonly degenerate: number;
  /** Two-sided by the rules of BFC. */
  readonly unknown: number;
  /** Seen from both sides. */
  readonly undecided: number;
  /** Of what may be a room or a part that is inside out. */
  readonly ambiguous: number;
  /** In the order of their lines. There may be millions, so each is made when its turn comes. */
  readonly findings: Iterable<Finding>;
}

/** Why a model was left as it is. The commands and the viewer each add how to choose. */
export const READS_BOTH_WAYS =
  'faces point inward around others that point outward: a room with things in it, or a hollow part that is inside out';

/** What is wrong with a model's orientation. Each finding is at the line of its file that has to change. */
export function checkModel(model: EditableModel, options: OrientOptions = {}): Report {
  const { file, mesh, bytes, ldraw } = model;
  const verdict = judge(model, options);
  const saved = model.save(verdict.flipped, verdict.undecided);
  const thin = degenerateFaces(mesh);
  const degenerate = numbersWhere(thin.length, (i) => mesh.sourceOf!(thin[i]).file === file).map(
    (i) => thin[i],
  );
  const degenerateLines = degenerate.map((face) => mesh.sourceOf!(face).line).sort();
  const general = [...generalFindings(model, verdict, saved)].sort((a, b) => a.line - b.line);
  const bfc = ldraw ? checkBfc(bytes, ldraw.root.document, ldraw.sizes) : [];
  return {
    file,
    faces: mesh.faceCount,
    wrongWay: saved.flipped.length,
    degenerate: degenerate.length,
    unknown: mesh.twoSided.reduce((sum, each) => sum + each, 0),
    undecided: verdict.undecided.length,
    ambiguous: verdict.ambiguous.length,
    findings: {
      [Symbol.iterator]: () =>
        mergeByLine([
          wrongWays(model, verdict, saved, options.seenFrom === 'inside' || verdict.ambiguous.length > 0),
          withoutArea(degenerateLines),
          general,
          bfc,
          ldraw ? bowTies(ldraw.root.document) : [],
        ]),
    },
  };
}

function* wrongWays(
  { mesh }: EditableModel,
  { undecided }: Verdict,
  { changes }: Saved,
  mayBeRoom: boolean,
): Iterable<Finding> {
  const isSheet = marks(mesh, undecided);
  for (const { line, kind, face } of changes) {
    let fault = kind === 'corners' ? 'points inward' : 'is inside out';
    if (mayBeRoom) fault = 'points the wrong way';
    if (isSheet[face]) fault = 'points against the rest of its sheet';
    yield finding(
      line,
      mesh.twoSided[face] ? 'wrong-way-two-sided' : 'wrong-way',
      kind === 'corners'
        ? `the face ${fault}: reverse its corners`
        : `what this refers to ${fault}: add or remove INVERTNEXT`,
    );
  }
}

function* withoutArea(lines: Uint32Array): Iterable<Finding> {
  for (let i = 0; i < lines.length; i++)
    if (lines[i] !== lines[i - 1]) yield finding(lines[i], 'degenerate', 'a triangle here has no area');
}

/** What is said once for the whole file. */
function* generalFindings(
  model: EditableModel,
  { undecided, ambiguous }: Verdict,
  { refused }: Saved,
): Iterable<Finding> {
  const sourceOf = model.mesh.sourceOf!;
  const firstLine = (faces: Uint32Array): number => {
    const first = faces.find((face) => sourceOf(face).file === model.file);
    return first === undefined ? 0 : sourceOf(first).line;
  };
  if (refused.length > 0) {
    const { file, line } = sourceOf(refused[0]);
    const message = `${plural(refused.length, 'triangle')} may point inward but cannot be turned from here, the first at ${file}:${line}`;
    yield finding(0, 'wrong-way-elsewhere', message);
  }
  if (ambiguous.length > 0) {
    const message = `${READS_BOTH_WAYS}. Say which with --seen-from inside or --seen-from outside`;
    yield finding(firstLine(ambiguous), 'ambiguous', message);
  }
  if (isFragment(model)) {
    yield finding(0, 'undecided', 'a subpart or primitive has no outside: check a part that uses it');
  } else if (undecided.length > 0) {
    const message = `sheets that are seen from both sides have no outside (${plural(undecided.length, 'triangle')})`;
    yield finding(firstLine(undecided), 'undecided', message);
  }
}

/** Each list is in the order of its lines. On one line, an earlier list comes first. */
function* mergeByLine(lists: Iterable<Finding>[]): Iterator<Finding> {
  const sources = lists.map((list) => list[Symbol.iterator]());
  const heads = sources.map((source): Finding | undefined => source.next().value);
  const lineOf = (i: number): number => heads[i]?.line ?? Infinity;
  for (;;) {
    let first = 0;
    for (let i = 1; i < heads.length; i++) if (lineOf(i) < lineOf(first)) first = i;
    const head = heads[first];
    if (!head) return;
    yield head;
    heads[first] = sources[first].next().value;
  }
}
