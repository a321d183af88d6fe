// LDraw's colours (ldraw.org/article/299). Here a colour is one number: a code; its complement ~code for that
// code's edge colour; or, once resolved, RESOLVED + 0xAARRGGBB.
import { RESOLVED, resolved } from './color-definition.js';
import type { Place } from './place.js';
import { STANDARD_COLORS, USUAL_EDGE } from './standard-colors.js';

const MAIN = 16;
const EDGE = 24;

/** Stands for colour 16 where no reference gives it one, until a sketch's fill does. Elsewhere it is a plain grey. */
export const FILL_KEY = [0xab, 0xab, 0xab];
export const FILL_RGBA = 0xffababab | 0;

/** Follows a colour from a line up through the references above it, as far as `place` has parents. */
export function inherit(color: number, place: Place, line: number): number {
  let isEdge = color < 0 || color === EDGE;
  let code = color < 0 ? ~color : color;
  while (code < RESOLVED) {
    const inherits = code === MAIN || code === EDGE;
    const definition = inherits
      ? undefined
      : place.file.colors.get(code)?.findLast((each) => each.line < line);
    if (definition) {
      code = isEdge ? definition.edge : definition.fill;
      isEdge = false;
    } else if (place.parent) {
      if (inherits) code = place.reference!.color;
      line = place.reference!.line;
      place = place.parent;
    } else break;
  }
  return isEdge ? ~code : code;
}

/** A colour with nothing left to inherit, as R, G, B and A in the bytes of a little-endian word. */
export function toRgba(color: number): number {
  if (color === MAIN) return FILL_RGBA;
  const argb = color >= RESOLVED ? color : builtInColor(color);
  const rgba = (argb & 0xff00ff00) | ((argb >> 16) & 0xff) | ((argb & 0xff) << 16);
  // A colour that happens to be the key is made one step less red.
  return (rgba ^ FILL_RGBA) << 8 === 0 ? rgba - 1 : rgba;
}

/** For a code, or the complement of one, that no `!COLOUR` line defines. */
function builtInColor(code: number): number {
  if (code < 0) return resolved(STANDARD_COLORS.get(~code)?.edge ?? USUAL_EDGE);
  const standard = STANDARD_COLORS.get(code);
  if (standard) return resolved(standard.value, standard.alpha);
  // Direct colours: 0x2RRGGBB, and in older programs 0x3RRGGBB for glass.
  if (code >> 25 === 1) return resolved(code, code >> 24 === 2 ? 255 : 128);
  // A blend of two of the first sixteen. The mask keeps each channel's lowest bit from spilling when halved.
  const half = (index: number): number => (STANDARD_COLORS.get(index & 15)!.value & 0xfefefe) / 2;
  return resolved(code >> 8 === 1 ? half(code >> 4) + half(code) : 0xaaaaaa);
}
