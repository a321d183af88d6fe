import { randomUUID } from 'node:crypto';
import type { Stats } from 'node:fs';
import { access, chmod, chown, constants, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { ModelError } from '../addons/models/index.js';

/** The file is either as it was or wholly new, whenever this stops. Its mode, its owner and any symbolic link to it are kept. */
export async function writeAtomically(path: string, bytes: Uint8Array): Promise<void> {
  const target = await realpath(path).catch(() => path);
  const old = await stat(target).catch(() => undefined);
  // Beside the target, because a rename is atomic only within one file system.
  const draft = join(dirname(target), `.p5-cull-${randomUUID()}`);
  try {
    // A rename would replace a read-only file without asking.
    if (old) await access(target, constants.W_OK);
    await writeFile(draft, bytes, { flag: 'wx', flush: true, mode: old?.mode });
    if (old) await takeOver(draft, old);
    await rename(draft, target);
  } catch (error) {
    await rm(draft, { force: true });
    const { code, syscall } = error as NodeJS.ErrnoException;
    const cause =
      syscall === 'chown'
        ? 'cannot be replaced without changing its owner: write a copy with -o'
        : 'cannot be written';
    throw new ModelError(path, 0, `${cause} (${code})`);
  }
}

/** The owner comes first, because changing it clears the set-user and set-group bits of the mode. */
async function takeOver(draft: string, old: Stats): Promise<void> {
  const { uid, gid } = await stat(draft);
  if (uid !== old.uid || gid !== old.gid) await chown(draft, old.uid, old.gid);
  await chmod(draft, old.mode);
}
