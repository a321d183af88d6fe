// Flush points below p5, for draws that wait in the middle of a frame with GL's state as their own.
import { memo } from '../../lib/mesh/memo.js';
import { each, patch } from '../../lib/p5/patches/patch.js';
import type { Surface } from '../../lib/p5/surface.js';
import { queueIfAny } from './queue.js';

type Method = (this: unknown, ...args: unknown[]) => unknown;

/**
 * The calls that draw, read the picture, or change what a draw would do beyond its own program, buffers and
 * texture units. An extension's draw calls are out of reach, but they are set up by `vertexAttribPointer`.
 */
const TELLING = new RegExp(
  `^(${[
    'draw|clear|read|blit|invalidate|vertexAttribPointer',
    'enable$|disable$|blend|depth|stencil|colorMask|viewport|scissor|cullFace|frontFace|polygonOffset|sampleCoverage',
    'bindFramebuffer|framebuffer|renderbufferStorage|delete(Texture|Framebuffer|Renderbuffer)',
    '(copyT|compressedT|t)ex|generateMipmap',
    'flush|finish|fenceSync|(begin|end)(Query|TransformFeedback)',
  ].join('|')})`,
);

const surfacesByCanvas = new WeakMap<object, Surface>();

const flushCanvas = (canvas: unknown): void => queueIfAny(surfacesByCanvas.get(canvas as object))?.flush();

/** Whoever copies a canvas to a 2D one does so through its `drawImage`. */
const watchCopies = memo((prototype: object) =>
  patch(prototype as { drawImage: Method }, {
    drawImage: (original) =>
      function (...args) {
        flushCanvas(args[0]);
        return original.apply(this, args);
      },
  }),
);

/**
 * From now on, `listener` is told before anyone makes such a call on this context, and the queue is flushed before
 * anyone reads the canvas.
 */
export function watchContext(surface: Surface, listener: { beforeGL(): void }): void {
  const { gl } = surface;
  const before = (act: () => void) => (original: Method) =>
    function (this: unknown, ...args: unknown[]) {
      act();
      return original.apply(this, args);
    };
  const names: string[] = [];
  for (const name in gl)
    if (TELLING.test(name) && typeof Reflect.get(gl, name) === 'function') names.push(name);
  patch(
    gl as object,
    each(
      names,
      before(() => listener.beforeGL()),
    ),
  );

  surfacesByCanvas.set(gl.canvas, surface);
  patch(
    gl.canvas as object,
    each(
      ['toDataURL', 'toBlob'],
      before(() => flushCanvas(gl.canvas)),
    ),
  );
  for (const context of [globalThis.CanvasRenderingContext2D, globalThis.OffscreenCanvasRenderingContext2D])
    if (context) watchCopies(context.prototype);
}
