// LDraw's colours (ldraw.org/article/299). Here a colour is one number: a code; its complement ~code for that
// code's edge colour; or, once resolved, RESOLVED + 0xAARRGGBB.
import type { Place } from './place.js';

const MAIN = 16;
const EDGE = 24;
const RESOLVED = 2 ** 32;

export interface ColorDefinition {
  readonly line: number;
  readonly fill: number;
  /** Resolved, or another code. */
  readonly edge: number;
}

/** The sixteen original colours, for models read without LDConfig.ldr. Codes 32 to 47 are these as glass. */
const BASIC = [
  0x222233, 0x2255aa, 0x008833, 0x009999, 0xbb0000, 0xdd3399, 0x553322, 0x999999, 0x555555, 0x99ccdd,
  0x55aa44, 0x00aaaa, 0xff6666, 0xffaabb, 0xffcc00, 0xffffff,
];

const DEFINITION =
  /^!colour\s+\S+\s+code\s+(\d+)\s+value\s+(?:#|0x)(\w{6})\s+edge\s+(?:(?:#|0x)(\w{6})|(\d+))(?:\s+alpha\s+(\d+))?/i;

const resolved = (rgb: number, alpha = 255): number =>
  RESOLVED + Math.min(alpha, 255) * 2 ** 24 + (rgb & 0xffffff);

/** Adds the definition in this text, if it is one. */
export function parseColor(text: string, line: number, colors: Map<number, ColorDefinition[]>): void {
  const [, code, fill, edge, edgeCode, alpha = 255] = DEFINITION.exec(text) ?? [];
  if (!code) return;
  if (!colors.has(+code)) colors.set(+code, []);
  colors.get(+code)!.push({
    line,
    fill: resolved(parseInt(fill, 16), +alpha),
    edge: edge ? resolved(parseInt(edge, 16)) : +edgeCode,
  });
}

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
  const argb = color >= RESOLVED ? color : undefinedColor(color);
  return (argb & 0xff00ff00) | ((argb >> 16) & 0xff) | ((argb & 0xff) << 16);
}

function undefinedColor(code: number): number {
  const basic = (index: number): number => BASIC[index & 15];
  // Direct colours: 0x2RRGGBB, and in older programs 0x3RRGGBB for glass.
  if (code >> 25 === 1) return resolved(code, code >> 24 === 2 ? 255 : 128);
  if (code >> 4 === 0) return resolved(basic(code));
  if (code >> 4 === 2) return resolved(basic(code), 128);
  // A blend of two original colours. The mask keeps each channel's lowest bit from spilling when halved.
  if (code >> 8 === 1) return resolved(((basic(code >> 4) & 0xfefefe) + (basic(code) & 0xfefefe)) / 2);
  return resolved(code < 0 ? 0x333333 : 0xaaaaaa);
}
