// p5's lighting, written out for exactly the lights in use. p5's own shader has room for fifteen lights and an
// environment map, and a software renderer or a small GPU pays for that code even when it is switched off.
// The formulas and their quirks are those of p5's lighting.glsl and phong.frag.
import { memo } from '../../lib/mesh/memo.js';
import type { Shader } from '../../lib/p5/internals.js';
import type { Features } from './features.js';
import { FIRST_LIGHT, LIGHT } from './lights.js';
import type { Surface } from '../../lib/p5/surface.js';

const shadersOf = memo((_surface: Surface) => new Map<string, Shader>());
export const featuresOf = new WeakMap<Shader, Features>();

/** GLSL for both faces: `uClockwise` says which of GL's is our front. */
export const SIDES = 'uniform bool uClockwise; uniform vec4 uBackFill;';
export const IS_BACK = 'gl_FrontFacing == uClockwise';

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

  const shine = (_: unknown, n: number): string => {
    const field = (offset: number): string => `uLights[${FIRST_LIGHT + n * LIGHT + offset}]`;
    const isSpot = n >= directional + point;
    const aim =
      n < directional
        ? `ray = ${field(3)}.xyz; fade = 1.;`
        : `ray = vPosition - ${field(2)}.xyz; reach = length(ray); ray /= reach;
fade = 1. / dot(uLights[2].xyz, vec3(1, reach, reach * reach));`;
    // p5 fades a point light's highlight twice, and a spot light's once.
    return `${aim}
${when(isSpot, `reach = dot(ray, ${field(3)}.xyz); fade *= reach < ${field(2)}.w ? 0. : pow(reach, ${field(3)}.w);`)}
light += max(0., dot(-ray, normal)) * fade * ${field(0)}.rgb;
${when(specular, `added += pow(max(0., dot(reflect(ray, normal), toEye)), uShininess) * fade ${when(!isSpot, '* fade')} * ${field(1)}.rgb;`)}`;
  };

  const paint = color === 'fill' ? 'uMaterialColor' : 'vColor';
  const fragment = `${shared}
uniform vec4 uLights[${FIRST_LIGHT + lights * LIGHT}], uTint;
uniform float uShininess, uPass;
uniform sampler2D uSampler;
${SIDES}
void main() {
vec4 color = ${color === 'texture' ? 'texture2D(uSampler, vUV) * vec4(uTint.rgb / 255., 1) * (uTint.a / 255.)' : `vec4(${paint}.rgb * ${paint}.a, ${paint}.a)`};
vec3 light = uLights[0].rgb, added = uLights[1].rgb, ray;
float reach, fade;
${when(lights, `vec3 normal = normalize(vNormal)${when(specular, ', toEye = normalize(-vPosition)')};`)}
${when(sides, `if (${IS_BACK}) { ${when(lights, 'normal = -normal;')} if (uBackFill.a >= 0.) color = uBackFill; }`)}
${when(passes, 'if (uPass * (color.a - .998) < 0.) discard;')}
${when(facets, 'light = vec3(.5 + .5 * abs(dot(normalize(cross(dFdx(vPosition), dFdy(vPosition))), vec3(.3, .45, -.84))));')}
${Array.from({ length: lights }, shine).join('\n')}
result = vec4(color.rgb * light + added${when(!adapter.premultipliesFirst, ' * color.a')}, color.a);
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
