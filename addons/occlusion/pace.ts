import { memo } from '../../lib/mesh/memo.js';
import type { Sketch } from '../../lib/p5/internals.js';
import { createPixel, readPixel } from './one-pixel.js';
import type { Surface } from '../../lib/p5/surface.js';

/** Late frames, less punctual ones, from which a sketch counts as behind. A hiccup or two does not. */
const BEHIND = 3;
/** Displays run at 60 Hz or more, and a frame that makes it is never this much later. */
const LATE_MS = (1000 / 60) * 1.25;

const paceOf = memo((_sketch: Sketch) => ({ lastFrameAt: Infinity, late: 0 }));

export function noteFrame(sketch: Sketch): void {
  const pace = paceOf(sketch);
  const now = performance.now();
  const late = now - pace.lastFrameAt > LATE_MS * Math.max(60 / sketch.getTargetFrameRate(), 1);
  pace.late = late ? Math.min(pace.late + 1, 2 * BEHIND) : Math.max(pace.late - 1, 0);
  pace.lastFrameAt = now;
}

/** Whether a faster frame would be noticed. A sketch that calls `redraw()` itself has no pace to keep. */
export function isBehind({ sketch }: Surface): boolean {
  return !sketch.isLooping() || paceOf(sketch).late >= BEHIND;
}

const FENCE = {};

/** Waits until GL has drawn everything, and returns the time. Browsers return from `finish()` early. */
export function timeWhenDrawn(surface: Surface): number {
  const { gl } = surface;
  const bound: WebGLFramebuffer | null = gl.getParameter(gl.FRAMEBUFFER_BINDING);
  // The sketch's own target may be multisampled or of floats, so the pixel is read from one of ours.
  const pixel = surface.lease(FENCE, () => createPixel(gl));
  gl.bindFramebuffer(gl.FRAMEBUFFER, pixel.framebuffer);
  gl.clear(gl.COLOR_BUFFER_BIT);
  readPixel(gl, pixel);
  gl.bindFramebuffer(gl.FRAMEBUFFER, bound);
  return performance.now();
}
