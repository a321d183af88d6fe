import { readdirSync, readFileSync, realpathSync, statSync, type Dirent } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import {
  ModelError,
  isUrl,
  type Folder,
  type FolderSource,
  type ReadOptions,
  readMesh,
} from '../addons/models/index.js';
import type { Mesh } from '../lib/mesh/mesh.js';

/** Reads a model from disk, in its own coordinates. `library` is the path of an LDraw folder or of its zip. */
export async function readMeshFile(path: string | URL, options: ReadOptions = {}): Promise<Mesh> {
  const file = toPath(path);
  return readMesh(await readBytes(file), file, await onDisk(file, options));
}

/** These options, with paths opened and the model's own folder as the default `folder`. */
export async function onDisk(file: string, options: ReadOptions): Promise<ReadOptions> {
  return {
    ...options,
    folder: await open(options.folder ?? dirname(file)),
    library: await open(options.library),
  };
}

export async function readBytes(file: string): Promise<Uint8Array> {
  return readFile(file).catch((error: NodeJS.ErrnoException) => {
    const causes: Record<string, string> = {
      ENOENT: 'there is no such file or folder',
      EISDIR: 'this is a folder',
    };
    throw new ModelError(file, 0, causes[error.code ?? ''] ?? `cannot be read (${error.code})`);
  });
}

const toPath = (path: string | URL): string => (path instanceof URL ? fileURLToPath(path) : path);

async function open(source?: FolderSource): Promise<FolderSource | undefined> {
  if (!source || !isUrl(source) || /^https?:\/\//i.test(String(source))) return source;
  const path = toPath(source);
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ? diskFolder(path) : readBytes(path);
}

/**
 * Finds names without regard to case, and follows no link that leads out of the folder. It reads
 * synchronously: a set needs a thousand small files, and each takes longer to schedule than to read.
 */
function diskFolder(folder: string): Folder {
  const root = realpathSync(folder);
  const listings = new Map<string, Map<string, Dirent>>();

  function list(directory: string): Map<string, Dirent> {
    let listing = listings.get(directory);
    if (!listing) {
      const entries = readdirSync(directory, { withFileTypes: true });
      listing = new Map(entries.map((entry) => [entry.name.toLowerCase(), entry]));
      for (const entry of entries) listing.set(entry.name, entry);
      listings.set(directory, listing);
    }
    return listing;
  }

  return (path) => {
    let found = root;
    let kind: Pick<Dirent, 'isFile' | 'isDirectory'> | undefined;
    try {
      for (const step of path.split('/')) {
        if (kind && !kind.isDirectory()) return undefined;
        const listing = list(found);
        const entry = listing.get(step) ?? listing.get(step.toLowerCase());
        if (!entry) return undefined;
        found += sep + entry.name;
        kind = entry;
        if (entry.isSymbolicLink()) {
          kind = statSync(found, { throwIfNoEntry: false });
          if (!kind || !realpathSync(found).startsWith(join(root, sep))) return undefined;
        }
      }
      return kind?.isFile() ? readFileSync(found) : undefined;
    } catch (error) {
      throw new ModelError(found, 0, `cannot be read (${(error as NodeJS.ErrnoException).code})`);
    }
  };
}
