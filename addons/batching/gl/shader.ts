// One shader for fills and strokes, written for just what a draw call holds. Positions are worked out in p5's steps,
// so that they round as p5's do: edges fall on the same pixels, and coplanar shapes win the same depth tests.
import { lightingGLSL } from '../../lighting/index.js';
import * as layout from '../layout.js';
import { TRIMMED, FILLS, GLOSS, GLOW, MATRICES_FIRST, POINTS, STROKES } from '../layout.js';
import type { Look } from '../look.js';

const when = (condition: unknown, code: string): string => (condition ? code : '');

const RECORDS = `
layout(location = 0) in uint aCorner;
uniform highp sampler2D uShapes, uVertices;
uniform ivec2 uFirstShapeAndCopies;
vec4 fetch(highp sampler2D records, int size, int record, int field) {
return texelFetch(records, ivec2((record & ${layout.ROW - 1}) * size + field, record >> ${Math.log2(layout.ROW)}), 0);
}
#define SHAPE(at) fetch(uShapes, ${layout.SHAPE_SIZE / 4}, shape, (at) / 4)
#define VERTEX(offset, field) fetch(uVertices, ${layout.VERTEX_SIZE / 4}, vertex + offset, field)`;

/** p5's normal matrix is the inverse transpose, or zero if there is none. */
const NORMAL = `
vec3 normalOf(mat3 m, vec3 normal) {
mat3 cofactors = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
float determinant = dot(m[0], cofactors[0]);
return determinant == 0. ? vec3(0) : cofactors * normal / determinant;
}`;

/**
 * p5's line.vert. `vEdge` is the stroke's centre and this corner. A pixel is dropped if the square of its distance
 * from the centre is over `vLimit`, or if it lies beyond `vTrim`: a direction, and the least and most along it.
 */
const stroke = (isTrimmed: boolean): string => `
uniform vec2 uViewport;
uniform bool uLinePerspective;
vec2 across(vec2 direction) { return vec2(-direction.y, direction.x); }
vec2 intersection(vec2 a, vec2 aDirection, vec2 b, vec2 bDirection) {
b -= a;
vec2 to = b + bDirection;
vec2 turnedFrom = vec2(b.x * aDirection.x + b.y * aDirection.y, b.y * aDirection.x - b.x * aDirection.y);
vec2 turnedTo = vec2(to.x * aDirection.x + to.y * aDirection.y, to.y * aDirection.x - to.x * aDirection.y);
return a + aDirection * (turnedTo.x + (turnedFrom.x - turnedTo.x) * turnedTo.y / (turnedTo.y - turnedFrom.y));
}
void placeStroke(mat4 modelView, vec3 position, vec3 incoming, vec3 outgoing, float side, vec3 style) {
bool hasIn = incoming != vec3(0), hasOut = outgoing != vec3(0);
bool isCap = hasIn != hasOut, isJoin = hasIn && hasOut && incoming != outgoing;
float weight = style.x;
vec3 ahead = position + (modelView * vec4(incoming, 0)).xyz, onward = position + (modelView * vec4(outgoing, 0)).xyz;
${/* A stroke that runs toward the camera is pulled nearer, so that its own fill does not hide it. */ ''}
float facing = pow(abs(normalize(vec4(ahead - position, 0)).z), .25), far = smoothstep(0., 800., -position.z);
float scale = mix(mix(1., .995, facing), 1., far);
vec3 shift = vec3(0, 0, mix(0., mix(0., -1., facing), far));
position = position * scale - shift;
vec4 p = uProjection * vec4(position, 1);
vec4 qIn = uProjection * vec4(ahead * scale - shift, 1), qOut = uProjection * vec4(onward * scale - shift, 1);
vec2 tangentIn = normalize((qIn.xy * p.w - p.xy * qIn.w) * uViewport);
vec2 tangentOut = normalize((qOut.xy * p.w - p.xy * qOut.w) * uViewport);
vec2 normalIn = across(tangentIn), normalOut = across(tangentOut), tangent = hasIn ? tangentIn : tangentOut;
vec2 offset = vec2(0);
float corner = abs(side);
if (isJoin) {
float outer = dot(tangentOut, normalIn) < 0. ? 1. : -1.;
vec2 first = outer * normalIn * weight / 2., last = outer * normalOut * weight / 2.;
if (corner == 2.) {
vec2 center = (position.xy + 1.) * .5 * uViewport;
offset = intersection(center + first, tangentIn, center + last, tangentOut) - center;
if (length(offset) > 3. * weight) offset *= 3. * weight / length(offset);
} else if (corner > 0.) offset = corner == 2. + outer ? first : last;
} else offset = (across(tangent) * sign(side) + tangent * (corner - 1.)) * weight * .5;
float form = isCap ? style.y : isJoin ? style.z : ${layout.PROJECT_OR_MITER}.;
if (form == ${layout.ROUND}.) vLimit = weight * weight * .25;
${when(
  isTrimmed,
  `vec2 miter = across(normalize(tangentIn + tangentOut));
float bevel = abs(dot(miter, normalIn * weight / 2.));
if (form == ${layout.SQUARE_OR_BEVEL}.) vTrim = isCap ? vec4(tangent, -ENDLESS, 0) : vec4(miter, -bevel, bevel);`,
)}
vEdge = vec4(p.xy, p.xy + offset);
vec2 pixel = uLinePerspective ? (uProjection * vec4(1, sign(uProjection[1][1]), 0, 0)).xy : p.w / (.5 * uViewport);
gl_Position = vec4(p.xy + offset * pixel, p.zw);
}`;

/** `uses` is the bits of layout.ts. Returns the vertex and the fragment shader. */
export function sources(look: Look, uses: number, premultipliesFirst: boolean): [string, string] {
  const has = (bit: number): boolean => (uses & bit) !== 0;
  const isMixed = has(FILLS) && has(STROKES);
  const isShaded = has(FILLS) && look.shading === 'shaded';
  const hasNormals = isShaded && look.directional + look.point + look.spot > 0;
  const hasGloss = hasNormals && has(GLOSS);
  const hasPosition = isShaded && (hasGloss || look.point + look.spot > 0);
  const hasTexture = isShaded && !!look.texture;
  const isTrimmed = has(STROKES) && has(TRIMMED);

  const head = (direction: string): string => `#version 300 es
precision highp float;
precision highp int;
const float ENDLESS = 1e30;
${direction} vec4 vColor;
${when(hasNormals, `${direction} vec3 vNormal;`)}
${when(hasPosition, `${direction} vec3 vPosition;`)}
${when(hasTexture, `${direction} vec2 vUV;`)}
${when(isShaded && has(GLOW), `flat ${direction} vec4 vGlow;`)}
${when(hasGloss, `flat ${direction} vec4 vGloss;`)}
${when(isShaded && isMixed, `flat ${direction} int vIsFill;`)}
${when(has(STROKES), `${direction} vec4 vEdge;`)}
${when(has(STROKES | POINTS), `flat ${direction} float vLimit;`)}
${when(isTrimmed, `flat ${direction} vec4 vTrim;`)}`;

  const vertex = `${head('out')}
uniform mat4 uProjection;
${RECORDS}
${NORMAL}
${when(has(STROKES), stroke(isTrimmed))}
void main() {
int shape = uFirstShapeAndCopies.x + uFirstShapeAndCopies.y * gl_InstanceID + int(aCorner >> ${layout.SHAPE_SHIFT});
int vertex = int(aCorner >> ${layout.VERTEX_SHIFT}) & ${layout.MOST_VERTICES - 1}, side = int(aCorner) & 7;
bool isFill = ${isMixed ? 'side == 0' : has(FILLS)};
mat4 modelView = mat4(transpose(mat3x4(SHAPE(0), SHAPE(4), SHAPE(8))));
vec4 place = VERTEX(0, 0), direction = VERTEX(0, 1), own = VERTEX(0, 2), style = SHAPE(${layout.SHAPE_STYLE});
vec4 color = SHAPE(isFill ? ${layout.SHAPE_FILL} : ${layout.SHAPE_STROKE});
vec3 position = (modelView * vec4(place.xyz, 1)).xyz;
gl_Position = uProjection * vec4(position, 1);
${when(has(MATRICES_FIRST), 'if (style.w == 1.) gl_Position = uProjection * modelView * vec4(place.xyz, 1);')}
vColor = own.r < (isFill ? 0. : -.5) ? color : own;
${when(has(FILLS) && look.shading === 'normals', 'if (isFill) vColor = vec4(normalize(normalOf(mat3(modelView), direction.xyz)), 1);')}
${when(hasNormals, 'vNormal = normalOf(mat3(modelView), direction.xyz);')}
${when(hasPosition, 'vPosition = position;')}
${when(hasTexture, 'vUV = vec2(place.w, direction.w);')}
${when(isShaded && has(GLOW), `vGlow = SHAPE(${layout.SHAPE_MATERIAL});`)}
${when(hasGloss, `vGloss = SHAPE(${layout.SHAPE_MATERIAL + 4});`)}
${when(isShaded && isMixed, 'vIsFill = int(isFill);')}
${when(has(POINTS), 'gl_PointSize = vLimit = style.x;')}
${when(isTrimmed, 'vTrim = vec4(0);')}
${when(
  has(STROKES),
  `vEdge = vec4(0);
vLimit = ENDLESS;
vec3 outgoing = VERTEX(int(place.w == ${layout.JOIN}.), 1).xyz * float(place.w != ${layout.CAP}.);
if (!isFill) placeStroke(modelView, position, direction.xyz, outgoing, float(side - ${layout.SIDE_ZERO}), style.xyz);`,
)}
}`;

  const shaded = `shade(${hasTexture ? 'texture(uTexture, vUV) * uTint' : 'result'},
${hasPosition ? 'vPosition' : 'vec3(0)'}, ${hasNormals ? 'normalize(vNormal)' : 'vec3(0)'},
${has(GLOW) ? 'vGlow' : 'vec4(0, 0, 0, 1)'}, ${hasGloss ? 'vGloss' : 'vec4(0)'})`;

  const fragment = `${head('in')}
out vec4 result;
uniform sampler2D uTexture;
uniform vec4 uTint;
${when(isShaded, lightingGLSL(look, hasGloss, premultipliesFirst))}
void main() {
result = vec4(vColor.rgb * vColor.a, vColor.a);
${when(isShaded, `vec4 shaded = ${shaded};\n${when(isMixed, 'if (vIsFill == 1) ')}result = shaded;`)}
${when(has(STROKES), 'vec2 offset = vEdge.xy - vEdge.zw;\nif (dot(offset, offset) > vLimit) discard;')}
${when(isTrimmed, 'float along = dot(-offset, vTrim.xy);\nif (along < vTrim.z || along > vTrim.w) discard;')}
${/* p5's point.frag leaves the smallest points square. */ ''}
${when(has(POINTS), 'if (vLimit >= 1.5 && length(gl_PointCoord * 2. - 1.) >= .98) discard;')}
}`;
  return [vertex, fragment];
}
