import type p5 from 'p5';
import type { FrameCalls } from '../channel.js';
import { glOf } from './sketch-parts.js';
import type { Player } from './player.js';

type Capture = Pick<FrameCalls, 'hold' | 'picture' | 'release' | 'svg'>;

/** Pictures of the running sketch, at any size and by frame number. */
export function createCapture(P5: typeof p5, player: Player): Capture {
  const { state, info } = player;
  let before: { frame: number; density: number } | undefined;
  let stale = false;

  /** Resizing wipes the canvas, so only a sketch that paints all of it in each frame may be resized. */
  function repaints(p: p5): boolean {
    if (!info.plain) return true;
    const { cleared } = player;
    if (cleared?.frame !== p.frameCount) return false;
    if (cleared.color[0] instanceof P5.Image) return true;
    const color = p.color(...(cleared.color as [number]));
    return p.alpha(color) === p.alpha(p.color(0));
  }

  return {
    hold(longSide?: number) {
      const p = player.p!;
      player.hold(true);
      before = { frame: state.frame, density: p.pixelDensity() };
      stale = longSide !== undefined && repaints(p);
      if (!stale) return;
      // The canvas's size is rounded down, so aim a hair above.
      p.pixelDensity((longSide! + 0.01) / Math.max(p.width, p.height));
      const gl = glOf(p);
      if (gl && (gl.drawingBufferWidth < gl.canvas.width || gl.drawingBufferHeight < gl.canvas.height)) {
        throw new RangeError(
          `This browser cannot draw ${gl.canvas.width} × ${gl.canvas.height} pixels. Choose a smaller size.`,
        );
      }
    },

    async picture(frame = state.frame) {
      const p = player.p!;
      if (stale || frame !== state.frame) await player.seek(frame);
      stale = false;
      if (glOf(p)?.isContextLost())
        throw new Error('The browser ran out of graphics memory. Choose a smaller size.');
      return createImageBitmap(p.drawingContext.canvas);
    },

    async release() {
      if (!before) return;
      const p = player.p!;
      const resized = p.pixelDensity() !== before.density;
      if (resized) p.pixelDensity(before.density);
      if (resized || !info.plain) await player.render(info.plain ? state.frame : before.frame);
      before = undefined;
      player.hold(false);
    },

    async svg() {
      const p = player.p!;
      if (!glOf(p)) throw new Error('An SVG is traced from 3D shapes, and this sketch has no WEBGL canvas.');
      let svg = '';
      await player.render(state.frame, (draw) => {
        if (!player.actions.svg) return void (svg = inked(p.traceLines(draw).toSVG()));
        draw();
        svg = player.actions.svg();
      });
      await player.render();
      return svg;
    },
  };
}

/** Lines that were white on a dark canvas would not show on paper. */
function inked(svg: string): string {
  return svg.replace(/stroke="#([c-f][\da-f]){3}"/g, 'stroke="#000000"');
}
