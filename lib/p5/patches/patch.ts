// The one way in which anything here changes p5: a table that says, for each method, what goes around it.
import type { P5Class, Renderer } from '../internals.js';

/** For some of an object's methods: given the original, returns what replaces it. */
export type Patches<Owner> = {
  [Name in keyof Owner]?: NonNullable<Owner[Name]> extends (...args: infer Args) => infer Result
    ? (original: (this: Owner, ...args: Args) => Result) => (this: Owner, ...args: Args) => Result
    : never;
};

/** One row of a table. Write `methods` as `{…} satisfies Patches<Owner>` to have it checked. */
export interface Patch {
  /** One of p5's classes, by name. What p5 does not export is found from each new renderer instead. */
  readonly owner: 'p5' | keyof P5Class | ((renderer: never) => object | undefined);
  readonly methods?: Record<string, (original: never) => unknown>;
  /** What we only call or read there. */
  readonly uses?: readonly string[];
  /** The major version of p5 that the row is for, if not both. */
  readonly version?: 1 | 2;
  /** Some releases lack these methods, and nothing is lost there. */
  readonly optional?: boolean;
}

/** Replaces those of the methods that `owner` has. */
export function patch<Owner extends object>(owner: Owner, patches: Patches<Owner>): void {
  const methods = owner as Record<string, unknown>;
  for (const [name, around] of Object.entries(patches as Record<string, (original: unknown) => unknown>)) {
    if (!methods[name]) continue;
    // p5 1.x keeps quiet about wrong arguments if the stack shows a caller with the name of one of its own methods.
    methods[name] = Object.defineProperty(around(methods[name]), 'name', { value: 'patched' });
  }
}

/** The same replacement for several methods. */
export function each<Name extends string, Around>(
  names: readonly Name[],
  around: Around,
): Record<Name, Around> {
  return Object.fromEntries(names.map((name) => [name, around])) as Record<Name, Around>;
}

/**
 * Applies the rows for p5's classes or, given a renderer, the rows for its parts. Half a table would give wrong
 * pictures, so if p5 lacks anything that a row needs, nothing is changed and the missing name is returned.
 */
export function applyTable(
  table: readonly Patch[],
  p5: P5Class,
  version: number,
  renderer?: Renderer,
): string | undefined {
  const rows = table
    .filter((row) => (row.version ?? version) === version && (typeof row.owner === 'function') === !!renderer)
    .map((row) => ({ ...row, target: targetOf(row, p5, renderer) }));
  for (const { target, methods = {}, uses = [], optional } of rows) {
    const missing = missingFrom(target, [...Object.keys(methods), ...uses]);
    if (missing && !optional) return missing;
  }
  for (const { target, methods } of rows) if (target && methods) patch(target, methods);
  return undefined;
}

export function missingFrom(owner: object | undefined, names: readonly string[]): string | undefined {
  return names.find((name) => !(owner && name in owner));
}

function targetOf({ owner }: Patch, p5: P5Class, renderer?: Renderer): object | undefined {
  if (typeof owner === 'function') return owner(renderer as never);
  return (owner === 'p5' ? p5 : (p5[owner] as { prototype: object } | undefined))?.prototype;
}
