/** The part of a p5.Color that we read: RGBA from 0 to 1, in 2.x and in 1.x. */
export interface ColorObject {
  _getRGBA?(): number[];
  _array?: number[];
}

/** What `fill()` takes as one argument: a grey, a CSS colour, a p5.Color, or an array of one to four numbers. */
export type Color = number | string | ArrayLike<number> | object;

/** RGBA from 0 to 1. */
export function channelsOf(color: ColorObject): number[] {
  return color._getRGBA?.() ?? color._array ?? [];
}

/** Returns a function that turns a colour into RGB or RGBA from 0 to 255. Anything else comes out too short. */
export function colorReader(): (color: Color) => ArrayLike<number> {
  const parsed = new Map<string, ArrayLike<number>>();
  return (color) => {
    if (typeof color === 'number') return [color, color, color];
    if (typeof color === 'string') return parsed.get(color) ?? parsed.set(color, parseCSS(color)).get(color)!;
    const list = (color ?? []) as ArrayLike<number>;
    if (list.length === undefined) return channelsOf(color as ColorObject).map((channel) => channel * 255);
    return list.length > 2 ? list : [list[0], list[0], list[0], list[1]];
  };
}

/** The browser knows CSS, and writes a colour back as `#rrggbb` or `rgba(…)`. Node has no such parser. */
function parseCSS(text: string): number[] {
  const context = globalThis.OffscreenCanvas && new OffscreenCanvas(1, 1).getContext('2d');
  if (!context) return [];
  // What is no colour leaves the style as it was.
  context.fillStyle = context.createLinearGradient(0, 0, 1, 1);
  context.fillStyle = text;
  const style: unknown = context.fillStyle;
  if (typeof style !== 'string') return [];
  if (style[0] === '#') return [1, 3, 5].map((at) => parseInt(style.slice(at, at + 2), 16));
  const numbers = /^rgba\((.*)\)$/.exec(style)?.[1].split(',') ?? [];
  return numbers.map((number, channel) => Number(number) * (channel === 3 ? 255 : 1));
}
