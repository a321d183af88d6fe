// The rules of ldraw.org/article/415, and the parts library's practice, line by line.
import { TextEdits } from '../edit/text-edits.js';
import { isGeometry, isInvertNext, statementsOf, type Statement } from '../edit/statements.js';
import { BOW_TIE, type LDrawDocument, type LDrawFile, type Sizes } from '../../models/index.js';
import { finding, type Finding } from './finding.js';

/** Checks every block of one document. The files that it refers to are not its author's to mend. */
export function checkBfc(bytes: Uint8Array, document: LDrawDocument, sizes: Sizes): Finding[] {
  const edits = new TextEdits(bytes);
  const findings = document.files.flatMap((file) => {
    const statements = statementsOf(edits, file);
    return [
      ...certification(file, statements, sizes),
      ...commands(file, statements),
      ...references(file, sizes),
    ];
  });
  return findings.sort((a, b) => a.line - b.line);
}

/** `CERTIFY INVERTNEXT` is an old way to write INVERTNEXT. */
const certifies = (statement: Statement): boolean =>
  /CERTIFY/.test(statement.bfc?.[0] ?? '') && !isInvertNext(statement);

function* certification(file: LDrawFile, statements: Statement[], sizes: Sizes): Iterable<Finding> {
  const [certify, ...repeats] = statements.filter(certifies);
  const firstBfc = statements.find(({ bfc }) => bfc);
  const firstGeometry = statements.find(isGeometry);
  for (const { line } of repeats) {
    yield finding(
      line,
      'certify-repeated',
      `a file has one CERTIFY or NOCERTIFY, and line ${certify.line} was it`,
    );
  }
  if (firstBfc && firstBfc === statements[0]) {
    yield finding(
      firstBfc.line,
      'certify-title',
      'the first line is the title, so other programs may not obey this',
    );
  }
  if (certify && (certify !== firstBfc || certify.line > (firstGeometry?.line ?? Infinity))) {
    yield finding(
      certify.line,
      'certify-late',
      `${certify.bfc![0]} must come before all geometry and all other BFC statements`,
    );
  } else if (certify?.bfc!.join() === 'CERTIFY') {
    yield finding(certify.line, 'certify-winding', 'state the winding: 0 BFC CERTIFY CCW');
  } else if (certify?.bfc![1] === 'CW') {
    yield finding(certify.line, 'prefer-ccw', 'CCW is the preferred winding');
  } else if (!certify && file.certified) {
    yield finding(
      firstBfc!.line,
      'certify-implied',
      'this certifies the file only by implication: write 0 BFC CERTIFY CCW',
    );
  }
  // A model that only places parts needs no certification.
  const hasFaces = file.items.some((item) => {
    if ('counts' in item) return item.counts[0] > 0;
    const size = item.file && sizes.get(item.file);
    return size && size.counts[0] > 0 && (file.isPart || !(item.file!.isPart || size.hasParts));
  });
  if (hasFaces && !file.certified) {
    yield finding(
      certify?.line ?? file.line + 1,
      'uncertified',
      `${file.line ? file.name : 'the file'} is not certified, so its faces are never culled`,
    );
  }
}

function* commands(file: LDrawFile, statements: Statement[]): Iterable<Finding> {
  let winding = 'CCW';
  let hasGeometry = false;
  for (const [i, statement] of statements.entries()) {
    const { line, type, text, bfc } = statement;
    hasGeometry ||= isGeometry(statement);
    if (!bfc) {
      const looksLikeOne = type === 0 && /^BFC\s+(NO|CERT|CLIP|INVERT|C?CW\b)/i.test(text);
      if (looksLikeOne) yield finding(line, 'bfc-syntax', `"${text}" is not a BFC statement, and is ignored`);
      continue;
    }
    const stated = bfc.find((word) => word.endsWith('CW')) ?? winding;
    if (isInvertNext(statement) && statements[i + 1]?.type !== 1) {
      yield finding(
        line,
        'invertnext-stray',
        'INVERTNEXT must come directly before a reference, and is ignored here',
      );
    } else if (!file.certified && !certifies(statement)) {
      yield finding(line, 'bfc-ignored', 'this has no effect on culling, because the file is not certified');
    } else if (bfc.join(' ') === 'CERTIFY INVERTNEXT') {
      yield finding(line, 'bfc-syntax', 'write 0 BFC INVERTNEXT, without CERTIFY');
    } else if (stated !== winding && hasGeometry) {
      yield finding(
        line,
        'winding-switch',
        `the winding changes to ${stated} in mid-file: reverse the polygons instead`,
      );
    } else if (stated === 'CW' && winding !== 'CW' && !certifies(statement)) {
      yield finding(line, 'prefer-ccw', 'CCW is the preferred winding');
    }
    winding = stated;
  }
}

function* references(file: LDrawFile, sizes: Sizes): Iterable<Finding> {
  for (const item of file.items) {
    if ('counts' in item) continue;
    const { line, name } = item;
    if (item.inverted && item.file?.isPart)
      yield finding(line, 'invertnext-part', `${name} is a whole part, which is never inverted`);
    if (item.handedness !== 0) continue;
    const hasFaces = item.file && sizes.get(item.file)?.counts[0];
    yield finding(
      line,
      'singular-matrix',
      `the matrix is singular${hasFaces ? `, so ${name} is never culled` : ''}`,
    );
  }
}

/** In the order of their lines. */
export function* bowTies({ tags }: LDrawDocument): Iterable<Finding> {
  const triangles = tags[0].done();
  for (let at = 0, last = 0; at < triangles.length; at += 3) {
    if (triangles[at + 2] !== BOW_TIE || triangles[at + 1] === last) continue;
    last = triangles[at + 1];
    yield finding(last, 'bow-tie', 'the quad crosses itself: list its corners around its edge');
  }
}
