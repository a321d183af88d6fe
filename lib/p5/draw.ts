// Every fill ends here, in place of p5's draw call.
import { addonsOf } from './addon.js';
import { surfaceOf } from './attach.js';
import { drawBuiltin, drawFacing, isCulled, meshToTest } from './cull.js';
import type { Fill } from './fill.js';
import { faceCountOf, GeometryFill, meshOfBuffers } from './geometry-fill.js';
import type { Buffers, DrawCall, Geometry, Renderer, Shader } from './internals.js';
import { DEFAULTS } from './settings.js';
import type { Surface } from './surface.js';
import { readView, type View } from './view.js';

/** Given the shader that p5 chose for a fill, returns the one to use. */
export function chooseShader(renderer: Renderer, shader: Shader): Shader {
  const surface = surfaceOf(renderer);
  if (!surface || surface.settings === DEFAULTS) return shader;
  for (const addon of addonsOf(surface)) shader = addon.chooseShader?.(surface, shader) ?? shader;
  return shader;
}

/** p5 has bound its shader, uniforms and vertex arrays, and was about to make this call. */
export function drawCall(surface: Surface, call: DrawCall): void {
  if (surface.settings !== DEFAULTS || surface.recorder)
    return drawFill(surface, new GeometryFill(surface, call));
  const faces = faceCountOf(call) * call.instances;
  surface.count(faces, faces);
  call.draw();
}

export function drawFill(surface: Surface, whole: Fill): void {
  if (surface.recorder) return surface.recorder.fill(whole);
  if (surface.settings.cullFace === 'both') return surface.count(whole.faceCount * whole.instances, 0);
  const addons = addonsOf(surface);
  const view = readView(surface.state, surface.view);
  for (const addon of addons) addon.setUniforms?.(surface, view);

  let fill: Fill | undefined = whole;
  for (const addon of addons) if (fill && addon.holdBack) fill = addon.holdBack(surface, fill, view);
  if (!fill) return;
  for (const addon of addons) if (addon.drawFill?.(surface, fill, view)) return;

  if (isCulled(surface, view)) return drawCulled(surface, fill, view);
  const faces = fill.faceCount * fill.instances;
  surface.count(faces, faces);
  fill.draw();
}

/** Culls by the sketch's method. What the CPU cannot follow is left to GL under all of them. */
export function drawCulled(surface: Surface, fill: Fill, view: View): void {
  const method = surface.settings.cullMethod;
  if (method === 'auto') {
    for (const addon of addonsOf(surface)) if (addon.cullAuto?.(surface, fill, view)) return;
  }
  const mesh = method === 'manual' || method === 'static' ? meshToTest(surface, fill) : undefined;
  if (mesh) drawFacing(surface, mesh, view, method === 'static' && !fill.immediate);
  else drawBuiltin(surface, fill, view);
}

/** Whether p5 should draw these strokes. */
export function shouldStroke({ cullSurface }: Renderer, geometry: Geometry): boolean {
  cullSurface?.recorder?.strokes(geometry);
  return !cullSurface?.recorder;
}

/** p5 is about to delete these buffers, so what we made of them goes too. */
export function freeBuffers({ cullSurface }: Renderer, buffers: Buffers | undefined): void {
  if (buffers) cullSurface?.release(meshOfBuffers(buffers));
}
