import type {} from 'p5';
import { stepsToP5Axes, type Up } from './axes.js';
import { ModelError } from './errors.js';
import { download } from './files/bytes.js';
import { isUrl } from './files/folder.js';
import type { ReadOptions } from './job.js';
import { formatOf, readJob, startJob } from './read.js';
import { Mesh } from '../../lib/mesh/mesh.js';
import type { Addon } from '../../lib/p5/addon.js';
import type { Sketch } from '../../lib/p5/internals.js';

export interface LoadOptions extends ReadOptions {
  /** Which way is up in the file. By default y for OBJ, z for STL and −y for LDraw. */
  readonly up?: Up;
  /** Centres the model and makes its longest side 200. */
  readonly normalize?: boolean;
}

/** A URL, a File, or the p5.File that `drop()` and `createFileInput()` give. */
export type MeshSource = string | URL | File | { readonly file: File };

const USUAL_UP = { obj: 'y', stl: 'z', ldraw: '-y' } as const;

/** Loads an OBJ, STL or LDraw model, upright and not mirrored in p5. A page keeps drawing meanwhile. */
export async function loadMesh(source: MeshSource, options: LoadOptions = {}): Promise<Mesh> {
  const file = (source as { file?: File } | undefined)?.file ?? (source as File);
  const name = isUrl(source) ? String(source) : file?.name;
  if (!name) throw new TypeError('p5.cull: loadMesh() takes a URL or a File.');
  const up = options.up ?? USUAL_UP[formatOf(name, options)];
  const bytes = isUrl(source) ? await download(name, options.signal) : file;
  if (!bytes) throw new ModelError(name, 0, 'not found');
  const hasFolder = isUrl(source) && !/^(blob|data):/.test(name);
  const folder = hasFolder ? name.replace(/[^/?#]*([?#].*)?$/, '') || './' : undefined;
  const job = await startJob(bytes, name, {
    ...options,
    folder: options.folder ?? folder,
    recenter: options.normalize || options.recenter,
  });
  const mesh = await readJob(job);
  for (const step of stepsToP5Axes(mesh, up, options.normalize)) {
    await job.pause();
    step();
  }
  await job.pause(1);
  return mesh;
}

export const models: Addon = { name: 'models', methods: { loadMesh: loadInSketch } };

interface Preloading {
  readonly preload?: unknown;
  readonly _preloadDone?: boolean;
  _incrementPreload?(): void;
  _decrementPreload(): void;
}

function loadInSketch(this: Sketch, ...args: unknown[]): unknown {
  const loading = loadMesh(...(args as Parameters<typeof loadMesh>));
  const sketch = this as Sketch & Preloading;
  const { preload, _preloadDone } = (this._isGlobal ? globalThis : this) as unknown as Preloading;
  if (!sketch._incrementPreload || !preload || _preloadDone) return loading;

  // In 1.x's preload, a loader returns its result at once and fills it in before setup. This can be awaited too.
  const mesh = Object.create(Mesh.prototype) as Mesh;
  sketch._incrementPreload();
  const filled = loading.then((loaded) => {
    Object.assign(mesh, loaded);
    // Later, so that the sketch's own `then` has run before its setup does.
    setTimeout(() => sketch._decrementPreload());
    return loaded;
  });
  for (const name of ['then', 'catch', 'finally'] as const) {
    Object.defineProperty(mesh, name, { value: filled[name].bind(filled) });
  }
  return mesh;
}

type Loader = typeof loadMesh;

declare module 'p5' {
  export default interface p5 {
    loadMesh: Loader;
  }
  export interface p5InstanceExtensions {
    /** Inside `preload`, the result is the Mesh as well as a promise of it. */
    loadMesh(source: MeshSource, options?: LoadOptions): Promise<Mesh> & Mesh;
  }
}

declare global {
  var loadMesh: Loader;
}
