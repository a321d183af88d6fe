// `fastLighting()`, and the materials that tell fronts from backs.
import type { Addon } from '../../lib/p5/addon.js';
import type { Sketch } from '../../lib/p5/internals.js';
import type { Patches } from '../../lib/p5/patches/patch.js';
import { opacity } from '../opacity/index.js';
import { teachingSides } from './material-hooks.js';
import { chooseShader, setMaterialUniforms } from './materials.js';
import { methods } from './methods.js';
import { drawSides } from './sides.js';

export {
  lightCount,
  lightingGLSL,
  lightNumbers,
  MOST_LIGHT_NUMBERS,
  needsP5Lighting,
  writeLights,
  writeMaterial,
  type LightCounts,
} from './lights.js';
export type { Palette } from './methods.js';
export { setUniforms, uniformsOf, type Uniforms } from './uniforms.js';

// The orientation material is p5's normal material with a palette, so that whatever ends one ends the other.
const endingPalette = {
  normalMaterial: (original) =>
    function (...args) {
      const surface = this._renderer.cullSurface;
      if (surface?.state.cullSettings?.palette) surface.change({ palette: undefined });
      return original.apply(this, args);
    },
} satisfies Patches<Sketch>;

export const lighting: Addon = {
  name: 'lighting',
  needs: [opacity],
  methods,
  patches: [
    { owner: 'p5', methods: endingPalette },
    { owner: 'Graphics', version: 2, methods: endingPalette },
    { owner: 'Shader', methods: teachingSides },
  ],
  chooseShader,
  setUniforms: setMaterialUniforms,
  drawFill: drawSides,
};
