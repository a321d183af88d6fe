// Teaches p5's own material shader about backs, through its hooks. That is needed for metal, lights from images
// and material maps, and for what a sketch has made with `baseMaterialShader().modify()`.
import { memo } from '../../lib/mesh/memo.js';
import type { Renderer, Shader } from '../../lib/p5/internals.js';
import type { Patches } from '../../lib/p5/patches/patch.js';
import type { Surface } from '../../lib/p5/surface.js';
import { IS_BACK, SIDES } from './lean-shader.js';
import { setUniforms, uniformsOf } from './uniforms.js';

const HOOK = 'Inputs getPixelInputs';

interface Hooked extends Shader {
  readonly _renderer?: Renderer;
  readonly _userSetSampler?: boolean;
}

export function wantsSides({ settings }: Surface): boolean {
  return !!(settings.twoSidedLighting || settings.backFill);
}

/** The shader's own hook runs between ours: it sees the flipped normal, and does not colour a painted back. */
export const withSides = memo((shader: Shader) =>
  shader.modify({
    fragmentDeclarations: `${SIDES} uniform bool uSidesOff; Inputs ownPixelInputs(Inputs inputs);`,
    [HOOK]: `(Inputs inputs) {
bool isBack = !uSidesOff && ${IS_BACK};
if (isBack) inputs.normal = -inputs.normal;
inputs = ownPixelInputs(inputs);
if (isBack && uBackFill.a >= 0.) { inputs.color = uBackFill; inputs.ambientMaterial = uBackFill.rgb; }
return inputs;
}
Inputs ownPixelInputs${shader.hooks.fragment[HOOK]}`,
  }),
);

export const teachingSides = {
  bindShader: (original) =>
    function (type) {
      const surface = this._renderer?.cullSurface;
      const isWanted = !!surface && this === surface.state.userFillShader && wantsSides(surface);
      if (isWanted && !taught.has(this) && HOOK in this.hooks.fragment) teach(surface, this);
      original.call(this, type);
      if (taught.has(this)) this.setUniform('uSidesOff', !isWanted);
    },
} satisfies Patches<Hooked>;

const taught = new WeakSet<Shader>();

/** The sketch holds this object and sets uniforms on it, so it stays, and takes over the new shader's program. */
function teach(surface: Surface, shader: Hooked): void {
  const { hooks, _userSetSampler } = shader;
  const better = withSides(shader);
  better.bindShader('fill');
  setUniforms(surface, better, uniformsOf(shader));
  better.unbindShader();
  Object.assign(shader, better, { hooks, _userSetSampler });
  taught.add(shader);
}
