// Every place that a model's other files can come from, behind one function.
import { ModelError } from './errors.js';
import { decode, isWebPage } from './scanner.js';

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
    return unzip(zip);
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
  if (source instanceof Blob || 'byteLength' in source) return unzip(await bytesOf(source));
  return listed(Array.from(source, (file) => [file.webkitRelativePath || file.name, () => bytesOf(file)]));
}

export async function bytesOf(source: Blob | ArrayBuffer | Uint8Array | ReadableStream): Promise<Uint8Array> {
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  return new Uint8Array(await new Response(source).arrayBuffer());
}

/** Returns nothing if the server has no such file. Object stores say so with 403. */
export async function download(url: string, signal?: AbortSignal): Promise<Bytes> {
  try {
    const response = await fetch(url, { signal });
    const body = await response.arrayBuffer();
    if (response.ok) return new Uint8Array(body);
    if ([403, 404, 410].includes(response.status)) return undefined;
    throw new Error(`status ${response.status}`);
  } catch (error) {
    signal?.throwIfAborted();
    throw new ModelError(url, 0, `cannot be fetched (${(error as Error).message})`);
  }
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

/** Reads the zip's directory once and inflates files on demand. Offsets are from PKWARE's APPNOTE, 4.3. */
function unzip(zip: Uint8Array): Folder {
  const view = new DataView(zip.buffer, zip.byteOffset, zip.length);
  const u16 = (at: number): number => view.getUint16(at, true);
  const u32 = (at: number): number => view.getUint32(at, true);
  const fail = (name: string): never => {
    throw new ModelError(name, 0, 'the zip is damaged or is no zip');
  };
  const inflate = async (entry: number): Promise<Uint8Array> => {
    const header = u32(entry + 42);
    const start = header + 30 + u16(header + 26) + u16(header + 28);
    const packed = zip.slice(start, start + u32(entry + 20));
    if (u16(entry + 10) === 0) return packed;
    return bytesOf(new Response(packed).body!.pipeThrough(new DecompressionStream('deflate-raw')));
  };
  const entries: Entry[] = [];
  try {
    let end = zip.length - 22;
    while (u32(end) !== 0x06054b50) end--;
    for (
      let at = u32(end + 16);
      u32(at) === 0x02014b50;
      at += 46 + u16(at + 28) + u16(at + 30) + u16(at + 32)
    ) {
      const entry = at;
      const path = decode(zip.subarray(at + 46, at + 46 + u16(at + 28)));
      entries.push([path, () => inflate(entry).catch(() => fail(path))]);
    }
  } catch {
    fail('library');
  }
  return listed(entries);
}
