// Ways into a sketch that work on both p5 lines, in global and in instance mode.
import type p5 from 'p5';

/** Where a sketch's `setup` and `draw` live: the p5 instance, or the window in global mode. */
export type Host = { setup?: () => unknown; draw?: () => unknown };

export function hostOf(p: p5): Host {
  return (p.constructor as { instance?: p5 }).instance === p ? (window as Host) : (p as Host);
}

/** Sets one of p5's variables. p5 1 keeps a copy on the window, where p5 2 has only a getter. */
export function setVariable(p: p5, name: string, value: number): void {
  for (const owner of [p, hostOf(p)]) Reflect.set(owner, name, value);
}

export function beforeEachSetup(P5: typeof p5, listener: (p: p5) => void): void {
  const line1 = P5 as unknown as {
    instance: p5;
    prototype: { registerMethod(name: string, hook: unknown): void };
  };
  function presetup(this: p5): void {
    // In global mode, p5 1 calls its hooks on the window.
    listener(this instanceof P5 ? this : line1.instance);
  }
  if (!P5.registerAddon) return line1.prototype.registerMethod('beforeSetup', presetup);
  P5.registerAddon((_p5: unknown, _prototype: unknown, hooks: object) => Object.assign(hooks, { presetup }));
}

/** Replaces a method with one that gets the old call, ready to make, and the arguments. */
export function intercept<Self = p5>(
  owner: object,
  name: string,
  replacement: (self: Self, call: () => unknown, args: unknown[]) => unknown,
): void {
  const methods = owner as Record<string, (this: Self, ...args: unknown[]) => unknown>;
  const original = methods[name];
  methods[name] = function (...args) {
    return replacement(this, () => original.apply(this, args), args);
  };
}

export function canvasOf(p: p5 | undefined): HTMLCanvasElement | undefined {
  return p?.drawingContext?.canvas as HTMLCanvasElement | undefined;
}

export function glOf(p: p5 | undefined): WebGLRenderingContext | undefined {
  const context = p?.drawingContext as WebGLRenderingContext | CanvasRenderingContext2D | undefined;
  return context && 'readPixels' in context ? context : undefined;
}
