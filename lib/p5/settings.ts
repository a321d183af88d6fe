export type CullFace = 'none' | 'back' | 'front' | 'both';
export type FrontFace = 'cw' | 'ccw';
export type CullMethod = 'auto' | 'builtin' | 'manual' | 'static';

/** Never changed in place: `push()` keeps a reference. Add-ons declare further fields. */
export interface Settings {
  readonly cullFace: CullFace;
  readonly frontFace: FrontFace;
  readonly cullMethod: CullMethod;
}

export const DEFAULTS: Settings = { cullFace: 'none', frontFace: 'cw', cullMethod: 'auto' };

/** Returns `value` if it is one of `choices`, and otherwise says what they are. */
export function oneOf<const T>(caller: string, value: unknown, choices: readonly T[]): T {
  if (choices.includes(value as T)) return value as T;
  const show = (choice: unknown): string => (typeof choice === 'string' ? `'${choice}'` : String(choice));
  throw new TypeError(
    `p5.cull: ${caller}() takes one of ${choices.map(show).join(', ')}, but got ${show(value)}.`,
  );
}
