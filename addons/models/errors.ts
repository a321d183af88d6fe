export const MAX_TRIANGLES = 20e6;
export const TOO_LARGE = 'more than 20 million triangles is past the limit';

/** A fault in a model's files, thrown or given as a warning. `line` counts from 1, and is 0 where the fault is the whole file's. */
export class ModelError extends Error {
  override name = 'ModelError';
  /** The LDraw files, or the MTL, that were not found, if that is the fault. */
  missing?: string[];

  constructor(
    readonly file: string,
    readonly line: number,
    cause: string,
  ) {
    super(line ? `${file}:${line}: ${cause}.` : `p5.cull: ${file}: ${cause}.`);
  }
}

/** Words from a file are shown, never obeyed by a terminal. */
export const printable = (text: string): string => text.replace(/[^\P{Cc}\n]/gu, '\ufffd');
