import type { FolderSource } from './folder.js';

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
  /** Leave out the LDraw parts that cannot be found, instead of rejecting. */
  readonly skipMissing?: boolean;
  /** Called with a number that rises from 0 to 1. */
  readonly onProgress?: (fraction: number) => void;
  readonly signal?: AbortSignal;
}

/** One file being read. */
export interface Job extends ReadOptions {
  readonly bytes: Uint8Array;
  readonly file: string;
  readonly pause: Pause;
}

/** To be awaited between small pieces of work: reports progress, obeys the signal and lets the page draw. */
export type Pause = (fraction?: number) => Promise<void> | undefined;

const SLICE_MS = 25;

export function pacer({ onProgress, signal }: ReadOptions): Pause {
  let reached = -1;
  let deadline = Date.now() + SLICE_MS;
  let resting: Promise<void> | undefined;
  return (fraction = 0) => {
    signal?.throwIfAborted();
    if (fraction > reached + 0.005 || (fraction === 1 && reached < 1)) onProgress?.((reached = fraction));
    if (Date.now() < deadline) return undefined;
    // A message, because timers are slowed to one a second in a background tab.
    return (resting ??= new Promise((resume) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => {
        port1.close();
        resting = undefined;
        deadline = Date.now() + SLICE_MS;
        resume();
      };
      port2.postMessage(0);
    }));
  };
}
