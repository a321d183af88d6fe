// `depthSort()`: translucent faces are blended from back to front, after the opaque ones.
import type { Addon } from '../../lib/p5/addon.js';
import { surfaceFor } from '../../lib/p5/attach.js';
import type { Sketch } from '../../lib/p5/internals.js';
import { overriding } from '../../lib/p5/patches/common.js';
import { DEFAULTS, oneOf, type Settings } from '../../lib/p5/settings.js';
import type { CullMethods, MethodsOf } from '../../lib/p5/types.js';
import { lighting } from '../lighting/index.js';
import { opacity } from '../opacity/index.js';
import { queue } from '../queue/index.js';
import { deferTranslucent } from './depth-sort.js';

const methods = {
  /** Blends translucent faces from back to front, after the opaque ones. */
  depthSort(this: Sketch, on: boolean = true): void {
    const surface = surfaceFor(this, 'depthSort');
    oneOf('depthSort', on, [true, false]);
    surface.change({ depthSort: on, alphaPasses: on });
  },
};

/** An `image()` is never culled, but it is sorted. */
const IMAGE: Settings = { ...DEFAULTS, depthSort: true, alphaPasses: true };

export const glass: Addon = {
  name: 'glass',
  needs: [lighting, opacity, queue],
  methods,
  patches: [
    {
      owner: 'RendererGL',
      methods: { image: overriding(({ settings }) => (settings.depthSort ? IMAGE : undefined)) },
    },
  ],
  holdBack: deferTranslucent,
};

declare module '../../lib/p5/settings.js' {
  interface Settings {
    readonly depthSort?: boolean;
  }
}

declare module '../../lib/p5/types.js' {
  interface CullMethods extends MethodsOf<typeof methods> {}
}

declare global {
  var depthSort: CullMethods['depthSort'];
}
