// Colours from numbers as p5 reads them, without making a p5.Color.

export type RGBA = number[];

/** Written with a fraction so that the engine stores it as doubles from the start. */
export const createRGBA = (): RGBA => [0.5, 0.5, 0.5, 0.5];

const clamp = (value: number): number => (value < 0 ? 0 : value > 1 ? 1 : value);

/**
 * Reads `count` arguments of `fill()` as the mode's own channels, from 0 to 1. Returns false, with `out` untouched, if
 * they are anything but one to four finite numbers in RGB, HSB or HSL.
 */
export function readChannels(
  out: RGBA,
  mode: string,
  maxes: readonly number[],
  count: number,
  a: unknown,
  b: unknown,
  c: unknown,
  d: unknown,
): boolean {
  const isGray = count < 3;
  const first = a;
  const second = isGray ? a : b;
  const third = isGray ? a : c;
  const alpha = count === 2 ? b : count === 4 ? d : maxes[3];
  if (typeof first !== 'number' || typeof second !== 'number' || typeof third !== 'number') return false;
  if (typeof alpha !== 'number' || count > 4 || (mode !== 'rgb' && mode !== 'hsb' && mode !== 'hsl'))
    return false;
  const x = first / maxes[isGray ? 2 : 0];
  const y = second / maxes[isGray ? 2 : 1];
  const z = third / maxes[2];
  const w = alpha / maxes[3];
  if (!Number.isFinite(x + y + z + w)) return false;
  out[0] = clamp(x);
  out[1] = clamp(y);
  out[2] = clamp(z);
  out[3] = clamp(w);
  if (isGray && mode !== 'rgb') out[0] = out[1] = 0;
  return true;
}

/** As `readChannels`, but as red, green and blue. */
export function readColor(
  out: RGBA,
  mode: string,
  maxes: readonly number[],
  count: number,
  a: unknown,
  b: unknown,
  c: unknown,
  d: unknown,
): boolean {
  if (!readChannels(out, mode, maxes, count, a, b, c, d)) return false;
  if (mode !== 'rgb') toRGB(out, mode === 'hsl');
  return true;
}

/** From hue, saturation and brightness or lightness, each from 0 to 1, in place. */
export function toRGB(color: RGBA, isHSL: boolean): void {
  const sextant = color[0] * 6;
  const level = color[2];
  const chroma = color[1] * (isHSL ? 2 * Math.min(level, 1 - level) : level);
  const brightest = isHSL ? level + chroma / 2 : level;
  // Red, green and blue are at their brightest at 0, 2 and 4 sextants, and fade between 1 and 2 sextants from there.
  for (let k = 0; k < 3; k++) {
    const away = Math.abs(sextant - 2 * k);
    color[k] = brightest - chroma * clamp(Math.min(away, 6 - away) - 1);
  }
}
