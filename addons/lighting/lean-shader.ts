// A p5.Shader that has only what the current lights and material need.
import { memo } from '../../lib/mesh/memo.js';
import type { Shader } from '../../lib/p5/internals.js';
import type { Features } from './features.js';
import { lightingGLSL } from './lights.js';
import type { Surface } from '../../lib/p5/surface.js';

const shadersOf = memo((_surface: Surface) => new Map<string, Shader>());
export const featuresOf = new WeakMap<Shader, Features>();

/** GLSL for both faces: `uClockwise` says which of GL's is our front. */
export const SIDES = 'uniform bool uClockwise; uniform vec4 uBackFill;';
export const IS_BACK = 'gl_FrontFacing == uClockwise';

const FACETS =
  'vec4(color.rgb * (.5 + .5 * abs(dot(normalize(cross(dFdx(vPosition), dFdy(vPosition))), vec3(.3, .45, -.84)))), color.a)';

export function leanShader(surface: Surface, features: Features): Shader {
  const shaders = shadersOf(surface);
  const key = Object.values(features).join();
  let shader = shaders.get(key);
  if (!shader) {
    shaders.set(key, (shader = new surface.p5.Shader(surface.renderer, ...sources(surface, features))));
    featuresOf.set(shader, features);
  }
  return shader;
}

function sources({ gl, renderer, adapter }: Surface, features: Features): [string, string] {
  const { directional, point, spot, specular, color, sides, passes, facets } = features;
  const lights = directional + point + spot;
  const needsPosition = facets || (specular && lights > 0) || point + spot > 0;
  const when = (condition: unknown, code: string): string => (condition ? code : '');
  const shared = `precision highp float;
${when(lights, 'varying vec3 vNormal;')}
${when(needsPosition, 'varying vec3 vPosition;')}
${{ fill: 'uniform vec4 uMaterialColor;', vertex: 'varying vec4 vColor;', texture: 'varying vec2 vUV;' }[color]}`;

  // The position is worked out in p5's two steps, so that it rounds the same and edges fall on the same pixels.
  const vertex = `${shared}
attribute vec3 aPosition, aNormal;
attribute vec4 aVertexColor;
attribute vec2 aTexCoord;
uniform mat4 uModelViewMatrix, uProjectionMatrix;
uniform mat3 uNormalMatrix;
${when(color === 'vertex', 'uniform vec4 uMaterialColor;')}
void main() {
vec3 position = (uModelViewMatrix * vec4(aPosition, 1)).xyz;
gl_Position = uProjectionMatrix * vec4(position, 1);
${when(needsPosition, 'vPosition = position;')}
${when(lights, 'vNormal = uNormalMatrix * aNormal;')}
${{ fill: '', vertex: 'vColor = aVertexColor.x >= 0. ? aVertexColor : uMaterialColor;', texture: 'vUV = aTexCoord;' }[color]}
}`;

  const paint = color === 'fill' ? 'uMaterialColor' : 'vColor';
  const fragment = `${shared}
uniform vec4 uMaterial[2], uTint;
uniform float uPass;
uniform sampler2D uSampler;
${SIDES}
${lightingGLSL(features, specular && lights > 0, adapter.premultipliesFirst)}
void main() {
vec4 color = ${color === 'texture' ? 'texture2D(uSampler, vUV) * vec4(uTint.rgb / 255., 1) * (uTint.a / 255.)' : `vec4(${paint}.rgb * ${paint}.a, ${paint}.a)`};
vec3 normal = ${lights ? 'normalize(vNormal)' : 'vec3(0)'};
${when(sides, `if (${IS_BACK}) { normal = -normal; if (uBackFill.a >= 0.) color = uBackFill; }`)}
${when(passes, 'if (uPass * (color.a - .998) < 0.) discard;')}
result = ${facets ? FACETS : `shade(color, ${needsPosition ? 'vPosition' : 'vec3(0)'}, normal, uMaterial[0], uMaterial[1])`};
}`;

  if (renderer.webglVersion === 'webgl2') {
    return [
      `#version 300 es\n#define attribute in\n#define varying out\n${vertex}`,
      `#version 300 es\n#define varying in\n#define texture2D texture\nout highp vec4 result;\n${fragment}`,
    ];
  }
  gl.getExtension('OES_standard_derivatives');
  return [
    vertex,
    `#extension GL_OES_standard_derivatives : enable\n#define result gl_FragColor\n${fragment}`,
  ];
}
