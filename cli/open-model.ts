// What the check and fix commands share.
import { openForEditing, type EditableModel, type OrientOptions } from '../addons/mending/index.js';
import { ModelError, printable } from '../addons/models/index.js';
import { onDisk, readBytes } from './read-mesh-file.js';

export { printable };

export const LIBRARY_HELP =
  '  --library PATH   the LDraw parts library, a folder or its zip (default: $LDRAWDIR)';

export const SEEN_FROM_HELP =
  '  --seen-from SIDE inside or outside: whether the model is a room or an object, if it reads both ways';

export function orientOptions(seenFrom?: string): OrientOptions {
  if (seenFrom === undefined || seenFrom === 'inside' || seenFrom === 'outside') return { seenFrom };
  throw new Error(`--seen-from takes inside or outside, not "${seenFrom}".`);
}

export const libraryFrom = (option?: string): string | undefined =>
  option ?? (process.env.LDRAWDIR || undefined);

export async function openModel(file: string, library?: string): Promise<EditableModel> {
  try {
    return await openForEditing(await readBytes(file), file, await onDisk(file, { library }));
  } catch (error) {
    if (!(error instanceof ModelError && error.missing)) throw error;
    const advice = library
      ? `They are not in ${library}`
      : 'Name an LDraw parts library with --library or LDRAWDIR';
    throw new ModelError(error.file, error.line, `cannot find ${error.missing.join(', ')}. ${advice}`);
  }
}

/** Prints to standard error. Names and words from a file are shown, never obeyed by the terminal. */
export function complain(error: unknown): void {
  const { message } = error as Error;
  console.error(printable(error instanceof ModelError ? message : `p5.cull: ${message}`));
}
