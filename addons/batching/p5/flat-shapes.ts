// The flat shapes that both versions of p5 hand to their renderer in the same way.
import type { Patches } from '../../../lib/p5/patches/patch.js';
import { DEFAULT_ARC_DETAIL, type FastCanvas } from './canvas.js';
import type { Renderer2 } from './canvas-v2.js';

interface FlatRenderer extends Pick<Renderer2, 'triangle' | 'arc' | 'quad'> {
  readonly cullCanvas?: FastCanvas;
}

export const flatShapes = {
  triangle: (original) =>
    function (args) {
      return this.cullCanvas?.triangle(args) ? this : original.call(this, args);
    },
  arc: (original) =>
    function (x, y, width, height, start, stop, mode, detail) {
      if (this.cullCanvas?.arc(x, y, width, height, start, stop, mode, detail || DEFAULT_ARC_DETAIL))
        return this;
      return original.call(this, x, y, width, height, start, stop, mode, detail);
    },
  quad: (original) =>
    function (...numbers) {
      return this.cullCanvas?.quad(numbers) ? this : original.apply(this, numbers);
    },
} satisfies Patches<FlatRenderer>;
