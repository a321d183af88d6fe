import { randomUUID } from 'node:crypto';
import { access, chmod, constants, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { ModelError } from '../addons/models/index.js';

/** The file is either as it was or wholly new, whenever this stops. Its mode, and any link to it, are kept. */
export async function writeAtomically(path: string, bytes: Uint8Array): Promise<void> {
  const target = await realpath(path).catch(() => path);
  const old = await stat(target).catch(() => undefined);
  // Beside the target, because a rename is atomic only within one file system.
  const draft = join(dirname(target), `.p5-cull-${randomUUID()}`);
  try {
    // A rename would replace a read-only file without asking.
    if (old) await access(target, constants.W_OK);
    await writeFile(draft, bytes, { flag: 'wx', flush: true, mode: old?.mode });
    if (old) await chmod(draft, old.mode);
    await rename(draft, target);
  } catch (error) {
    await rm(draft, { force: true });
    throw new ModelError(path, 0, `cannot be written (${(error as NodeJS.ErrnoException).code})`);
  }
}
