// The parts of a running sketch, for p5 1.x and 2.x, in global and in instance mode.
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

export function canvasOf(p: p5 | undefined): HTMLCanvasElement | undefined {
  return p?.drawingContext?.canvas as HTMLCanvasElement | undefined;
}

export function glOf(p: p5 | undefined): WebGLRenderingContext | undefined {
  const context = p?.drawingContext as WebGLRenderingContext | CanvasRenderingContext2D | undefined;
  return context && 'readPixels' in context ? context : undefined;
}
