import { readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { namedBy, type Mentions } from '../studio/catalogue.js';
import { filesWithin, fileWithin, stampOf } from './files.js';
import { referencesOf, type References } from './references.js';

/** The files that may be published with a sketch, each with those that it needs. */
export type Assets = Record<string, string[]>;

const script = /\.[cm]?[jt]sx?$/;
/** A table of measurements has more cells than this, and a list of pictures has not. */
const maxWordsOfFile = 10_000;

/** Finds what a sketch names and what those files refer to. It reads a file again only when it has changed. */
export class AssetFinder {
  readonly #read = new Map<string, { stamp: string; references: References }>();

  /** A path is looked for below each of `roots` in turn. */
  find(mentions: Mentions, roots: string[]): Assets {
    const assets = this.#withReferences(pathsNamed(mentions, roots), roots);
    const listed = [...assets.values()].flatMap(({ words }) => (words.length > maxWordsOfFile ? [] : words));
    const words = [...mentions.words, ...listed];
    const all =
      listed.length > 0 ? this.#withReferences(pathsNamed({ ...mentions, words }, roots), roots) : assets;
    return Object.fromEntries([...all].map(([path, { needs }]) => [path, needs]));
  }

  #withReferences(named: string[], roots: string[]): Map<string, { needs: string[]; words: string[] }> {
    const assets = new Map<string, { needs: string[]; words: string[] }>();
    const listings = new Map<string, Map<string, string>>();
    const paths = new Set(named);
    /** LDraw subfiles of any depth are also looked for beside the model that the sketch names. */
    const modelFolders = new Map<string, string>();
    for (const path of paths) {
      const [root, file] = roots
        .map((root) => [root, fileWithin(root, path)] as const)
        .find(([, file]) => file)!;
      const { files, words } = this.#referencesOf(file!);
      const folders = [posix.dirname(path), modelFolders.get(path) ?? posix.dirname(path)];
      const needs = files.flatMap((spellings) => {
        for (const name of spellings) {
          for (const folder of name.startsWith('/') ? [] : folders) {
            const needed = pathInAnyCase(root, posix.join(folder, name), listings);
            if (needed) return needed;
          }
        }
        return [];
      });
      for (const needed of needs) {
        paths.add(needed);
        if (/\.(ldr|mpd|dat)$/i.test(path) && !modelFolders.has(needed)) modelFolders.set(needed, folders[1]);
      }
      assets.set(path, { needs, words });
    }
    return assets;
  }

  #referencesOf(file: string): References {
    const stamp = stampOf(file);
    if (this.#read.get(file)?.stamp !== stamp)
      this.#read.set(file, { stamp, references: referencesOf(file) });
    return this.#read.get(file)!.references;
  }
}

function pathsNamed(mentions: Mentions, roots: string[]): string[] {
  const { files, folders, patterns } = namedBy(mentions);
  return roots.flatMap((root) => {
    const inFolders = folders.flatMap((folder) => filesWithin(root, folder));
    const matches =
      patterns.length > 0
        ? filesWithin(root).filter((path) => patterns.some((pattern) => pattern.test(path)))
        : [];
    // Source goes out only where it is named in full.
    return [
      ...files.filter((path) => fileWithin(root, path)),
      ...[...inFolders, ...matches].filter((path) => !script.test(path)),
    ];
  });
}

/** Models from Windows refer to `Brick.DAT` and mean brick.dat. `listings` keeps each folder's names. */
function pathInAnyCase(
  root: string,
  path: string,
  listings: Map<string, Map<string, string>>,
): string | undefined {
  let found = '';
  for (const step of path.split('/')) {
    const folder = join(root, found);
    if (!listings.has(folder)) {
      const names = stampOf(folder, 'folder') ? readdirSync(folder) : [];
      listings.set(
        folder,
        new Map([
          ...names.map((name) => [name.toLowerCase(), name] as const),
          ...names.map((name) => [name, name] as const),
        ]),
      );
    }
    const name = listings.get(folder)!.get(step) ?? listings.get(folder)!.get(step.toLowerCase());
    if (!name) return undefined;
    found = posix.join(found, name);
  }
  return fileWithin(root, found) && found;
}
