import { plural } from '../../text/index.js';
import type { EditableModel } from '../edit/editable.js';
import { checkBfc } from './bfc-rules.js';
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
  /** In the order of their lines. */
  readonly findings: Finding[];
}

/** What is wrong with a model's orientation. Each finding is at the line of its file that has to change. */
export function checkModel(model: EditableModel): Report {
  const { file, mesh, bytes, ldraw } = model;
  const { flipped, undecided } = judge(model);
  const { changes, refused } = model.save(flipped, undecided);
  const isOwn = (face: number): boolean => mesh.sourceOf!(face).file === file;
  const lineOf = (face: number): number => mesh.sourceOf!(face).line;
  const degenerate = degenerateFaces(mesh).filter(isOwn);

  const findings = changes.map(({ line, kind, faces }) => {
    const rule = faces.every((face) => mesh.twoSided[face]) ? 'wrong-way-two-sided' : 'wrong-way';
    return finding(
      line,
      rule,
      kind === 'corners'
        ? 'the face points inward: reverse its corners'
        : 'what this refers to is inside out: add or remove INVERTNEXT',
    );
  });
  for (const line of new Set(degenerate.map(lineOf)))
    findings.push(finding(line, 'degenerate', 'a triangle here has no area'));
  if (refused.length > 0) {
    const source = mesh.sourceOf!(refused[0]);
    const message = `${plural(refused.length, 'triangle')} may point inward but cannot be turned from here, the first at ${source.file}:${source.line}`;
    findings.push(finding(0, 'wrong-way-elsewhere', message));
  }
  if (isFragment(model)) {
    findings.push(
      finding(0, 'undecided', 'a subpart or primitive has no outside: check a part that uses it'),
    );
  } else if (undecided.length > 0) {
    const first = undecided.find(isOwn);
    findings.push(
      finding(
        first === undefined ? 0 : lineOf(first),
        'undecided',
        `sheets that are seen from both sides have no right way round (${plural(undecided.length, 'triangle')})`,
      ),
    );
  }
  return {
    file,
    faces: mesh.faceCount,
    wrongWay: changes.reduce((sum, { faces }) => sum + faces.length, 0),
    degenerate: degenerate.length,
    unknown: mesh.twoSided.reduce((sum, each) => sum + each, 0),
    undecided: undecided.length,
    findings: findings
      .concat(ldraw ? checkBfc(bytes, ldraw.root.document, ldraw.sizes) : [])
      .sort((a, b) => a.line - b.line),
  };
}
