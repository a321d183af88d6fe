// The state that both versions of p5 keep under the same names. The copies are written out, because going by a
// list of names takes several times as long.
import type { DrawingState } from './internals.js';

export function copyFill(from: DrawingState, to: DrawingState): void {
  to.curFillColor = from.curFillColor;
  to.drawMode = from.drawMode;
  to._useNormalMaterial = from._useNormalMaterial;
  to._tex = from._tex;
  to.textureMode = from.textureMode;
}

export function copyMaterial(from: DrawingState, to: DrawingState): void {
  to.curAmbientColor = from.curAmbientColor;
  to.curSpecularColor = from.curSpecularColor;
  to.curEmissiveColor = from.curEmissiveColor;
  to._hasSetAmbient = from._hasSetAmbient;
  to._useSpecularMaterial = from._useSpecularMaterial;
  to._useEmissiveMaterial = from._useEmissiveMaterial;
  to._useShininess = from._useShininess;
  to._useMetalness = from._useMetalness;
}

export function copyLights(from: DrawingState, to: DrawingState): void {
  to.ambientLightColors = from.ambientLightColors;
  to.specularColors = from.specularColors;
  to.directionalLightDirections = from.directionalLightDirections;
  to.directionalLightDiffuseColors = from.directionalLightDiffuseColors;
  to.directionalLightSpecularColors = from.directionalLightSpecularColors;
  to.pointLightPositions = from.pointLightPositions;
  to.pointLightDiffuseColors = from.pointLightDiffuseColors;
  to.pointLightSpecularColors = from.pointLightSpecularColors;
  to.spotLightPositions = from.spotLightPositions;
  to.spotLightDirections = from.spotLightDirections;
  to.spotLightDiffuseColors = from.spotLightDiffuseColors;
  to.spotLightSpecularColors = from.spotLightSpecularColors;
  to.spotLightAngle = from.spotLightAngle;
  to.spotLightConc = from.spotLightConc;
  to.constantAttenuation = from.constantAttenuation;
  to.linearAttenuation = from.linearAttenuation;
  to.quadraticAttenuation = from.quadraticAttenuation;
  to.activeImageLight = from.activeImageLight;
}

/** For so few numbers a loop is quicker than `set`. */
export function copyMatrix(from: Float32Array, to: Float32Array): void {
  for (let k = 0; k < 16; k += 4) {
    to[k] = from[k];
    to[k + 1] = from[k + 1];
    to[k + 2] = from[k + 2];
    to[k + 3] = from[k + 3];
  }
}

export type MaterialName = 'ambient' | 'specular' | 'emissive';

export function setMaterial(state: DrawingState, name: MaterialName, color: number[]): void {
  state._useNormalMaterial = false;
  if (name === 'ambient') {
    state.curAmbientColor = color;
    state._hasSetAmbient = true;
  } else if (name === 'specular') {
    state.curSpecularColor = color;
    state._useSpecularMaterial = true;
  } else {
    state.curEmissiveColor = color;
    state._useEmissiveMaterial = true;
  }
}
