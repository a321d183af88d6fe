// The calls that change p5 2.x's state between shapes. They leave in `states` what p5's own would.
import type { Patches } from '../../../lib/p5/patches/patch.js';
import type { Canvas2, Renderer2 } from './canvas-v2.js';
import { rgbaOf, type Color, type Swatch } from './color-v2.js';
import { setMaterial, type MaterialName } from './shared-state.js';
import { FILL, MATERIAL, NORMAL, STROKE } from './stack-v2.js';

const MOST_NAMED = 4096;

/** For a light that takes a colour or three numbers, and then a vector or three numbers. */
const withLightColor = (original: Renderer2['pointLight']): Renderer2['pointLight'] =>
  function (this: Renderer2, ...args) {
    const count = typeof args[0] === 'number' ? 3 : 1;
    const isUsual = count === 3 || (!!this.cullCanvas && args[0] instanceof this.cullCanvas.p5.Color);
    const color =
      isUsual && this.cullCanvas && lightColor(this.cullCanvas, count, args[0], args[1], args[2], 0);
    return color ? original.call(this, color, ...args.slice(count)) : original.apply(this, args);
  };

export const stateV2 = {
  push: (original) =>
    function () {
      const stack = this.cullCanvas?.stack;
      if (stack && !stack.isInP5) stack.push();
      else original.call(this);
    },
  pop: (original) =>
    function () {
      const stack = this.cullCanvas?.stack;
      if (stack && !stack.isInP5) stack.pop();
      else original.call(this);
    },

  translate: (original) =>
    function (x, y, z) {
      const stack = this.cullCanvas?.stack;
      if (!stack || (typeof x !== 'number' && !isVector(x))) return original.call(this, x, y, z);
      if (isVector(x)) ({ x, y, z } = x);
      const m = stack.matrix.mat4;
      z ||= 0;
      for (let k = 0; k < 4; k++) m[k + 12] += m[k] * x + m[k + 4] * y + m[k + 8] * z;
      return this;
    },
  scale: (original) =>
    function (x, y, z) {
      if (!this.cullCanvas) return original.call(this, x, y, z);
      this.cullCanvas.stack.matrix.scale(x, y, z);
      return this;
    },
  rotate: (original) =>
    function (angle, axis, y, z) {
      if (!this.cullCanvas || axis === undefined) return original.call(this, angle, axis, y, z);
      this.cullCanvas.stack.matrix.rotate4x4(angle, axis as number, y!, z!);
      return this;
    },

  fill: (original) =>
    function (...args) {
      const canvas = this.cullCanvas;
      const swatch = canvas && isCheap(canvas) ? canvas.stack.swatches.fill : undefined;
      const color = swatch && setSwatch(canvas!, swatch, args.length, args[0], args[1], args[2], args[3]);
      if (color) {
        const { states } = this;
        canvas!.stack.beforeChange(FILL);
        states.fillSet = true;
        states.fillColor = color;
        states.curFillColor = swatch.rgba;
        states.drawMode = 'fill';
        states._useNormalMaterial = false;
        states._tex = null;
      } else original.apply(this, args);
      if (canvas?.pathState === 'recording') canvas.readPen();
    },
  stroke: (original) =>
    function (...args) {
      const canvas = this.cullCanvas;
      const swatch = canvas && isCheap(canvas) ? canvas.stack.swatches.stroke : undefined;
      const color = swatch && setSwatch(canvas!, swatch, args.length, args[0], args[1], args[2], args[3]);
      if (color) {
        const { states } = this;
        canvas!.stack.beforeChange(STROKE);
        states.strokeSet = true;
        states.strokeColor = color;
        states.curStrokeColor = swatch.rgba;
      } else original.apply(this, args);
      if (canvas?.pathState === 'recording') canvas.readPen();
    },
  normal: (original) =>
    function (x, y, z) {
      const canvas = this.cullCanvas;
      if (canvas?.pathState !== 'recording') return original.call(this, x, y, z);
      canvas.stack.beforeChange(NORMAL);
      this.states._currentNormal = x instanceof canvas.p5.Vector ? x : new canvas.p5.Vector(x, y, z);
      canvas.readPen();
    },
  normalMaterial: (original) =>
    function () {
      const canvas = this.cullCanvas;
      if (!canvas) return original.call(this);
      const { states } = this;
      canvas.stack.beforeChange(FILL | STROKE | MATERIAL);
      states.drawMode = 'fill';
      states._useSpecularMaterial = states._useEmissiveMaterial = false;
      states._useNormalMaterial = true;
      states.curFillColor = canvas.white.rgba;
      states.fillColor = canvas.white.color;
      states.strokeColor = null;
    },
  texture: (original) =>
    function (picture) {
      const canvas = this.cullCanvas;
      if (!canvas) return original.call(this, picture);
      const { states } = this;
      canvas.stack.beforeChange(FILL);
      states.drawMode = 'texture';
      states._useNormalMaterial = false;
      states._tex = picture;
      states.fillColor = canvas.white.color;
    },
  ambientLight: (original) =>
    function (...args) {
      const color =
        this.cullCanvas && lightColor(this.cullCanvas, args.length, args[0], args[1], args[2], args[3]);
      return color ? original.call(this, color) : original.apply(this, args);
    },
  directionalLight: withLightColor,
  pointLight: withLightColor,
  lights: (original) =>
    function () {
      if (!this.cullCanvas) return original.call(this);
      const gray = colorNamed(this.cullCanvas, 'rgb(128,128,128)');
      this.ambientLight(gray);
      this.directionalLight(gray, 0, 0, -1);
    },
  // A geometry keeps the colours of its materials.
  beginGeometry: (original) =>
    function () {
      this.cullCanvas?.stack.giveUpSwatches();
      original.call(this);
    },
} satisfies Patches<Renderer2>;

/** Returns false if it is p5's to set. */
export function setMaterialV2(
  canvas: Canvas2,
  name: MaterialName,
  count: number,
  a: unknown,
  b: unknown,
  c: unknown,
  d: unknown,
): boolean {
  const { states, stack } = canvas;
  if (!isCheap(canvas) || !states.fillColor) return false;
  const swatch = stack.swatches[name];
  if (!setSwatch(canvas, swatch, count, a, b, c, d)) return false;
  stack.beforeChange(FILL | MATERIAL);
  setMaterial(states, name, swatch.rgba);
  states.enableLighting = true;
  return true;
}

const isVector = (value: unknown): value is { x: number; y: number; z: number } =>
  typeof value === 'object' && !!(value as { isVector?: boolean } | null)?.isVector;

/** p5 keeps the colours of the vertices that it records, so they must not change afterward. */
const isCheap = ({ pathState, surface }: Canvas2): boolean =>
  pathState !== 'p5 recording' && !surface.renderer.geometryBuilder;

/** Reads the arguments of `fill()` into a swatch's `rgba`, and returns the p5.Color for them, if they are usual ones. */
function setSwatch(
  canvas: Canvas2,
  swatch: Swatch,
  count: number,
  a: unknown,
  b: unknown,
  c: unknown,
  d: unknown,
): Color | undefined {
  const { colorMode, colorMaxes } = canvas.states;
  if (typeof a === 'number')
    return swatch.read(colorMode, colorMaxes[colorMode], count, a, b, c, d) ? swatch.color : undefined;
  if (count !== 1 || a === canvas.lightColor) return undefined;
  if (Array.isArray(a) && typeof a[0] === 'number')
    return setSwatch(canvas, swatch, a.length, a[0], a[1], a[2], a[3]);

  const color = typeof a === 'string' ? colorNamed(canvas, a) : a instanceof canvas.p5.Color ? a : undefined;
  if (!color) return undefined;
  const rgba = rgbaOf(color, swatch.rgba);
  for (let k = 0; k < 4; k++) swatch.rgba[k] = rgba[k];
  return color;
}

/** p5 reads a light's colour three times, and keeps none of it. */
function lightColor(
  canvas: Canvas2,
  count: number,
  a: unknown,
  b: unknown,
  c: unknown,
  d: unknown,
): Color | undefined {
  return setSwatch(canvas, canvas.light, count, a, b, c, d) && canvas.lightColor;
}

function colorNamed({ named, p5 }: Canvas2, name: string): Color {
  let color = named.get(name);
  if (color) return color;
  if (named.size >= MOST_NAMED) named.clear();
  named.set(name, (color = new p5.Color([name])));
  return color;
}
