// Where the samples of an antialiased pixel lie. WebGL cannot ask, so we try the standard pattern both ways up:
// a speck of white is drawn at each supposed place, and the pixel turns white only if every guess is right.
import { createPixel, readPixel } from './one-pixel.js';

/** The patterns of Direct3D, Metal and Vulkan, in sixteenths of a pixel. */
const PATTERNS: Record<number, number[] | undefined> = {
  2: [4, 4, -4, -4],
  4: [-2, -6, 6, -2, -6, 2, 2, 6],
  8: [1, -3, -1, 3, 5, 1, -3, -5, -5, 5, -7, -1, 3, 7, 7, -7],
};

// A speck is the least triangle on the grid of sixteenths that has a grid point inside it.
const VERTEX = `uniform vec2 at[8];
void main() {
  int corner = gl_VertexID % 3;
  gl_Position = vec4(2. * at[gl_VertexID / 3] + vec2(corner - 1, (corner + 1) % 3 - 1) / 8., 0, 1);
}`;
const FRAGMENT = 'out lowp vec4 color; void main() { color = vec4(1); }';

/** x, y pairs from the pixel's centre, for the current target. Undefined if they cannot be found out. */
export function findSamples(gl: WebGL2RenderingContext): number[] | undefined {
  const count: number = gl.getParameter(gl.SAMPLES);
  if (count < 2) return [0, 0];
  const pattern = PATTERNS[count];
  if (!pattern || !gl.blitFramebuffer) return undefined;

  const [target, inUse, viewport] = [gl.FRAMEBUFFER_BINDING, gl.CURRENT_PROGRAM, gl.VIEWPORT].map((name) =>
    gl.getParameter(name),
  );
  const program = gl.createProgram();
  for (const source of [VERTEX, FRAGMENT]) {
    const shader = gl.createShader(source === VERTEX ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER)!;
    gl.shaderSource(shader, `#version 300 es\n${source}`);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    gl.deleteShader(shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.viewport(0, 0, 1, 1);
  const guesses = [1, -1].map((up) => pattern.map((step, i) => (step * (i & 1 ? up : 1)) / 16));
  const found = guesses.find((guess) => {
    const [resolved, sampled] = [createPixel(gl), createPixel(gl, count)];
    gl.uniform2fv(gl.getUniformLocation(program, 'at'), guess);
    gl.drawArrays(gl.TRIANGLES, 0, 3 * count);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, resolved.framebuffer);
    gl.blitFramebuffer(0, 0, 1, 1, 0, 0, 1, 1, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    const isWhite = readPixel(gl, resolved) === 255;
    resolved.free();
    sampled.free();
    return isWhite;
  });
  gl.bindFramebuffer(gl.FRAMEBUFFER, target);
  gl.useProgram(inUse);
  gl.viewport(...(viewport as [number, number, number, number]));
  gl.deleteProgram(program);
  return found;
}
