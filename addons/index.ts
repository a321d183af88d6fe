// p5.cull: the core with every add-on. This is the only file that lists them.
import { installAddons } from '../lib/p5/install.js';
import { batching } from './batching/index.js';
import { edges } from './edges/index.js';
import { glass } from './glass/index.js';
import { hints } from './hints/index.js';
import { lighting } from './lighting/index.js';
import { models } from './models/index.js';
import { occlusion } from './occlusion/index.js';
import { panel } from './panel/index.js';
import { plotting } from './plotting/index.js';
import { strokes } from './strokes/index.js';

export * from '../lib/index.js';
export type { Palette } from './lighting/index.js';
export { exterior, orient, type Oriented, type OrientOptions } from './mending/index.js';
export { loadMesh, ModelError, readMesh, toP5Axes } from './models/index.js';
export type {
  Folder,
  FolderSource,
  Format,
  LoadOptions,
  MeshSource,
  ReadOptions,
  Up,
} from './models/index.js';
export type { Drawing, Layer, Path, PathPoint, SVGOptions, TraceOptions } from './plotting/index.js';

/** Gives p5 1.11 or 2.x everything that a sketch can call. Call it before `new p5()`. Twice is harmless. */
export function install(p5: unknown): void {
  installAddons(p5, [
    batching, // fastDrawing
    edges, // a Mesh's edge lines
    glass, // depthSort
    hints, // advice in the console
    lighting, // fastLighting, backFill and the other materials
    models, // loadMesh
    occlusion, // cullMethod('auto')
    panel, // cullPanel
    plotting, // traceLines
    strokes, // cullStrokes
  ]);
}

declare global {
  /** In a page that loads `p5.cull.js` by script tag. */
  var Cull: typeof import('./index.js');
}
