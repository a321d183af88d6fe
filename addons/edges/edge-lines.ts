// A Mesh's edge lines. p5 builds a dozen vertices and more for each segment of a stroke, with caps and joins.
// Here a segment is two texels: the shader looks its ends up from the vertex number.
import { memo } from '../../lib/mesh/memo.js';
import type { Segments } from '../../lib/mesh/mesh.js';
import { keepOutlines } from '../geometry/index.js';
import { hasAlpha } from '../../lib/mesh/partition.js';
import { bindAttributes, scratchFaces, streamList } from '../../lib/p5/buffers.js';
import type { Resource, Surface } from '../../lib/p5/surface.js';
import { readView } from '../../lib/p5/view.js';

/** Texels in a row: the least that WebGL 2 guarantees. */
const ROW = 2048;

const VERTEX = `#version 300 es
uniform highp sampler2D uEnds, uColors;
uniform mat4 uModelMatrix, uViewMatrix, uProjectionMatrix;
uniform vec4 uStroke, uViewport;
uniform float uWidth;
uniform int uCorners, uStride, uHasColors;
flat out vec4 color;

ivec2 texel(int i) { return ivec2(i % ${ROW}, i / ${ROW}); }

vec4 project(int i) {
  vec4 p = uViewMatrix * (uModelMatrix * vec4(texelFetch(uEnds, texel(i), 0).xyz, 1));
  // Slide toward the eye by the line's width and a pixel, so that the faces beside it do not bury it.
  float lift = (uWidth + 1.) * 2. / (uViewport.w * abs(uProjectionMatrix[1][1]));
  p.xyz = uProjectionMatrix[2][3] == 0. ? p.xyz + vec3(0, 0, lift) : p.xyz * (1. - min(lift, .1));
  return uProjectionMatrix * p;
}

void main() {
  int segment = gl_VertexID / uCorners, corner = gl_VertexID % uCorners, end = corner & 1;
  color = uHasColors > 0 ? texelFetch(uColors, texel(segment), 0) : vec4(uStroke.rgb, 1) * uStroke.a;
  vec4 here = project(segment * uStride + end);
  if (uCorners > 2) {
    // A thick line is two triangles. This is its direction on screen, without dividing by a w that may be 0.
    vec4 there = project(segment * uStride + 1 - end);
    vec2 along = normalize((there.xy * here.w - here.xy * there.w) * uViewport.zw) * float(1 - 2 * end);
    float side = corner < 2 || corner == 5 ? 1. : -1.;
    here.xy += vec2(-along.y, along.x) * side * uWidth / uViewport.zw * here.w;
  }
  gl_Position = here;
}`;

const FRAGMENT = `#version 300 es
precision mediump float;
flat in vec4 color;
out vec4 result;
void main() { result = color; }`;

const shaderOf = memo(({ p5, renderer }: Surface) => new p5.Shader(renderer, VERTEX, FRAGMENT));

/** Draws these segments or, of those that have two points each, only the `chosen`. */
export function drawSegments(
  surface: Surface,
  segments: Segments,
  pointsEach: 2 | 4,
  chosen?: Uint32Array,
): void {
  const { gl, renderer, state, adapter } = surface;
  const viewport = Array.from(renderer._viewport);
  const width =
    (adapter.strokeWeight(renderer) * viewport[2]) / (renderer.activeFramebuffer() ?? renderer).width;
  // GL's own lines are one pixel wide, and the fastest.
  const corners = width < 1.5 ? 2 : 6;
  const shader = shaderOf(surface);
  shader.bindShader();
  const uniforms = {
    uModelMatrix: [...state.uModelMatrix.mat4],
    uViewMatrix: [...state.uViewMatrix.mat4],
    uProjectionMatrix: [...state.uPMatrix.mat4],
    uViewport: viewport,
    uStroke: state.curStrokeColor,
    uWidth: width,
    uCorners: corners,
    uStride: pointsEach,
    uHasColors: segments.colors ? 1 : 0,
  };
  for (const [name, value] of Object.entries(uniforms)) shader.setUniform(name, value);
  surface.lease(segments, () => new SegmentTextures(gl, segments)).bind();
  gl.uniform1i(shader.uniforms.uColors.location, 1);
  bindAttributes(surface, shader, []);
  renderer._applyColorBlend(state.curStrokeColor, !!segments.colors && hasAlpha(segments.colors));

  const mode = corners === 2 ? gl.LINES : gl.TRIANGLES;
  const count = segments.positions.length / 3 / pointsEach;
  if (pointsEach === 2 && !chosen) {
    gl.drawArrays(mode, 0, count * corners);
  } else {
    const room = scratchFaces(surface, count * corners);
    if (chosen) room.set(chosen);
    // Few conditional lines are outlines in any one view, so the CPU picks them.
    const kept = chosen?.length ?? keepOutlines(segments.positions, readView(state).eye, room);
    for (let i = kept * corners - 1; i >= 0; i--)
      room[i] = room[Math.floor(i / corners)] * corners + (i % corners);
    streamList(surface)
      .upload(room.subarray(0, kept * corners))
      .draw(1, mode);
  }
  shader.unbindShader();
}

class SegmentTextures implements Resource {
  readonly #textures: WebGLTexture[];

  constructor(
    readonly gl: WebGL2RenderingContext,
    { positions, colors = new Uint8Array(4) }: Segments,
  ) {
    this.#textures = [
      this.#create(positions, 3, gl.RGB32F, gl.RGB, gl.FLOAT),
      // p5 has GL multiply by alpha as it uploads, which is what its blending expects.
      this.#create(colors, 4, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE),
    ];
  }

  bind(): void {
    this.#textures.forEach((texture, unit) => {
      this.gl.activeTexture(this.gl.TEXTURE0 + unit);
      this.gl.bindTexture(this.gl.TEXTURE_2D, texture);
    });
  }

  free(): void {
    for (const texture of this.#textures) this.gl.deleteTexture(texture);
  }

  #create(
    data: Float32Array | Uint8Array,
    size: number,
    storage: number,
    format: number,
    type: number,
  ): WebGLTexture {
    const { gl } = this;
    const texture = gl.createTexture();
    const texels = data.length / size;
    const rows = Math.floor(texels / ROW);
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texStorage2D(gl.TEXTURE_2D, 1, storage, ROW, rows + 1);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, ROW, rows, format, type, data);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, rows, texels % ROW, 1, format, type, data, rows * ROW * size);
    return texture;
  }
}
