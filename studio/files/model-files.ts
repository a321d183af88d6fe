// Everything that the user has dropped, in any order, and which file a model gets when it asks for a name.
import { ModelError, bytesOf, openFolder, type Folder } from '../../addons/models/index.js';
import type { Dropped } from '../definition.js';
import { baseName, isLDraw, isMtl, keyOf, referencesOf, sortDrop, usesMtl, type SortedDrop } from './sort.js';

/** One version of one of the user's models. The same path dropped again is another. */
export interface ModelFile extends Dropped {
  readonly id: string;
  /** The index of the drop that brought it. */
  readonly drop: number;
}

/** Plain data, so that it can be posted to another window. */
export interface Drop extends SortedDrop {
  /** The id of the earlier model that these files complete or correct. */
  readonly owner?: string;
}

/** What the user is looking at as files arrive. */
export interface Context {
  /** The model that is loading, or else the last one that failed or is on show. */
  readonly current?: ModelFile;
  /** The last model that did not open whole. */
  readonly waiting?: ModelFile;
  /** The LDraw files that `waiting` lacks. */
  readonly missing?: string[];
}

const folderOf = (model: Dropped): string => keyOf(model).replace(/[^/]*$/, '');
const haveOneName = (a: Dropped, b: Dropped): boolean => baseName(a.path) === baseName(b.path);

export class ModelFiles {
  /** A library's base URL or its zip's URL, asked after the libraries that were dropped. */
  address = '';
  /** Replaced, never changed, so that a change shows by identity. */
  #drops: readonly Drop[] = [];
  /** For each drop, its files by base name, those nearest its top first. */
  readonly #indexes: Map<string, Dropped[]>[] = [];
  readonly #models = new Map<string, ModelFile>();
  readonly #zips = new Map<File, Promise<Folder>>();

  constructor(drops: readonly Drop[] = []) {
    for (const drop of drops) this.#record(drop);
  }

  get drops(): readonly Drop[] {
    return this.#drops;
  }

  /** Changes whenever a model might read differently. */
  get revision(): string {
    return `${this.#drops.length} ${this.address}`;
  }

  /** The newest version at each path. */
  get models(): ModelFile[] {
    return [...new Map(Array.from(this.#models.values(), (model) => [keyOf(model), model])).values()];
  }

  get libraryNames(): string[] {
    const dropped = this.#drops.flatMap(({ libraryRoot, zips }) => [
      ...(libraryRoot === undefined ? [] : [libraryRoot.slice(0, -1) || 'dropped files']),
      ...zips.map(({ file }) => file.name),
    ]);
    return [...new Set([...dropped.toReversed(), this.address])].filter(Boolean);
  }

  model(id: string): ModelFile | undefined {
    return this.#models.get(id);
  }

  /** Takes one drop, and returns the model to open: a new one, or the one that the files are for. */
  async add(dropped: Dropped[], context: Context): Promise<ModelFile | undefined> {
    const drop = await sortDrop(dropped);
    for (const { file } of drop.zips) await this.#openZip(file);
    const { current, waiting } = context;
    const main = drop.mains.find((each) => waiting && haveOneName(each, waiting)) ?? drop.mains.at(0);
    const owner = await (main ? this.#ownerOfParts(drop, context) : this.#ownerOfMtl(drop, context));
    if (main && !owner) await this.#passMtlOn(main, drop);
    // A lone file of a known name is a correction. It opens, and takes the old one's place among that one's files.
    const known = [...(current ? [current] : []), ...this.#newestFirst];
    const corrected = known.find((model) => main && drop.files.length === 1 && haveOneName(main, model));
    this.#record({ ...drop, owner: (owner ?? corrected)?.id });
    return owner ?? (main ? this.model(idOf(main, this.#drops.length - 1)) : current);
  }

  /** Puts this file in the model's place, with the files that the model has now. */
  addVersion(model: ModelFile, file: File): ModelFile {
    const version = { file, path: model.path };
    this.#record({ files: [version], models: [version], mains: [version], zips: [], owner: model.id });
    return this.model(idOf(version, this.#drops.length - 1))!;
  }

  /** The files beside a model. */
  folder(model: ModelFile): Folder {
    return (name) => {
      const found = this.#find(model, name);
      return found && readFile(found.file);
    };
  }

  /** The other model that this one has the named file from, for want of its own. */
  lenderOf(model: ModelFile, name: string): Dropped | undefined {
    const found = this.#find(model, name);
    const drop = this.#drops.find(({ files }) => files.includes(found!));
    if (!drop || this.#ownDrops(model).includes(this.#drops.indexOf(drop))) return undefined;
    const lender = this.model(drop.owner ?? '') ?? drop.mains.at(0);
    return lender && !haveOneName(lender, model) ? lender : undefined;
  }

  /** All libraries as one, the newest first. */
  library(signal?: AbortSignal): Folder {
    const { address } = this;
    let remote: Promise<Folder> | undefined;
    const inLibraries = async (path: string) => {
      for (const [i, { libraryRoot, zips }] of [...this.#drops.entries()].toReversed()) {
        for (const { file } of zips) {
          const bytes = await (await this.#openZip(file))(path);
          if (bytes) return bytes;
        }
        const found = libraryRoot !== undefined && this.#at(i, libraryRoot + path.toLowerCase());
        if (found) return readFile(found.file);
      }
      return address ? (await (remote ??= openFolder(address, signal)))(path) : undefined;
    };
    // "s/3001s01.dat" may have been dropped without its folder. It comes last, as "48/ring.dat" is not "ring.dat".
    const withoutFolder = async (path: string) => {
      const name = path.replace(/^(parts|p|models)\//, '');
      const loose = isLDraw(name) && this.#newestModelNamed(baseName(name));
      if (!loose || (await inLibraries(`parts/${name}`)) || (await inLibraries(`p/${name}`)))
        return undefined;
      return readFile(loose.file);
    };
    return async (path) => (await inLibraries(path)) ?? withoutFolder(path);
  }

  get #newestFirst(): ModelFile[] {
    return this.models.sort((a, b) => b.drop - a.drop);
  }

  #record(drop: Drop): void {
    const index = this.#drops.length;
    const shortestFirst = drop.files.toSorted((a, b) => a.path.length - b.path.length);
    const byName = new Map<string, Dropped[]>();
    for (const each of shortestFirst)
      if (!byName.get(baseName(each.path))?.push(each)) byName.set(baseName(each.path), [each]);
    this.#indexes.push(byName);
    this.#drops = [...this.#drops, drop];
    for (const each of drop.models) {
      const id = idOf(each, index);
      this.#models.set(id, { ...each, id, drop: index });
    }
  }

  /**
   * Half the world's MTLs are called material.mtl, so a model looks first among its own files. Failing that it takes
   * the last of that name that came before it, and then the first that came after it without an OBJ.
   */
  #find(model: ModelFile, name: string): Dropped | undefined {
    const key = name.toLowerCase();
    const all = [...this.#drops.keys()];
    const later = all.slice(model.drop + 1).filter((i) => isLDraw(key) || this.#drops[i].mains.length === 0);
    for (const i of [...this.#ownDrops(model), ...all.slice(0, model.drop).toReversed(), ...later]) {
      const found = this.#at(i, folderOf(model) + key) ?? this.#at(i, key);
      if (found) return found;
      // An MTL that is brought by itself may come in any folder.
      const isMtlAlone = this.#drops[i].mains.length === 0 && !isLDraw(key);
      if (isMtlAlone && this.#indexes[i].has(key)) return this.#indexes[i].get(key)![0];
    }
    return undefined;
  }

  /**
   * The drops made for this model or for one beside it, the newest first, and then the one that brought it. A
   * corrected file goes on with those of the version before it.
   */
  #ownDrops(model: ModelFile): number[] {
    const isOwn = (i: number): boolean => {
      const owner = this.model(this.#drops[i].owner ?? '');
      if (!owner) return false;
      if (owner.drop === model.drop) return folderOf(owner) === folderOf(model);
      // A part that is corrected twice: the second drop is for the first correction.
      return isLDraw(owner.path) && isOwn(owner.drop);
    };
    const before = this.model(this.#drops[model.drop].owner ?? '');
    const inherited = before ? this.#ownDrops(before) : [];
    return [...[...this.#drops.keys()].filter(isOwn).toReversed(), model.drop, ...inherited];
  }

  #at(drop: number, key: string): Dropped | undefined {
    return this.#indexes[drop].get(baseName(key))?.find((each) => keyOf(each) === key);
  }

  #newestModelNamed(name: string): Dropped | undefined {
    for (const [i, { models }] of [...this.#drops.entries()].toReversed()) {
      const found = this.#indexes[i].get(name)?.find((each) => models.includes(each));
      if (found) return found;
    }
    return undefined;
  }

  async #ownerOfMtl({ files }: SortedDrop, { current }: Context): Promise<ModelFile | undefined> {
    for (const model of [...(current ? [current] : []), ...this.#newestFirst])
      for (const mtl of files.filter(isMtl)) if (await usesMtl(model, mtl)) return model;
    return undefined;
  }

  /** The LDraw model that the dropped models are parts of. */
  async #ownerOfParts({ mains }: SortedDrop, context: Context): Promise<ModelFile | undefined> {
    const { current, waiting, missing = [] } = context;
    const names = mains.map(({ path }) => baseName(path));
    const couldOwn = (model?: ModelFile): model is ModelFile =>
      model !== undefined && isLDraw(model.path) && !names.includes(baseName(model.path));
    if (couldOwn(waiting)) {
      const wanted = await this.#partsOf(waiting, missing);
      // Which parts a missing part needs in turn is not known yet, so any .dat may be one.
      const mayBeWanted = waiting === current && missing.length > 0 && names[0].endsWith('.dat');
      if (mayBeWanted || names.some((name) => wanted.has(name))) return waiting;
    }
    if (!couldOwn(current)) return undefined;
    // A part that the model has from its library is dropped to be looked at, not to correct it.
    const parts = await this.#partsOf(current, []);
    return names.every((name) => parts.has(name) && this.#newestModelNamed(name)) ? current : undefined;
  }

  /** The base names that a model refers to, itself or through files that were dropped. */
  async #partsOf(model: ModelFile, known: string[]): Promise<Set<string>> {
    const names = new Set([...known.map(baseName), ...(await referencesOf(model.file))]);
    for (const name of names) {
      const part = this.#newestModelNamed(name);
      if (part) for (const next of await referencesOf(part.file)) names.add(next);
    }
    return names;
  }

  /** In "a.mtl, one.obj, a.mtl, two.obj" the second MTL looked like a correction, but it is the new model's. */
  async #passMtlOn(main: Dropped, { files }: SortedDrop): Promise<void> {
    const last = this.#drops.at(-1);
    const owner = this.model(last?.owner ?? '');
    const mtl = last?.files.find(isMtl);
    if (!last || !owner || !mtl || files.some(isMtl) || haveOneName(main, owner)) return;
    const name = baseName(mtl.path);
    const cameFirst = this.#indexes[owner.drop - 1]?.has(name) && !this.#indexes[owner.drop].has(name);
    if (cameFirst && this.#drops[owner.drop - 1].mains.length === 0 && (await usesMtl(main, mtl)))
      this.#drops = this.#drops.with(-1, { ...last, owner: undefined });
  }

  #openZip(zip: File): Promise<Folder> {
    if (!this.#zips.has(zip)) {
      const opened = openFolder(zip).catch(() => {
        throw new ModelError(zip.name, 0, 'the zip is damaged or is no zip');
      });
      this.#zips.set(zip, opened);
    }
    return this.#zips.get(zip)!;
  }
}

const idOf = (model: Dropped, drop: number): string => `${drop}:${keyOf(model)}`;

/** A browser refuses to read a dropped file that has since been saved over, moved or deleted. */
export function readFile(file: File): Promise<Uint8Array> {
  return bytesOf(file).catch(() => {
    throw new ModelError(file.name, 0, 'it has changed or moved since it was dropped. Drop it again');
  });
}
