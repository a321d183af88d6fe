// Draws a batch. That can be in the middle of anything that p5 or the sketch does with GL, so all that it changes
// is put back. All that it does not change is as it was when the shapes were gathered.
import { withGLCulling } from '../../../lib/p5/cull.js';
import type { Surface } from '../../../lib/p5/surface.js';
import { lightNumbers } from '../../lighting/index.js';
import type { Call, Calls } from '../calls.js';
import { POINTS } from '../layout.js';
import type { Look } from '../look.js';
import type { Range, Template } from '../shapes/template.js';
import type { Stream } from '../stream.js';
import { BatchBuffers, TemplateBuffers } from './buffers.js';
import { programFor, UNITS, type Program } from './programs.js';

export function drawBatch(
  surface: Surface,
  calls: Calls,
  stream: Stream,
  shapes: Float32Array,
  shapeCount: number,
): void {
  const { gl } = surface;
  const program = gl.getParameter(gl.CURRENT_PROGRAM) as WebGLProgram | null;
  const array = gl.getParameter(gl.VERTEX_ARRAY_BINDING) as WebGLVertexArrayObject | null;
  const buffer = gl.getParameter(gl.ARRAY_BUFFER_BINDING) as WebGLBuffer | null;
  const unit = gl.getParameter(gl.ACTIVE_TEXTURE) as number;
  const premultiplies = gl.getParameter(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL) as boolean;
  const flips = gl.getParameter(gl.UNPACK_FLIP_Y_WEBGL) as boolean;
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
  gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false);
  try {
    const buffers = surface.lease(BatchBuffers, () => new BatchBuffers(gl));
    buffers.upload(stream, shapes, shapeCount);
    makeCalls(surface, calls, buffers);
  } finally {
    gl.useProgram(program);
    gl.bindVertexArray(array);
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    gl.activeTexture(unit);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, premultiplies);
    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, flips);
  }
}

function makeCalls(surface: Surface, { list, count }: Calls, batchBuffers: BatchBuffers): void {
  const { gl } = surface;
  let before: Call | undefined;
  let program: Program | undefined;
  let copies = 1;
  for (let i = 0; i < count; i++) {
    const call = list[i];
    const { look, uses, template, range } = call;
    if (!template && call.from === call.to) continue;
    if (!before || range !== before.range) {
      const own = template && range && buffersOf(surface, template, range);
      (own ?? batchBuffers).bind();
      copies = own?.copies ?? 1;
    }
    if (look.texture && look.texture !== before?.look.texture) {
      gl.activeTexture(gl.TEXTURE0 + UNITS.uTexture);
      look.texture.bindTexture();
    }
    if (!program || uses !== before?.uses || look.features !== before.look.features) {
      program = programFor(surface, look, uses);
      gl.useProgram(program.handle);
    }
    if (program.look !== look.serial) setUniforms(gl, program, look);
    if (call.winding) drawCulled(surface, program, call, copies);
    else draw(gl, program, call, copies);
    before = call;
  }
}

function buffersOf(surface: Surface, template: Template, range: Range): TemplateBuffers {
  return surface.lease(range, () => new TemplateBuffers(surface.gl, template.stream, range));
}

function setUniforms(gl: WebGL2RenderingContext, program: Program, look: Look): void {
  program.look = look.serial;
  if (program.uLights) gl.uniform4fv(program.uLights, look.lights, 0, lightNumbers(look));
  if (program.uTint) gl.uniform4fv(program.uTint, look.tint);
  if (program.camera === look.camera) return;
  program.camera = look.camera;
  gl.uniformMatrix4fv(program.uProjection, false, look.projection);
  if (program.uViewport) gl.uniform2f(program.uViewport, look.width, look.height);
  if (program.uLinePerspective) gl.uniform1i(program.uLinePerspective, +look.hasLinePerspective);
}

function drawCulled(surface: Surface, program: Program, call: Call, copies: number): void {
  withGLCulling(surface, call.winding, () => draw(surface.gl, program, call, copies));
}

function draw(gl: WebGL2RenderingContext, program: Program, call: Call, copies: number): void {
  const { range, uses, from, to, firstShape, shapes } = call;
  gl.uniform2i(program.uFirstShapeAndCopies, firstShape, copies);
  if (!range) return gl.drawArrays(uses & POINTS ? gl.POINTS : gl.TRIANGLES, from, to - from);
  const length = range.to - range.from;
  const rest = shapes % copies;
  const instances = (shapes - rest) / copies;
  if (instances) gl.drawElementsInstanced(gl.TRIANGLES, length * copies, gl.UNSIGNED_INT, 0, instances);
  if (instances && rest) gl.uniform2i(program.uFirstShapeAndCopies, firstShape + shapes - rest, copies);
  if (rest) gl.drawElements(gl.TRIANGLES, length * rest, gl.UNSIGNED_INT, 0);
}
