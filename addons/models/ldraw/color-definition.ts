// The `!COLOUR` statement (ldraw.org/article/299).

/** A colour that is known is this plus 0xAARRGGBB, which tells it from a code. */
export const RESOLVED = 2 ** 32;

export interface ColorDefinition {
  readonly line: number;
  readonly fill: number;
  /** Resolved, or another code. */
  readonly edge: number;
}

const DEFINITION =
  /^!colour\s+\S+\s+code\s+(\d+)\s+value\s+(?:#|0x)(\w{6})\s+edge\s+(?:(?:#|0x)(\w{6})|(\d+))(?:\s+alpha\s+(\d+))?/i;

export const resolved = (rgb: number, alpha = 255): number =>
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
