// p5 switches blending on for a translucent shape and off for an opaque one. We have it do so as each shape is
// gathered, and its calls to GL end the batch. But an opaque shape looks the same with blending on, so once it is
// on it stays on.
import { each, patch } from '../../lib/p5/patches/patch.js';
import type { Surface } from '../../lib/p5/surface.js';
import type { DrawingRenderer, DrawingState } from './p5/internals.js';

type Method = (this: unknown, ...args: unknown[]) => unknown;

const BLEND = 'source-over';
const OPAQUE = [1];

export class Blending {
  /** Whether GL's blending or depth mask may not be what p5 takes it for. Then every switch of p5's may show. */
  isCustom = false;
  #callsOfP5 = 0;
  readonly #state: DrawingState;
  readonly #renderer: DrawingRenderer;

  constructor({ gl, state, renderer, adapter }: Surface) {
    this.#state = state as DrawingState;
    this.#renderer = renderer as DrawingRenderer;
    const inP5 =
      (original: Method): Method =>
      (...args) => {
        this.#callsOfP5++;
        const result = original.apply(renderer, args);
        this.#callsOfP5--;
        return result;
      };
    const noting =
      (original: Method): Method =>
      (...args) => {
        // After `erase()`, 1.x leaves GL erasing whatever is blended.
        this.isCustom ||= this.#callsOfP5 === 0 || (renderer._isErasing && adapter.version === 1);
        return original.apply(gl, args);
      };
    patch(renderer as object, each(['_applyColorBlend', '_applyBlendMode'], inP5));
    const setters = ['blendFunc', 'blendFuncSeparate', 'blendEquation', 'blendEquationSeparate', 'depthMask'];
    patch(gl as object, each(setters, noting));
  }

  /** Whether an opaque colour simply replaces what is under it. */
  get isPlain(): boolean {
    return this.#state.curBlendMode === BLEND && !this.isCustom;
  }

  /** Sets GL as p5 would. With `mayStayOn`, a shape that needs no blending does not switch it off. */
  apply(isTranslucent: boolean, mayStayOn: boolean): void {
    const renderer = this.#renderer;
    const { curBlendMode, drawMode } = this.#state;
    const isWanted = isTranslucent || drawMode === 'texture' || curBlendMode !== BLEND || renderer._isErasing;
    const isSet =
      renderer._isBlending === isWanted || (renderer._isBlending === true && mayStayOn && !this.isCustom);
    if (!isSet || renderer._cachedBlendMode !== curBlendMode) renderer._applyColorBlend(OPAQUE, isWanted);
  }
}
