// The colours of p5 2.x, which are slow to make and slow to read.
import { createRGBA, readColor, toRGB, type RGBA } from '../colors.js';

export interface Color {
  readonly _array: number[];
  readonly _color: {
    readonly space: { readonly id: string };
    readonly coords: number[];
    readonly alpha: number;
  };
}

export interface ColorClass {
  new (values: unknown[], mode?: string, maxes?: readonly number[], options?: { clamp: boolean }): Color;
  readonly prototype: Color;
}

const swatches = new WeakMap<Color, Swatch>();

/** A colour that is set again and again. It stands in p5's state as a p5.Color, which is made if anyone looks. */
export class Swatch {
  readonly rgba = createRGBA();
  readonly color: Color;
  readonly #given = createRGBA();
  #count = 0;
  #mode = 'rgb';
  #maxes: readonly number[] = [];
  #made: Color | undefined = undefined;

  constructor(Color: ColorClass) {
    const made = (): Color =>
      (this.#made ??= new Color(this.#given.slice(0, this.#count), this.#mode, this.#maxes, { clamp: true }));
    this.color = new Proxy(Object.create(Color.prototype) as Color, {
      get: (_, key) => Reflect.get(made(), key),
      set: (_, key, value) => Reflect.set(made(), key, value),
    });
    swatches.set(this.color, this);
  }

  /** As `readColor`. */
  read(
    mode: string,
    maxes: readonly number[],
    count: number,
    a: unknown,
    b: unknown,
    c: unknown,
    d: unknown,
  ): boolean {
    if (!readColor(this.rgba, mode, maxes, count, a, b, c, d)) return false;
    const given = this.#given;
    given[0] = a as number;
    if (count > 1) given[1] = b as number;
    if (count > 2) given[2] = c as number;
    if (count > 3) given[3] = d as number;
    this.#count = count;
    this.#mode = mode;
    this.#maxes = maxes;
    this.#made = undefined;
    return true;
  }
}

/** A colour's `_array`. It may be written to `spare`, and is not to be kept. */
export function rgbaOf(color: Color, spare: RGBA): RGBA {
  const swatch = swatches.get(color);
  if (swatch) return swatch.rgba;
  const { space, coords, alpha } = color._color;
  const isRGB = space.id === 'srgb';
  const hue = coords[0] / 360;
  if (!isRGB && !((space.id === 'hsb' || space.id === 'hsl') && hue >= 0 && hue <= 1)) return color._array;
  spare[0] = isRGB ? +coords[0] : hue;
  spare[1] = coords[1] / (isRGB ? 1 : 100);
  spare[2] = coords[2] / (isRGB ? 1 : 100);
  spare[3] = +alpha;
  if (!isRGB) toRGB(spare, space.id === 'hsl');
  return spare;
}
