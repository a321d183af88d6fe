// Every place that a model's other files can come from, behind one function.
import { ModelError } from '../errors.js';
import { bytesOf, download, isWebPage } from './bytes.js';
import { listZip } from './zip.js';

type Bytes = Uint8Array | undefined;

/** Reads a file by a path with forward slashes and no `..`, or returns nothing if there is none. */
export type Folder = (path: string) => Bytes | Promise<Bytes>;

/** A base URL; a zip or its URL; files that were picked; a folder that was dropped; or a function. */
export type FolderSource =
  string | URL | Uint8Array | ArrayBuffer | Blob | ArrayLike<File> | FileSystemDirectoryEntry | Folder;

export const isUrl = (source: unknown): source is string | URL =>
  typeof source === 'string' || source instanceof URL;

/** The result takes names as models write them, and never leaves the folder. */
export async function openFolder(
  source?: FolderSource,
  signal?: AbortSignal,
): Promise<(name: string) => Promise<Bytes>> {
  const read = source && (await reader(source, signal));
  return async (name) => {
    const path = confine(name);
    const bytes = path && read ? await read(path) : undefined;
    return bytes && !isWebPage(bytes) ? bytesOf(bytes) : undefined;
  };
}

/** The name as a plain relative path, or nothing if it is absolute or climbs out. */
function confine(name: string): string | undefined {
  if (/^[/\\]|:/.test(name)) return undefined;
  const steps: string[] = [];
  for (const step of name.split(/[/\\]+/)) {
    if (step === '..') {
      if (!steps.pop()) return undefined;
    } else if (step !== '.') steps.push(step);
  }
  return steps.join('/');
}

async function reader(source: FolderSource, signal?: AbortSignal): Promise<Folder> {
  if (typeof source === 'function') return source;
  if (isUrl(source)) {
    const [, base, query] = /^([^?#]*)(.*)/s.exec(String(source))!;
    if (!/\.zip$/i.test(base)) {
      const prefix = base.replace(/[^/]$/, '$&/');
      return eitherCase((path) =>
        download(prefix + path.split('/').map(encodeURIComponent).join('/') + query, signal),
      );
    }
    const zip = await download(String(source), signal);
    if (!zip) throw new ModelError(base, 0, 'not found');
    return listed(listZip(zip, base));
  }
  if ('getFile' in source) {
    return eitherCase(async (path) => {
      const file = await new Promise<File | void>((resolve, reject) => {
        source.getFile(
          path,
          {},
          (entry) => (entry as FileSystemFileEntry).file(resolve, reject),
          () => resolve(),
        );
      });
      return file ? bytesOf(file) : undefined;
    });
  }
  if (source instanceof Blob || 'byteLength' in source)
    return listed(listZip(await bytesOf(source), (source as File).name ?? 'library'));
  return listed(Array.from(source, (file) => [file.webkitRelativePath || file.name, () => bytesOf(file)]));
}

/** Names ignore case, and libraries are kept in lower case. A folder that cannot be listed gets both tries. */
function eitherCase(read: Folder): Folder {
  return async (path) => {
    const bytes = await read(path);
    return (bytes && !isWebPage(bytes)) || path === path.toLowerCase() ? bytes : read(path.toLowerCase());
  };
}

type Entry = [path: string, read: () => Bytes | Promise<Bytes>];

/** Zips and picked folders usually wrap everything in one folder, so paths are found without that too. */
function listed(entries: Entry[]): Folder {
  const files = new Map<string, Entry[1]>();
  for (const wrapper of [/^[^/]*\//, '']) {
    for (const [path, read] of entries)
      files.set(path.toLowerCase().replaceAll('\\', '/').replace(wrapper, ''), read);
  }
  return (path) => files.get(path.toLowerCase())?.();
}
