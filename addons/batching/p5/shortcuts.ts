// What p5 does on the sketch itself, and not on its renderer. Global mode binds these functions as the sketch
// starts, so they are patched when the library is installed.
import type { Renderer, Sketch } from '../../../lib/p5/internals.js';
import type { Patch } from '../../../lib/p5/patches/patch.js';
import { Canvas1 } from './canvas-v1.js';
import type { Canvas2 } from './canvas-v2.js';
import type { MaterialName } from './shared-state.js';
import { SOLIDS, type SolidName } from './solids.js';
import { EVERY_LIGHT_LIST, LIGHT_LISTS, type LightList } from './stack-v1.js';
import { setMaterialV1 } from './state-v1.js';
import { setMaterialV2 } from './state-v2.js';

export const canvasOf = (renderer?: Renderer): Canvas1 | Canvas2 | undefined =>
  (renderer as { cullCanvas?: Canvas1 | Canvas2 } | undefined)?.cullCanvas;

type Method = (this: Sketch, ...args: unknown[]) => unknown;

/** Given how many arguments there are and the first five, returns the result, true for the sketch, or else leaves it to p5. */
type Shortcut<Canvas> = (
  canvas: Canvas,
  count: number,
  a: unknown,
  b: unknown,
  c: unknown,
  d: unknown,
  e: unknown,
) => unknown;

function methodsOf<Canvas>(shortcuts: Record<string, Shortcut<Canvas>>): Patch['methods'] {
  const around =
    (name: string, shortcut: Shortcut<Canvas>) =>
    (original: Method): Method =>
      function (...args) {
        const canvas = canvasOf(this._renderer) as Canvas | undefined;
        const result = canvas && shortcut(canvas, args.length, args[0], args[1], args[2], args[3], args[4]);
        if (result) return result === true ? this : result;
        // Asked from here, 1.x reports wrong arguments at the sketch's line, and not at ours.
        const installation = this._renderer?.cullInstallation;
        if (installation?.adapter.version === 1)
          (
            installation.p5 as { _validateParameters?(name: string, args: unknown[]): void }
          )._validateParameters?.(name, args);
        return original.apply(this, args);
      };
  return mapValues(shortcuts, (shortcut, name) => around(name, shortcut));
}

function mapValues<From, To>(
  values: Record<string, From>,
  change: (value: From, name: string) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, change(value, name)]));
}

const isSize = (value: unknown): value is number | undefined =>
  typeof value === 'number' || value === undefined;

const solid =
  ([most, gather]: (typeof SOLIDS)[SolidName]): Shortcut<Canvas1 | Canvas2> =>
  (canvas, count, a, b, c, d, e) =>
    count <= most &&
    isSize(a) &&
    isSize(b) &&
    isSize(c) &&
    isSize(d) &&
    isSize(e) &&
    gather(canvas, a, b, c, d, e);

const material =
  (name: MaterialName): Shortcut<Canvas1 | Canvas2> =>
  (canvas, count, a, b, c, d) =>
    canvas instanceof Canvas1
      ? setMaterialV1(canvas, name, count, a, b, c, d)
      : setMaterialV2(canvas, name, count, a, b, c, d);

const drawing = methodsOf({
  ...mapValues(SOLIDS, solid),
  ambientMaterial: material('ambient'),
  specularMaterial: material('specular'),
  emissiveMaterial: material('emissive'),
});

const colorsV2 = methodsOf<Canvas2>({
  color: ({ colors, states }, count, a, b, c, d) => colors.make(states, count, a, b, c, d),
  lerpColor: ({ colors, states }, _count, from, to, amount) => colors.lerp(states, from, to, amount),
});

const lightsV1 = methodsOf<Canvas1>(
  mapValues(
    { ...LIGHT_LISTS, noLights: EVERY_LIGHT_LIST },
    (lists: readonly LightList[]) =>
      ({ stack }) =>
        stack.beforeChange(lists),
  ),
);

export const shortcuts: Patch[] = [
  { owner: 'p5', methods: drawing },
  { owner: 'p5', version: 1, methods: lightsV1 },
  { owner: 'p5', version: 2, methods: colorsV2 },
  { owner: 'Graphics', version: 2, methods: { ...drawing, ...colorsV2 } },
];
