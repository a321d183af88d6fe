// Everything that the user has brought: models, the files beside them, and parts libraries.
import {
  ModelError,
  bytesOf,
  openFolder,
  type Folder,
  type FolderSource,
} from '../../addons/models/index.js';
import type { Dropped } from '../definition.js';

/** A model that can be opened. */
export interface Source {
  readonly name: string;
  /** With the folders that it was dropped in. */
  readonly path?: string;
  read(): Blob | string | Promise<Blob | string>;
  /** The files beside it. Only the user's own models have any, and only they use the libraries. */
  readonly folder?: Folder;
}

interface Library {
  readonly name: string;
  readonly source: FolderSource;
}

/** In the order in which they are likely to be the main file. */
const MODEL_ENDINGS = ['.mpd', '.ldr', '.obj', '.stl', '.dat'];
const IN_LIBRARY = /^(|.*?\/)(?:(?:parts|p)\/.*\.dat|ldconfig\.ldr)$/;
const NOT_A_MODEL_OF_THE_LIBRARY = /^(parts\/|p\/|unofficial\/|ldconfig|ldcfgalt)/;

const keyOf = ({ path }: Dropped): string => path.toLowerCase();
const rankOf = (file: Dropped): number => MODEL_ENDINGS.indexOf(keyOf(file).slice(-4));

export class Shelf {
  /** By path in lower case. */
  readonly models = new Map<string, Source>();
  /** A base URL or a zip's URL, asked after the libraries that were dropped. */
  address = '';
  readonly #files = new Map<string, File>();
  #libraries: Library[] = [];

  get libraries(): Library[] {
    return [...this.#libraries, ...(this.address ? [{ name: this.address, source: this.address }] : [])];
  }

  /** Sorts one drop, and returns the model that it asks for, if any. `missing` files are parts, not models. */
  async add(dropped: Dropped[], missing: string[]): Promise<Source | undefined> {
    // Hidden files include the "._model.obj" that macOS leaves beside each file on a foreign disk.
    const files = dropped.filter(({ file }) => !file.name.startsWith('.'));
    for (const each of files) this.#files.set(keyOf(each), each.file);

    const zips = files.filter((each) => keyOf(each).endsWith('.zip'));
    const root = files
      .flatMap((each) => IN_LIBRARY.exec(keyOf(each))?.[1] ?? [])
      .sort((a, b) => a.length - b.length)
      .at(0);
    const isIn = (each: Dropped, pattern: RegExp): boolean =>
      root !== undefined && keyOf(each).startsWith(root) && pattern.test(keyOf(each).slice(root.length));
    const models = files
      .filter((each) => rankOf(each) >= 0 && !isIn(each, NOT_A_MODEL_OF_THE_LIBRARY))
      .filter(({ file }) => !missing.includes(file.name.toLowerCase()))
      .sort((a, b) => rankOf(a) - rankOf(b) || a.path.localeCompare(b.path));

    if (root !== undefined) this.#addLibrary(root.slice(0, -1) || 'dropped files', this.#folderAt(root));
    for (const { file } of zips) await this.#addZip(file);
    for (const each of models) this.models.set(keyOf(each), this.#sourceOf(each));

    const main = await mainOf(models.filter((each) => !isIn(each, /^models\//)));
    if (main) return this.models.get(keyOf(main));
    if (root !== undefined || zips.length > 0 || files.some((each) => /\.(mtl|dat|ldr)$/.test(keyOf(each))))
      return undefined;
    const cause = 'unknown format: expected .obj, .stl, .dat, .ldr or .mpd, or a parts library';
    throw new ModelError(dropped[0]?.path ?? 'the folder', 0, cause);
  }

  /** All libraries as one, newest first. It reads each file once, however often the model is read again. */
  library(signal: AbortSignal): Folder {
    const sources = this.libraries.map(({ source }) => source);
    const opened: Promise<Folder>[] = [];
    const answers = new Map<string, ReturnType<Folder>>();
    const find = async (path: string) => {
      for (const [i, source] of sources.entries()) {
        const bytes = await (await (opened[i] ??= openFolder(source, signal)))(path);
        if (bytes) return bytes;
      }
      return undefined;
    };
    return (path) => answers.get(path) ?? answers.set(path, find(path)).get(path);
  }

  async #addZip(zip: File): Promise<void> {
    const source = await openFolder(zip).catch(() => {
      throw new ModelError(zip.name, 0, 'the zip is damaged or is no zip');
    });
    this.#addLibrary(zip.name, source);
  }

  #addLibrary(name: string, source: FolderSource): void {
    this.#libraries = [{ name, source }, ...this.#libraries.filter((other) => other.name !== name)];
  }

  #sourceOf(dropped: Dropped): Source {
    const { file, path } = dropped;
    const [beside, loose] = [keyOf(dropped).replace(/[^/]*$/, ''), ''].map((at) => this.#folderAt(at));
    return { name: file.name, path, read: () => file, folder: (name) => beside(name) ?? loose(name) };
  }

  #folderAt(prefix: string): Folder {
    return (path) => {
      const file = this.#files.get(prefix + path.toLowerCase());
      return file && bytesOf(file);
    };
  }
}

/** The first that is not a submodel of another. */
async function mainOf(models: Dropped[]): Promise<Dropped | undefined> {
  const candidates = models.filter((each) => /\.(ldr|dat)$/.test(keyOf(each)));
  if (candidates[0] !== models[0] || candidates.length < 2) return models[0];
  const referred = new Set<string>();
  for (const { file } of candidates) {
    for (const [, name] of (await file.text()).matchAll(/^[ \t]*1(?:[ \t]+\S+){13}[ \t]+(.+)/gm))
      referred.add(name.trim().toLowerCase().split(/[/\\]/).at(-1)!);
  }
  return models.find(({ file }) => !referred.has(file.name.toLowerCase())) ?? models[0];
}
