// The lines of one LDraw file as they are written, for the writer and the checker.
import { BFC, type LDrawFile } from '../../models/index.js';
import type { TextEdits } from './text-edits.js';

export interface Statement {
  readonly line: number;
  /** 0 to 5, or NaN for a line of unknown type. */
  readonly type: number;
  /** What follows the type. */
  readonly text: string;
  /** The words after BFC, if this is a valid BFC statement. */
  readonly bfc?: string[];
}

/** Without blank lines. A run of polygons and edge lines, which may be millions long, is listed by its first. */
export function statementsOf(edits: TextEdits, file: LDrawFile): Statement[] {
  const statements: Statement[] = [];
  for (let line = file.line + 1; line <= edits.lineCount; line++) {
    const whole = edits.scan(line).rest();
    if (/^0\s+(FILE\s|NOFILE\b|!DATA\b)/.test(whole)) break;
    if (!whole) continue;
    const [, type = NaN, text = whole] = /^([0-5])(?:\s+(.*)|$)/s.exec(whole) ?? [];
    if (+type > 1 && (statements.at(-1)?.type ?? 0) > 1) continue;
    statements.push({
      line,
      type: +type,
      text,
      bfc: type === '0' ? BFC.exec(text)?.[1].split(/\s+/) : undefined,
    });
  }
  return statements;
}

export const isInvertNext = (statement?: Statement): boolean =>
  statement?.bfc?.includes('INVERTNEXT') ?? false;
export const isGeometry = ({ type }: Statement): boolean => type > 0;
