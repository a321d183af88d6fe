// The core's patches that are the same for p5 1.x and 2.x.
import { surfaceOf } from '../attach.js';
import { noteUpload } from '../geometry-fill.js';
import type { Renderer } from '../internals.js';
import { DEFAULTS, type Settings } from '../settings.js';
import type { Surface } from '../surface.js';
import { each, type Patch, type Patches } from './patch.js';

type Method = (this: Renderer, ...args: unknown[]) => unknown;
type OwnDraw = 'image' | 'background' | 'filter' | '_renderText';
type ImageLight = 'getDiffusedTexture' | 'getSpecularTexture';

interface Internals extends Renderer, Record<OwnDraw | ImageLight | '_resetContext', Method> {
  _bindBuffer(
    buffer: WebGLBuffer,
    target: number,
    values: unknown,
    type?: Float32ArrayConstructor,
    usage?: number,
  ): void;
}

/** Runs a method of p5's with other settings in place of the sketch's. */
export function overriding(
  settingsFor: (surface: Surface) => Settings | undefined,
): (original: Method) => Method {
  return (original) =>
    function (...args) {
      const surface = surfaceOf(this);
      if (!surface) return original.apply(this, args);
      const outer = surface.override;
      surface.override ??= settingsFor(surface);
      try {
        return original.apply(this, args);
      } finally {
        surface.override = outer;
      }
    };
}

export const commonPatches: Patch[] = [
  {
    owner: 'RendererGL',
    uses: ['activeFramebuffer', '_applyColorBlend', '_getLightShader', '_getColorShader', '_getNormalShader'],
    methods: {
      // p5 draws these with ordinary fills, which the sketch's settings must not touch.
      ...each(
        ['image', 'background', 'filter', '_renderText', 'getDiffusedTexture', 'getSpecularTexture'],
        overriding(() => DEFAULTS),
      ),
      _bindBuffer: (original) =>
        function (buffer, target, values, type, usage) {
          original.call(this, buffer, target, noteUpload(buffer, values, type), type, usage);
        },
      // `setAttributes` makes a new renderer with a new context.
      _resetContext: (original) =>
        function (...args) {
          const surface = this.cullSurface;
          const settings = surface?.state.cullSettings;
          surface?.releaseAll();
          const result = original.apply(this, args);
          if (settings) surface.adapter.setSettings(this._pInst._renderer, settings);
          return result;
        },
    } satisfies Patches<Internals>,
  },
  {
    // Where it is missing, `getDiffusedTexture` does the drawing.
    owner: 'RendererGL',
    optional: true,
    methods: { makeDiffusedTexture: overriding(() => DEFAULTS) },
  },
  { owner: (renderer: Renderer) => renderer, uses: ['GL', 'registerEnabled', '_clipping', '_pInst'] },
];
