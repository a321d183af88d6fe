// p5's lighting, written out for exactly the lights in use: the GLSL, and the numbers that it reads. p5's own
// shader has room for fifteen lights and an environment map, and a software renderer or a small GPU pays for that
// code even when it is switched off. The formulas and their quirks are those of p5's lighting.glsl and phong.frag.
import type { State } from '../../lib/p5/internals.js';
import type { Surface } from '../../lib/p5/surface.js';

export interface LightCounts {
  readonly directional: number;
  readonly point: number;
  readonly spot: number;
}

/** `uLights` starts with two vec4s: the ambient light with 1 after it if nothing is lit, and the fall-off. */
const FIRST_LIGHT = 2;
/** Then each light has four: diffuse and specular colour, position and cone, direction and concentration. */
const LIGHT = 4;

// p5's limit for each kind of light, and its factors.
const MOST_LIGHTS = 5;
const DIFFUSE = 0.73;
const SPECULAR = 2;

export const MOST_LIGHT_NUMBERS = (FIRST_LIGHT + 3 * MOST_LIGHTS * LIGHT) * 4;

export function lightCount(colors: readonly number[]): number {
  return Math.min(colors.length / 3, MOST_LIGHTS);
}

/** How many numbers `uLights` holds. */
export function lightNumbers({ directional, point, spot }: LightCounts): number {
  return (FIRST_LIGHT + (directional + point + spot) * LIGHT) * 4;
}

/** Whether the current lights and material need something that only p5's own shader has. */
export function needsP5Lighting({ state, renderer }: Surface): boolean {
  return (
    state._useMetalness > 0 ||
    !!state.activeImageLight ||
    // p5's releases disagree about ambient lights past the limit.
    state.ambientLightColors.length > MOST_LIGHTS * 3 ||
    renderer._pInst._glAttributes?.perPixelLighting === false
  );
}

/**
 * Declares `uLights` and `shade()`, which lights a premultiplied colour at a point in camera coordinates. `glow`
 * and `gloss` are the material, as `writeMaterial` gives it.
 */
export function lightingGLSL(counts: LightCounts, specular: boolean, premultipliesFirst: boolean): string {
  const { directional, point, spot } = counts;
  const when = (condition: boolean, code: string): string => (condition ? code : '');
  const shine = (_: unknown, n: number): string => {
    const field = (offset: number): string => `uLights[${FIRST_LIGHT + n * LIGHT + offset}]`;
    const isSpot = n >= directional + point;
    const aim =
      n < directional
        ? `ray = ${field(3)}.xyz; fade = 1.;`
        : `ray = position - ${field(2)}.xyz; reach = length(ray); ray /= reach;
fade = 1. / dot(uLights[1].xyz, vec3(1, reach, reach * reach));`;
    // p5 fades a point light's highlight twice, and a spot light's once.
    return `${aim}
${when(isSpot, `reach = dot(ray, ${field(3)}.xyz); fade *= reach < ${field(2)}.w ? 0. : pow(reach, ${field(3)}.w);`)}
light += max(0., dot(-ray, normal)) * fade * ${field(0)}.rgb;
${when(specular, `highlight += pow(max(0., dot(reflect(ray, normal), toEye)), gloss.a) * fade ${when(!isSpot, '* fade')} * ${field(1)}.rgb;`)}`;
  };
  return `uniform vec4 uLights[${lightNumbers(counts) / 4}];
vec4 shade(vec4 color, vec3 position, vec3 normal, vec4 glow, vec4 gloss) {
vec3 light = uLights[0].rgb * glow.a + uLights[0].a, highlight = vec3(0), ray;
float reach, fade;
${when(specular, 'vec3 toEye = normalize(-position);')}
${Array.from({ length: directional + point + spot }, shine).join('\n')}
vec3 added = glow.rgb${when(specular, ' + highlight * gloss.rgb')};
return vec4(color.rgb * light + added${when(!premultipliesFirst, ' * color.a')}, color.a);
}`;
}

/** Fills `uLights` with what p5's shader works out for each pixel: lights in camera coordinates, and products of colours. */
export function writeLights(
  { state, renderer, adapter }: Surface,
  counts: LightCounts,
  out: Float32Array,
): void {
  for (let k = 0; k < 3; k++) {
    let ambient = 0;
    for (let i = k; i < state.ambientLightColors.length; i += 3) ambient += state.ambientLightColors[i];
    out[k] = ambient;
  }
  out[3] = adapter.isLit(renderer) ? 0 : 1;
  out[4] = state.constantAttenuation;
  out[5] = state.linearAttenuation;
  out[6] = state.quadraticAttenuation;

  const view = state.uViewMatrix.mat4;
  let at = FIRST_LIGHT * 4;
  for (let n = 0; n < counts.directional; n++, at += LIGHT * 4) {
    writeColors(state.directionalLightDiffuseColors, state.directionalLightSpecularColors, n, out, at);
    writeInCamera(view, state.directionalLightDirections, n, 0, out, at + 12);
  }
  for (let n = 0; n < counts.point; n++, at += LIGHT * 4) {
    writeColors(state.pointLightDiffuseColors, state.pointLightSpecularColors, n, out, at);
    writeInCamera(view, state.pointLightPositions, n, 1, out, at + 8);
  }
  for (let n = 0; n < counts.spot; n++, at += LIGHT * 4) {
    writeColors(state.spotLightDiffuseColors, state.spotLightSpecularColors, n, out, at);
    writeInCamera(view, state.spotLightPositions, n, 1, out, at + 8);
    writeInCamera(view, state.spotLightDirections, n, 0, out, at + 12);
    out[at + 11] = state.spotLightAngle[n];
    out[at + 15] = state.spotLightConc[n];
  }
}

/**
 * Writes two vec4s. `glow` is the colour that is simply added, then 1 if the ambient light falls on the fill and 0
 * if on `ambientMaterial()`. `gloss` is the colour of highlights, then the shininess.
 */
export function writeMaterial(state: State, lights: Float32Array, out: Float32Array, at: number): void {
  const { _hasSetAmbient: hasAmbient, curAmbientColor, curEmissiveColor, curSpecularColor } = state;
  const specular = state._useSpecularMaterial;
  for (let k = 0; k < 3; k++) {
    out[at + k] = curEmissiveColor[k] + (hasAmbient ? lights[k] * curAmbientColor[k] : 0);
    out[at + 4 + k] = specular ? curSpecularColor[k] : 0;
  }
  out[at + 3] = hasAmbient ? 0 : 1;
  out[at + 7] = state._useShininess;
}

function writeColors(diffuse: number[], specular: number[], n: number, out: Float32Array, at: number): void {
  for (let k = 0; k < 3; k++) {
    out[at + k] = diffuse[n * 3 + k] * DIFFUSE;
    out[at + 4 + k] = diffuse[n * 3 + k] * specular[n * 3 + k] * SPECULAR;
  }
}

/** The nth point (w = 1) or direction (w = 0) of a list. A direction comes out with length 1. */
function writeInCamera(
  view: Float32Array,
  list: number[],
  n: number,
  w: number,
  out: Float32Array,
  at: number,
): void {
  for (let k = 0; k < 3; k++) {
    out[at + k] =
      view[k] * list[n * 3] +
      view[k + 4] * list[n * 3 + 1] +
      view[k + 8] * list[n * 3 + 2] +
      view[k + 12] * w;
  }
  const length = w || Math.sqrt(out[at] ** 2 + out[at + 1] ** 2 + out[at + 2] ** 2);
  for (let k = 0; k < 3; k++) out[at + k] /= length;
}
