import { memo } from '../../../lib/mesh/memo.js';
import type { Surface } from '../../../lib/p5/surface.js';
import { FILLS } from '../layout.js';
import type { Look } from '../look.js';
import { sources } from './shader.js';

/** Our texture units are the last that WebGL 2 promises, far from p5's and the sketch's. */
export const UNITS = { uShapes: 29, uVertices: 30, uTexture: 31 };

const UNIFORMS = [
  'uProjection',
  'uViewport',
  'uLinePerspective',
  'uFirstShapeAndCopies',
  'uLights',
  'uTint',
] as const;

export interface Program extends Record<(typeof UNIFORMS)[number], WebGLUniformLocation | null> {
  readonly handle: WebGLProgram;
  /** The `serial` and the `camera` of the look whose uniforms it has. */
  look: number;
  camera: number;
}

const programsOf = memo((_surface: Surface) => new Map<number, Program>());

/** Each combination is compiled once. That leaves its program in use. */
export function programFor(surface: Surface, look: Look, uses: number): Program {
  const programs = programsOf(surface);
  const key = (uses & FILLS ? look.features << 8 : 0) | uses;
  let program = programs.get(key);
  if (!program) programs.set(key, (program = compile(surface, look, uses)));
  return program;
}

function compile({ gl, adapter }: Surface, look: Look, uses: number): Program {
  const handle = gl.createProgram();
  const shaders = sources(look, uses, adapter.premultipliesFirst).map((source, i) => {
    const shader = gl.createShader(i === 0 ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER)!;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(handle, shader);
    return shader;
  });
  gl.linkProgram(handle);
  if (!gl.getProgramParameter(handle, gl.LINK_STATUS) && !gl.isContextLost()) {
    const log = [...shaders.map((shader) => gl.getShaderInfoLog(shader)), gl.getProgramInfoLog(handle)].join(
      '',
    );
    throw new Error(`p5.cull: this browser cannot compile the shader of fastDrawing(). ${log}`);
  }
  for (const shader of shaders) gl.deleteShader(shader);
  gl.useProgram(handle);
  for (const [name, unit] of Object.entries(UNITS)) gl.uniform1i(gl.getUniformLocation(handle, name), unit);
  const locations = UNIFORMS.map((name) => [name, gl.getUniformLocation(handle, name)]);
  return { handle, look: -1, camera: -1, ...Object.fromEntries(locations) };
}
