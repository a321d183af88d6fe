import { hasAlpha } from '../../lib/mesh/partition.js';
import { wrap, type P5Class } from '../../lib/p5/internals.js';
import type { Surface } from '../../lib/p5/surface.js';

interface Image {
  readonly drawingContext: CanvasRenderingContext2D;
}

/** Whether each p5.Image has a clear pixel, or the frame in which it was first seen as it is now. */
const verdicts = new WeakMap<object, boolean | number>();

export function watchImages(p5: P5Class): void {
  wrap(
    p5.Image.prototype,
    'setModified',
    (original) =>
      function (modified: boolean) {
        if (modified) verdicts.delete(this);
        original.call(this, modified);
      },
  );
}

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

interface Watcher {
  beforeChange(texture: object): void;
}

const watchers = new WeakMap<object, Set<Watcher>>();

/**
 * Tells `watcher` just before a p5.Image or p5.Graphics is next drawn on. Nothing announces that, but all
 * drawing starts by fetching the context, so a getter lies in wait for one access.
 */
export function onNextChange(texture: object, watcher: Watcher): void {
  const owner = ((texture as { _renderer?: object })._renderer ?? texture) as Record<string, unknown>;
  if (watchers.get(owner)?.add(watcher)) return;
  const name = 'GL' in owner ? 'GL' : 'drawingContext';
  const plain = Object.getOwnPropertyDescriptor(owner, name);
  if (!plain?.value) return;
  const waiting = new Set([watcher]);
  const spring = (value: unknown = plain.value): unknown => {
    Object.defineProperty(owner, name, { ...plain, value });
    watchers.delete(owner);
    for (const each of waiting) each.beforeChange(texture);
    return value;
  };
  watchers.set(owner, waiting);
  Object.defineProperty(owner, name, { get: spring, set: spring });
}
