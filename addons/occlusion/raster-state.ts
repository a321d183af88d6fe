// How GL will rasterise the next draw. Dropping a hidden face is safe only if we know that.
import { memo } from '../../lib/mesh/memo.js';
import type { RasterSettings } from './culler.js';
import { patch } from '../../lib/p5/patches/patch.js';
import { findSamples } from './samples.js';
import type { Surface } from '../../lib/p5/surface.js';

type Format = Pick<RasterSettings, 'subpixels' | 'depthBits'> & Partial<Pick<RasterSettings, 'samples'>>;
type RasterState = Required<Format> & Pick<RasterSettings, 'width' | 'height'>;

/** A CPU depth buffer past this size (64 MB) would cost more than it saves. */
const MOST_PIXELS = 2 ** 24;

/** `getParameter` waits for the GPU process, so each answer is asked for once and then followed. */
export const trackedOf = memo((gl: WebGL2RenderingContext) => {
  const queries = {
    viewport: gl.VIEWPORT,
    scissor: gl.SCISSOR_BOX,
    depthMask: gl.DEPTH_WRITEMASK,
    depthFunc: gl.DEPTH_FUNC,
  };
  const tracked = {} as Record<keyof typeof queries, number[]>;
  for (const name of Object.keys(queries) as (keyof typeof queries)[]) {
    const value = gl.getParameter(queries[name]);
    tracked[name] = value instanceof Int32Array ? [...value] : [value];
    patch(gl, {
      [name]: (original: (...args: number[]) => void) =>
        function (this: unknown, ...args: number[]) {
          tracked[name] = args;
          original.apply(this, args);
        },
    });
  }
  return tracked;
});

const formats = new WeakMap<object, Format>();

/** Undefined where a hidden face might still matter, or we cannot predict GL. */
export function rasterState(surface: Surface): RasterState | undefined {
  const { gl, renderer } = surface;
  const [, , width, height] = trackedOf(gl).viewport;
  if (!nearestWins(surface) || width * height > MOST_PIXELS) return undefined;
  const target = renderer.activeFramebuffer() ?? renderer;
  const format = formats.get(target) ?? {
    samples: findSamples(gl),
    subpixels: 2 ** gl.getParameter(gl.SUBPIXEL_BITS),
    depthBits: Math.min(gl.getParameter(gl.DEPTH_BITS), 24),
  };
  formats.set(target, format);
  const { samples, depthBits } = format;
  return samples && depthBits > 0 ? { ...format, samples, width: width | 0, height: height | 0 } : undefined;
}

/** Whether the nearest opaque face alone will decide each sample's colour. */
function nearestWins({ gl, renderer, state }: Surface): boolean {
  const { depthMask, depthFunc } = trackedOf(gl);
  return (
    // A sketch's own shader may discard, or write any alpha or depth.
    renderer._curShader !== state.userFillShader &&
    (state.curBlendMode === 'source-over' || state.curBlendMode === 'copy') &&
    // The rest is what a sketch may have done through `drawingContext`. p5's clip masks only read the stencil.
    !!depthMask[0] &&
    (depthFunc[0] === gl.LEQUAL || depthFunc[0] === gl.LESS) &&
    gl.isEnabled(gl.DEPTH_TEST) &&
    !gl.isEnabled(gl.POLYGON_OFFSET_FILL) &&
    (!!renderer._isBlending || !gl.isEnabled(gl.BLEND)) &&
    (renderer._stencilTestOn || !gl.isEnabled(gl.STENCIL_TEST))
  );
}
