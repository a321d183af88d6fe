// The calls that change p5 1.x's state between shapes. They leave on the renderer what p5's own would.
import type { Patches } from '../../../lib/p5/patches/patch.js';
import { readColor, type RGBA } from '../colors.js';
import type { Canvas1, Renderer1 } from './canvas-v1.js';
import { setMaterial, type MaterialName } from './shared-state.js';
import { EVERY_LIGHT_LIST } from './stack-v1.js';

const MOST_NAMED = 4096;

export const stateV1 = {
  push: (original) =>
    function () {
      return this.cullCanvas ? this.cullCanvas.stack.push(original) : original.call(this);
    },
  pop: (original) =>
    function (pushed) {
      const stack = this.cullCanvas?.stack;
      if (!stack?.isLatest(pushed)) return original.call(this, pushed);
      const clips = this._clipDepths.length;
      if (clips > 0 && this._clipDepths[clips - 1] === this._pushPopDepth) this._clearClip();
      stack.pop();
      if (clips > 0 || this._stencilTestOn) this._applyStencilTestIfClipping();
    },
  _update: (original) =>
    function () {
      this.cullCanvas?.stack.beforeChange(EVERY_LIGHT_LIST);
      original.call(this);
    },
  fill: (original) =>
    function (...args) {
      const canvas = this.cullCanvas;
      const color =
        canvas && colorOf(this, canvas.stack.swatches.fill, args.length, args[0], args[1], args[2], args[3]);
      if (!color) return original.apply(this, args);
      this.curFillColor = color;
      this.drawMode = 'fill';
      this._useNormalMaterial = false;
      this._tex = null;
    },
  stroke: (original) =>
    function (...args) {
      const canvas = this.cullCanvas;
      const color =
        canvas &&
        colorOf(this, canvas.stack.swatches.stroke, args.length, args[0], args[1], args[2], args[3]);
      if (!color) return original.apply(this, args);
      this.curStrokeColor = color;
    },
} satisfies Patches<Renderer1>;

/** Returns false if it is p5's to set. */
export function setMaterialV1(
  canvas: Canvas1,
  name: MaterialName,
  count: number,
  a: unknown,
  b: unknown,
  c: unknown,
  d: unknown,
): boolean {
  const renderer = canvas.surface.renderer as Renderer1;
  const color = colorOf(renderer, canvas.stack.swatches[name], count, a, b, c, d);
  if (!color) return false;
  setMaterial(renderer, name, color);
  if (name === 'ambient') renderer._doFill = true;
  renderer._enableLighting = true;
  return true;
}

/** The arguments of `fill()`, in `swatch` if they are numbers. Undefined if they are not usual ones. */
function colorOf(
  renderer: Renderer1,
  swatch: RGBA,
  count: number,
  a: unknown,
  b: unknown,
  c: unknown,
  d: unknown,
): RGBA | undefined {
  const sketch = renderer._pInst;
  if (typeof a === 'number') {
    const mode = sketch._colorMode;
    return readColor(swatch, mode, sketch._colorMaxes[mode], count, a, b, c, d) ? swatch : undefined;
  }
  if (count !== 1) return undefined;
  if (Array.isArray(a) && typeof a[0] === 'number')
    return colorOf(renderer, swatch, a.length, a[0], a[1], a[2], a[3]);
  if (typeof a !== 'string') return undefined;
  const { named } = renderer.cullCanvas!;
  if (named.size >= MOST_NAMED) named.clear();
  let color = named.get(a);
  if (!color) named.set(a, (color = sketch.color(a)._array!));
  return color;
}
