import type { Mesh } from '../../lib/mesh/mesh.js';
import type { ModelError } from './errors.js';
import type { FolderSource } from './files/folder.js';
import type { Pause } from './pause.js';

export type Format = 'obj' | 'stl' | 'ldraw';

export interface ReadOptions {
  /** The LDraw parts library: what holds `parts/`, `p/` and `LDConfig.ldr`. */
  readonly library?: FolderSource;
  /** The files beside the model: its MTL, or its LDraw submodels. */
  readonly folder?: FolderSource;
  /** For a name without a telling extension. */
  readonly format?: Format;
  /** In degrees. Where normals are computed, faces that meet more sharply keep their edge. */
  readonly creaseAngle?: number;
  /** Moves a model that lies far from the origin to it, before its numbers are rounded to float32. */
  readonly recenter?: boolean;
  /** Leave out the LDraw parts that cannot be found, instead of rejecting. */
  readonly skipMissing?: boolean;
  /** Called with a number that rises from 0 to 1. */
  readonly onProgress?: (fraction: number) => void;
  /** Called with each fault that does not stop the load, such as a missing MTL. By default they go to the console. */
  readonly onWarning?: (warning: ModelError) => void;
  readonly signal?: AbortSignal;
}

/** One file being read. */
export interface Job extends ReadOptions {
  readonly bytes: Uint8Array;
  readonly file: string;
  readonly pause: Pause;
  readonly onWarning: (warning: ModelError) => void;
}

/** Each face's line is the first of three numbers in `places`. Without those, it is the face's number. */
export function sourceByTable(file: string, places?: Int32Array): Mesh['sourceOf'] {
  return (face) => ({ file, line: places ? places[face * 3] : face + 1 });
}
