// A framebuffer of one pixel, for asking GL things without touching the sketch's picture.
import type { Resource } from '../../lib/p5/surface.js';

export interface OnePixel extends Resource {
  readonly framebuffer: WebGLFramebuffer;
}

/** It is left bound. */
export function createPixel(gl: WebGL2RenderingContext, samples = 0): OnePixel {
  const framebuffer = gl.createFramebuffer();
  const storage = gl.createRenderbuffer();
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.bindRenderbuffer(gl.RENDERBUFFER, storage);
  if (samples) gl.renderbufferStorageMultisample(gl.RENDERBUFFER, samples, gl.RGBA4, 1, 1);
  else gl.renderbufferStorage(gl.RENDERBUFFER, gl.RGBA4, 1, 1);
  gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, storage);
  return {
    framebuffer,
    free() {
      gl.deleteFramebuffer(framebuffer);
      gl.deleteRenderbuffer(storage);
    },
  };
}

/** The pixel's red, from 0 to 255. Reading it waits until GL has drawn everything. */
export function readPixel(gl: WebGL2RenderingContext, { framebuffer }: OnePixel): number {
  const rgba = new Uint8Array(4);
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, rgba);
  return rgba[0];
}
