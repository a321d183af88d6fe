// The draws that add-ons hold back on one canvas, and the one place that has them drawn.
import type { Resource, Surface } from '../../lib/p5/surface.js';
import { onNextChange } from './texture-changes.js';

/** Something that holds draws back. */
export interface Holder {
  /** Holders are flushed from the lowest stage to the highest. */
  readonly stage: number;
  /**
   * Draws what it holds for the current canvas or framebuffer. `moreMayFollow` is false at the end of the frame,
   * when nothing will be tested against the depth buffer any more.
   */
  flush(moreMayFollow: boolean): void;
  /** Whether any of that is drawn with this texture. */
  uses(texture: object): boolean;
}

export function queueOf(surface: Surface): Queue {
  return surface.lease(Queue, () => new Queue(surface));
}

/** The queue, if anything has been held back lately. */
export function queueIfAny(surface: Surface | undefined): Queue | undefined {
  return surface?.leased(Queue);
}

export class Queue implements Resource {
  #holders: Holder[] = [];
  #isFlushDue = false;

  constructor(readonly surface: Surface) {}

  /** Notes that `holder` has kept a draw for later, with this texture if any. */
  hold(holder: Holder, texture?: object | null): void {
    if (!this.#holders.includes(holder)) {
      this.#holders = [...this.#holders, holder].sort((a, b) => a.stage - b.stage);
    }
    if (texture) onNextChange(texture, this);
    this.surface.afterFrame.add(this);
    if (this.#isFlushDue) return;
    // For drawing outside `draw()`, in `setup()` or an event.
    this.#isFlushDue = true;
    queueMicrotask(() => {
      this.#isFlushDue = false;
      this.flush();
    });
  }

  flush(moreMayFollow = true): void {
    for (const holder of this.#holders) holder.flush(moreMayFollow);
  }

  /** What waits with this texture has to be drawn before the texture changes. */
  beforeChange(texture: object): void {
    if (this.#holders.some((holder) => holder.uses(texture))) this.flush();
  }

  endFrame(): void {
    this.flush(false);
  }

  free(): void {
    this.#holders = [];
  }
}
