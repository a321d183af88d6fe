// Which shader a fill gets, and the uniforms that p5 does not know to set.
import type { Shader } from '../../lib/p5/internals.js';
import type { Features } from './features.js';
import { featuresOf, leanShader } from './lean-shader.js';
import { wantsSides, withSides } from './material-hooks.js';
import { lightCount, lightNumbers, needsP5Lighting, writeLights, writeMaterial } from './lights.js';
import { mayBeSeeThrough } from '../opacity/index.js';
import type { Surface } from '../../lib/p5/surface.js';
import type { View } from '../../lib/p5/view.js';

/** Fronts, backs, unknown. The second palette is from Okabe and Ito's colours. */
const PALETTES = {
  classic: [
    [0.15, 0.8, 0.25, 1],
    [0.95, 0.15, 0.15, 1],
    [0.18, 0.32, 1, 1],
  ],
  colorblind: [
    [0, 0.45, 0.7, 1],
    [0.9, 0.62, 0, 1],
    [0.8, 0.8, 0.8, 1],
  ],
};

const NO_BACK_FILL = [0, 0, 0, -1];

const ORIENTATION: Features = {
  directional: 0,
  point: 0,
  spot: 0,
  specular: false,
  color: 'fill',
  sides: true,
  passes: false,
  facets: true,
};

/** Given the shader that p5 would use, returns ours if a setting asks for one and the picture allows it. */
export function chooseShader(surface: Surface, chosen: Shader): Shader {
  const { settings, state, renderer, adapter } = surface;
  if (chosen === state.userFillShader || chosen === state.userImageShader) return chosen;
  if (chosen === renderer._defaultNormalShader)
    return settings.palette ? leanShader(surface, ORIENTATION) : chosen;

  const sides = wantsSides(surface);
  const passes = !!settings.alphaPasses && mayBeSeeThrough(surface);
  const lit = adapter.isLit(renderer);
  const isLean = settings.fastLighting || settings.leanShaders;
  if (!sides && !passes && !(isLean && (lit || state._tex))) return chosen;

  if ((lit || state._tex) && (needsP5Lighting(surface) || chosen !== renderer._getLightShader()))
    return sides ? withSides(chosen) : chosen;
  return leanShader(surface, {
    directional: lightCount(state.directionalLightDiffuseColors),
    point: lightCount(state.pointLightDiffuseColors),
    spot: lightCount(state.spotLightDiffuseColors),
    specular: state._useSpecularMaterial,
    color: state._tex ? 'texture' : renderer._useVertexColor ? 'vertex' : 'fill',
    sides,
    passes,
    facets: false,
  });
}

/** Whether the bound shader tells fronts from backs. */
export function showsSides({ renderer }: Surface): boolean {
  return !!renderer._curShader.uniforms.uClockwise;
}

export function setMaterialUniforms(surface: Surface, view: View, orientationKnown = true): void {
  const { renderer, settings, adapter } = surface;
  const shader = renderer._curShader;
  const features = featuresOf.get(shader);
  if (features && !features.facets) setLighting(surface, shader, features);
  if (features?.passes) shader.setUniform('uPass', 0);
  if (!showsSides(surface)) return;

  shader.setUniform('uClockwise', view.frontsRunClockwise === (settings.frontFace === 'cw'));
  if (features?.facets) {
    const [front, back, unknown] = PALETTES[settings.palette ?? 'classic'];
    shader.setUniform('uMaterialColor', orientationKnown ? front : unknown);
    shader.setUniform('uBackFill', orientationKnown ? back : unknown);
    return;
  }
  const [red, green, blue, alpha] = settings.backFill ?? NO_BACK_FILL;
  const scale = features || adapter.premultipliesFirst ? alpha : 1;
  shader.setUniform('uBackFill', [red * scale, green * scale, blue * scale, alpha]);
  if (settings.backFill && alpha < 1) renderer._applyColorBlend([alpha], true);
}

function setLighting(surface: Surface, shader: Shader, features: Features): void {
  const lights = new Float32Array(lightNumbers(features));
  const material = new Float32Array(8);
  writeLights(surface, features, lights);
  // With neither lights nor a texture, p5 shows the bare fill.
  if (surface.adapter.isLit(surface.renderer) || features.color === 'texture')
    writeMaterial(surface.state, lights, material, 0);
  shader.setUniform('uLights', lights);
  shader.setUniform('uMaterial', material);
}
