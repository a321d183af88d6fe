// The lean shader's one uniform for all lights. It is filled once for each draw with what p5's shader
// works out for each pixel: lights in camera coordinates, and products of colours.
import type { Features } from './features.js';
import type { Surface } from '../../lib/p5/surface.js';

/** `uLights` starts with three vec4s: the ambient light, the colour that is simply added, and the fall-off. */
export const FIRST_LIGHT = 3;
/** Then each light has four: diffuse and specular colour, position and cone, direction and concentration. */
export const LIGHT = 4;

// p5's limit for each kind of light, and its factors.
export const MOST_LIGHTS = 5;
const DIFFUSE = 0.73;
const SPECULAR = 2;

export function lightCount(colors: readonly number[]): number {
  return Math.min(colors.length / 3, MOST_LIGHTS);
}

export function lightUniforms({ state, renderer, adapter }: Surface, features: Features): Float32Array {
  const values = new Float32Array(
    (FIRST_LIGHT + (features.directional + features.point + features.spot) * LIGHT) * 4,
  );
  if (features.facets) return values;
  const lit = adapter.isLit(renderer);
  for (let k = 0; k < 3; k++) {
    let ambient = 0;
    for (let i = k; i < state.ambientLightColors.length; i += 3) ambient += state.ambientLightColors[i];
    if (state._hasSetAmbient) values[4 + k] = ambient * state.curAmbientColor[k];
    else values[k] = ambient;
    if (!lit) values[k] += 1;
    // With neither lights nor a texture, p5 shows the bare fill.
    if (lit || features.color === 'texture') values[4 + k] += state.curEmissiveColor[k];
  }
  values.set([state.constantAttenuation, state.linearAttenuation, state.quadraticAttenuation], 8);

  const view = state.uViewMatrix.mat4;
  const toCamera = (list: number[], from: number, w: number, to: number): void => {
    for (let k = 0; k < 3; k++) {
      values[to + k] =
        view[k] * list[from] + view[k + 4] * list[from + 1] + view[k + 8] * list[from + 2] + view[k + 12] * w;
    }
    const length = w || Math.hypot(values[to], values[to + 1], values[to + 2]);
    for (let k = 0; k < 3; k++) values[to + k] /= length;
  };

  let at = FIRST_LIGHT * 4;
  for (const [count, diffuse, specular, positions, directions] of [
    [
      features.directional,
      state.directionalLightDiffuseColors,
      state.directionalLightSpecularColors,
      null,
      state.directionalLightDirections,
    ],
    [
      features.point,
      state.pointLightDiffuseColors,
      state.pointLightSpecularColors,
      state.pointLightPositions,
      null,
    ],
    [
      features.spot,
      state.spotLightDiffuseColors,
      state.spotLightSpecularColors,
      state.spotLightPositions,
      state.spotLightDirections,
    ],
  ] as const) {
    for (let n = 0; n < count; n++, at += LIGHT * 4) {
      for (let k = 0; k < 3; k++) {
        values[at + k] = diffuse[n * 3 + k] * DIFFUSE;
        values[at + 4 + k] = diffuse[n * 3 + k] * specular[n * 3 + k] * state.curSpecularColor[k] * SPECULAR;
      }
      if (positions) toCamera(positions, n * 3, 1, at + 8);
      if (directions) toCamera(directions, n * 3, 0, at + 12);
      values[at + 11] = state.spotLightAngle[n] ?? 0;
      values[at + 15] = state.spotLightConc[n] ?? 0;
    }
  }
  return values;
}
