// Tells what one drop holds: models, the files beside them, and LDraw parts libraries.
import type { Dropped } from '../definition.js';

export interface SortedDrop {
  readonly files: Dropped[];
  /** The files that can be opened. */
  readonly models: Dropped[];
  /** The models that no other one refers to, the likeliest main file first. A library's samples are left out. */
  readonly mains: Dropped[];
  /** The folder that holds `parts/`, `p/` or LDConfig.ldr, in lower case and with its slash. */
  readonly libraryRoot?: string;
  readonly zips: Dropped[];
}

/** In the order in which they are likely to be the main file. */
const MODEL_ENDINGS = ['.mpd', '.ldr', '.obj', '.stl', '.dat'];
const IN_LIBRARY = /^(|.*?\/)(?:(?:parts|p)\/.*\.dat|ldconfig\.ldr)$/;
const LIBRARY_FILE = /^(parts\/|p\/|unofficial\/|ldconfig|ldcfgalt)/;
const LDRAW_REFERENCE = /^[ \t]*1(?:[ \t]+\S+){13}[ \t]+(.+)/gm;
/** An OBJ may be too long for a string, and exporters write `mtllib` before the vertices. */
const OBJ_HEAD_BYTES = 2 ** 20;

/** Names ignore case, in LDraw by its rules and in OBJ because most are written on Windows. */
export const keyOf = ({ path }: Dropped): string => path.toLowerCase();
export const baseName = (path: string): string => path.toLowerCase().replace(/.*[/\\]/, '');
export const isLDraw = (path: string): boolean => /\.(mpd|ldr|dat)$/i.test(path);
export const isMtl = ({ path }: Dropped): boolean => /\.mtl$/i.test(path);

/** Throws if nothing in the drop is of any use. */
export async function sortDrop(dropped: Dropped[]): Promise<SortedDrop> {
  // Hidden files include the "._model.obj" that macOS leaves beside each file on a foreign disk.
  const files = dropped.filter(({ file }) => !file.name.startsWith('.'));
  const zips = files.filter((each) => keyOf(each).endsWith('.zip'));
  const root = files
    .flatMap((each) => IN_LIBRARY.exec(keyOf(each))?.[1] ?? [])
    .sort((a, b) => a.length - b.length)
    .at(0);
  const isUnderRoot = (each: Dropped, pattern: RegExp): boolean =>
    root !== undefined && keyOf(each).startsWith(root) && pattern.test(keyOf(each).slice(root.length));
  const rankOf = (each: Dropped): number => MODEL_ENDINGS.indexOf(keyOf(each).slice(-4));
  const models = files
    .filter((each) => rankOf(each) >= 0 && !isUnderRoot(each, LIBRARY_FILE))
    .sort((a, b) => rankOf(a) - rankOf(b) || a.path.localeCompare(b.path));

  if (models.length === 0 && zips.length === 0 && root === undefined && !files.some(isMtl)) {
    throw new Error(`${dropped[0]?.path ?? 'That'} is not a model. Bring an OBJ, STL or LDraw file.`);
  }
  const mains = await withoutSubmodels(models.filter((each) => !isUnderRoot(each, /^models\//)));
  return { files, models, mains, libraryRoot: root, zips };
}

/** The base names of the files that an LDraw file refers to. */
export async function referencesOf(file: Blob): Promise<string[]> {
  return Array.from((await textOf(file)).matchAll(LDRAW_REFERENCE), ([, name]) => baseName(name.trim()));
}

/** Whether this model is an OBJ that names this MTL. */
export async function usesMtl(model: Dropped, mtl: Dropped): Promise<boolean> {
  if (!keyOf(model).endsWith('.obj')) return false;
  const head = (await textOf(model.file.slice(0, OBJ_HEAD_BYTES))).toLowerCase();
  const lines = head.match(/^\s*mtllib\s.*/gm) ?? [];
  return lines.some((line) => line.replace(/[\t/\\]/g, ' ').includes(` ${baseName(mtl.path)}`));
}

/** A file that cannot be read refers to nothing. Opening it says what is wrong. */
const textOf = (file: Blob): Promise<string> => file.text().catch(() => '');

async function withoutSubmodels(models: Dropped[]): Promise<Dropped[]> {
  if (models.length < 2) return models;
  const referred = new Set<string>();
  // An MPD holds its own submodels, and a folder of them is long to read.
  for (const { file } of models.filter(({ path }) => /\.(ldr|dat)$/i.test(path)))
    for (const name of await referencesOf(file)) referred.add(name);
  const mains = models.filter(({ path }) => !referred.has(baseName(path)));
  return mains.length > 0 ? mains : models;
}
