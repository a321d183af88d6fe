// `cullStrokes()`: a stroke goes where every face beside it is culled.
import type { Addon } from '../../lib/p5/addon.js';
import { surfaceFor } from '../../lib/p5/attach.js';
import type { Sketch } from '../../lib/p5/internals.js';
import { oneOf } from '../../lib/p5/settings.js';
import type { CullMethods, MethodsOf } from '../../lib/p5/types.js';
import { patches } from './patches.js';

export { cullsStrokes, keptLines } from './kept-strokes.js';
export { strokeSegments } from './stroke-pieces.js';
export { currentPieces } from './patches.js';

const methods = {
  /** `cullFace` also drops a shape's strokes where every face beside them is culled, with or without a fill. */
  cullStrokes(this: Sketch, on: boolean = true): void {
    surfaceFor(this, 'cullStrokes').change({ cullStrokes: oneOf('cullStrokes', on, [true, false]) });
  },
};

export const strokes: Addon = { name: 'strokes', methods, patches };

declare module '../../lib/p5/settings.js' {
  interface Settings {
    readonly cullStrokes?: boolean;
  }
}

declare module '../../lib/p5/types.js' {
  interface CullMethods extends MethodsOf<typeof methods> {}
}

declare global {
  var cullStrokes: CullMethods['cullStrokes'];
}
