import { channelsOf } from '../../lib/mesh/color.js';
import { surfaceFor } from '../../lib/p5/attach.js';
import type { Sketch } from '../../lib/p5/internals.js';
import { oneOf } from '../../lib/p5/settings.js';
import type { CullMethods, MethodsOf } from '../../lib/p5/types.js';

export type Palette = 'classic' | 'colorblind';

export const methods = {
  /** p5's lighting from a shader cut down to the lights in use. */
  fastLighting(this: Sketch, on: boolean = true): void {
    surfaceFor(this, 'fastLighting').change({ fastLighting: oneOf('fastLighting', on, [true, false]) });
  },

  /** Lights the backs of faces as if they were fronts. */
  twoSidedLighting(this: Sketch, on: boolean = true): void {
    surfaceFor(this, 'twoSidedLighting').change({
      twoSidedLighting: oneOf('twoSidedLighting', on, [true, false]),
    });
  },

  /** A colour for the backs of faces. It takes what `fill()` takes. */
  backFill(this: Sketch, ...color: [unknown, ...number[]]): void {
    const surface = surfaceFor(this, 'backFill');
    if (color[0] === undefined) throw new TypeError('p5.cull: backFill() takes a colour, as fill() does.');
    surface.change({ backFill: [...channelsOf(this.color(...color))] });
  },

  noBackFill(this: Sketch): void {
    surfaceFor(this, 'noBackFill').change({ backFill: undefined });
  },

  /** Fronts green, backs red, unknown blue. Like `normalMaterial()`, it lasts until the next fill or material. */
  orientationMaterial(this: Sketch, palette: Palette = 'classic'): void {
    const surface = surfaceFor(this, 'orientationMaterial');
    oneOf('orientationMaterial', palette, ['classic', 'colorblind']);
    surface.p5.prototype.normalMaterial.call(this);
    surface.change({ palette });
  },
};

declare module '../../lib/p5/settings.js' {
  interface Settings {
    readonly fastLighting?: boolean;
    readonly twoSidedLighting?: boolean;
    /** RGBA from 0 to 1. */
    readonly backFill?: readonly number[];
    /** Turns p5's normal material into the orientation material. */
    readonly palette?: Palette;
    /** For other add-ons: what is translucent is drawn in a later pass, so a see-through texture's shader gets `uPass`. */
    readonly alphaPasses?: boolean;
    /** For other add-ons: as `fastLighting`, which stays the sketch's own to set. */
    readonly leanShaders?: boolean;
  }
}

declare module '../../lib/p5/types.js' {
  interface CullMethods extends MethodsOf<typeof methods> {}
}

declare global {
  var fastLighting: CullMethods['fastLighting'];
  var twoSidedLighting: CullMethods['twoSidedLighting'];
  var backFill: CullMethods['backFill'];
  var noBackFill: CullMethods['noBackFill'];
  var orientationMaterial: CullMethods['orientationMaterial'];
}
