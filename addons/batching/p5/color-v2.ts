// The colours of p5 2.x, which are slow to make and slow to read.
import { memo } from '../../../lib/mesh/memo.js';
import { createRGBA, readChannels, readColor, toRGB, type RGBA } from '../colors.js';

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

interface ColorMode {
  readonly colorMode: string;
  readonly colorMaxes: Record<string, number[]>;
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

const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, '0'));

/** While a copy of p5 runs a p5.strands callback, its `color()` makes a piece of a shader. */
const strandsOf = memo((_Color: object) => ({ depth: 0 }));

export const watchingStrands = (Color: object) => (original: (...args: unknown[]) => unknown) =>
  function (this: unknown, ...args: unknown[]): unknown {
    strandsOf(Color).depth++;
    try {
      return original.apply(this, args);
    } finally {
      strandsOf(Color).depth--;
    }
  };

/** `color()` and `lerpColor()` for the usual cases: the p5.Color that p5 would end up with, made directly. */
export class ColorMaker {
  readonly #channels = createRGBA();
  /** The colour library's object for each mode. There are none if this release of p5 lays out its colours otherwise. */
  readonly #spaces = new Map<string, Color['_color']['space']>();

  readonly #strands: { depth: number };

  constructor(readonly Color: ColorClass) {
    this.#strands = strandsOf(Color);
    for (const mode of ['rgb', 'hsb', 'hsl']) {
      const sample = new Color([0, 0, 0], mode);
      if (sample._color === Reflect.get(sample, '_cachedColor')) this.#spaces.set(mode, sample._color.space);
    }
  }

  make(
    { colorMode: mode, colorMaxes }: ColorMode,
    count: number,
    a: unknown,
    b: unknown,
    c: unknown,
    d: unknown,
  ): Color | undefined {
    const channels = this.#channels;
    if (this.#strands.depth > 0) return undefined;
    if (!this.#spaces.has(mode) || !readChannels(channels, mode, colorMaxes[mode], count, a, b, c, d))
      return undefined;
    const [x, y, z, alpha] = channels;
    if (mode !== 'rgb') return this.#create(mode, [x * 360, y * 100, z * 100], alpha, undefined);
    const hex = `#${HEX[(x * 255) | 0]}${HEX[(y * 255) | 0]}${HEX[(z * 255) | 0]}${alpha < 1 ? HEX[(alpha * 255) | 0] : ''}`;
    return this.#create(mode, [x, y, z], alpha, hex);
  }

  lerp({ colorMode }: ColorMode, from: unknown, to: unknown, amount: unknown): Color | undefined {
    if (
      this.#strands.depth > 0 ||
      colorMode !== 'rgb' ||
      typeof amount !== 'number' ||
      !this.#isRGB(from) ||
      !this.#isRGB(to)
    )
      return undefined;
    const [start, end] = [from._color, to._color];
    const coords = start.coords.map((value, k) => value + (end.coords[k] - value) * amount);
    return this.#create('rgb', coords, start.alpha + (end.alpha - start.alpha) * amount, undefined);
  }

  #isRGB(color: unknown): color is Color {
    if (!(color instanceof this.Color) || color._color.space !== this.#spaces.get('rgb')) return false;
    return color._color.coords.every((value) => typeof value === 'number' && value >= 0 && value <= 1);
  }

  #create(mode: string, coords: number[], alpha: number, text: string | undefined): Color {
    const color = Object.create(this.Color.prototype) as Record<string, unknown>;
    color.isColor = true;
    color._cachedMode = mode;
    color._defaultStringValue = text;
    color._cachedColor = { space: this.#spaces.get(mode), coords, alpha };
    return color as unknown as Color;
  }
}
