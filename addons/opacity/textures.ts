import { hasAlpha } from '../../lib/mesh/partition.js';
import type { Patch, Patches } from '../../lib/p5/patches/patch.js';
import type { Surface } from '../../lib/p5/surface.js';

interface Image {
  readonly drawingContext: CanvasRenderingContext2D;
  setModified(modified: boolean): void;
}

/** Whether each p5.Image has a clear pixel, or the frame in which it was first seen as it is now. */
const verdicts = new WeakMap<object, boolean | number>();

export const patches: Patch[] = [
  {
    owner: 'Image',
    methods: {
      setModified: (original) =>
        function (modified) {
          if (modified) verdicts.delete(this);
          original.call(this, modified);
        },
    } satisfies Patches<Image>,
  },
];

/**
 * Whether the current texture may let something show through. Only a p5.Image tells us when it changes, and
 * reading its pixels is worth it only once it has stayed the same for a frame. Anything else may.
 */
export function mayBeSeeThrough({ state, p5, frame }: Surface): boolean {
  const image = state._tex;
  if (!image) return false;
  if (!(image instanceof p5.Image)) return true;
  let verdict = verdicts.get(image) ?? frame;
  if (typeof verdict === 'number' && verdict !== frame) {
    const context = (image as Image).drawingContext;
    const { data } = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
    verdict = hasAlpha(new Uint8Array(data.buffer));
  }
  verdicts.set(image, verdict);
  return verdict !== false;
}
