import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { groups, type Card, type Catalogue, type SketchFile } from '../studio/catalogue.js';
import { AssetFinder } from './assets.js';
import { filesWithin, fileWithin, stampOf } from './files.js';
import { readSketch, type ReadSketch } from './read-sketch.js';
import { STARTER, starterZip } from './starter.js';

export interface SiteOptions {
  /** The package's folder. */
  home: string;
  /** The studio's built scripts. */
  app?: string;
  /** The user's own sketches. One with the name of ours takes its place. */
  own?: string;
  /** Leaves out the sketches that come with the package. */
  onlyOwn?: boolean;
  live?: boolean;
}

const script = /^([^_].*?)(?<!\.d|\.min)\.m?[jt]s$/;
const looksLikeSketch = /\bfunction\s+(setup|draw)\b|\b(setup|draw)\s*=|\bsketch\s*\(|\bnew\s+p5\b/i;

/** The studio as a set of paths: read on demand by the dev server, and all at once by `writeSite`. */
export class Site {
  readonly sketchFolders: string[];
  readonly #options: SiteOptions;
  readonly #studioFolders: string[];
  readonly #cache = new Map<string, { stamp: string; sketch: ReadSketch }>();
  readonly #assets = new AssetFinder();
  #runtime = { stamp: '', hash: '' };

  constructor(options: SiteOptions) {
    const { home, app = join(home, 'dist/app'), own, onlyOwn } = options;
    this.#options = options;
    this.#studioFolders = [app, join(home, 'public')];
    this.sketchFolders = [...new Set([own ?? [], onlyOwn ? [] : join(home, 'sketches')].flat())];
  }

  /** What a build publishes: the studio, each sketch with its helpers in its JSON, and the files that they name. */
  paths(): string[] {
    const sketches = [...this.sketchPaths()].map(([name, path]) => this.#load(name, path));
    return [
      ...new Set([
        ...this.#studioFolders.flatMap((folder) => filesWithin(folder)),
        ...sketches.flatMap(({ assets }) => assets),
        ...(this.#find('p5.cull.js') ? [STARTER] : []),
        'studio/sketches.json',
        ...sketches.map(({ name }) => `studio/sketches/${name}.json`),
      ]),
    ];
  }

  /** The files in the user's folder, hidden ones aside, that a build publishes in no form. */
  leftOut(): string[] {
    const { own } = this.#options;
    if (!own) return [];
    const published = new Set(this.paths());
    const inputs = new Set(
      [...this.sketchPaths().values()].flatMap((path) => this.#cache.get(path)!.sketch.inputs),
    );
    return filesWithin(own, '', { anyLink: true }).filter(
      (path) => !published.has(path) && !inputs.has(join(own, path)),
    );
  }

  read(path: string): Uint8Array | string | undefined {
    if (path === 'studio/sketches.json') return JSON.stringify(this.catalogue());
    if (path === STARTER) return this.#starter();
    const name = /^studio\/sketches\/(.+)\.json$/.exec(path)?.[1];
    if (name) return JSON.stringify(this.sketch(name));
    const file = this.#find(path);
    return file && readFileSync(file);
  }

  catalogue(): Catalogue {
    const cards = [...this.sketchPaths()].map(([name, path]): Card => {
      const { title, description, group, order, hash, page } = this.#load(name, path);
      return { name, title, description, group, order, hash, page };
    });
    const rank = (card: Card) => groups.indexOf(card.group);
    cards.sort((a, b) => rank(a) - rank(b) || a.order - b.order || a.title.localeCompare(b.title));
    return { cards, demos: this.#demos(), live: this.#options.live ?? false };
  }

  sketch(name: string): SketchFile | undefined {
    const path = this.sketchPaths().get(name);
    return path === undefined ? undefined : this.#load(name, path);
  }

  /** The file of each sketch, by name. Scripts whose name starts with _, or that draw nothing, are helpers. */
  sketchPaths(): Map<string, string> {
    const paths = new Map<string, string>();
    for (const folder of this.sketchFolders) {
      const taken = new Set(paths.keys());
      for (const file of filesWithin(folder, '', { deep: false })) {
        const name = script.exec(file)?.[1];
        if (!name || taken.has(name) || !looksLikeSketch.test(readFileSync(join(folder, file), 'utf8')))
          continue;
        paths.set(paths.has(name) ? file : name, join(folder, file));
      }
    }
    return paths;
  }

  /** Changes when the studio's own pages or scripts do. */
  studioHash(): string {
    const files = this.#studioFolders.flatMap((folder) =>
      filesWithin(folder).map((path) => join(folder, path)),
    );
    return hashOf(files.map((file) => stampOf(file)));
  }

  #load(name: string, path: string): SketchFile {
    const stamp = ({ inputs }: ReadSketch) => inputs.map((input) => stampOf(input)).join();
    let cached = this.#cache.get(path);
    // A missing import is no input, so a broken sketch is always read again.
    if (!cached || cached.sketch.buildError || cached.stamp !== stamp(cached.sketch)) {
      const sketch = readSketch(name, path);
      this.#cache.set(path, (cached = { stamp: stamp(sketch), sketch }));
    }
    const { inputs: _, mentions, ...sketch } = cached.sketch;
    // Only from its own folder, so that no string in a sketch of ours names a file of the user's.
    const needs = this.#assets.find(mentions, [this.#studioFolders[1], dirname(path)]);
    const assets = Object.keys(needs);
    const stamps = assets.map((asset) => stampOf(this.#find(asset)!));
    return {
      ...sketch,
      assets,
      needs: Object.fromEntries(Object.entries(needs).filter(([, files]) => files.length > 0)),
      demos: this.#demos(),
      hash: hashOf([sketch.source, sketch.imports, sketch.buildError, this.#runtimeHash(), ...stamps]),
      page: sketch.page && fileWithin(this.#studioFolders[1], sketch.page) && sketch.page,
      live: this.#options.live ?? false,
    };
  }

  #starter(): Uint8Array | undefined {
    const [p5, library] = ['studio/p5.min.js', 'p5.cull.js'].map((path) => this.#find(path));
    return p5 && library ? starterZip(readFileSync(p5), readFileSync(library)) : undefined;
  }

  #demos(): string[] {
    return filesWithin(this.#studioFolders[1], 'models/');
  }

  #find(path: string): string | undefined {
    for (const root of [...this.#studioFolders, ...this.sketchFolders]) {
      const file = fileWithin(root, path);
      if (file) return file;
    }
    return undefined;
  }

  #runtimeHash(): string {
    const file = join(this.#studioFolders[0], 'studio/runtime.js');
    const stamp = stampOf(file);
    if (stamp !== this.#runtime.stamp) this.#runtime = { stamp, hash: hashOf([readFileSync(file, 'utf8')]) };
    return this.#runtime.hash;
  }
}

export function hashOf(parts: unknown[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 16);
}
