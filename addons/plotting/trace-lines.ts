import { penOf, type PenChoice, type TraceOptions as Options } from './tracing/scene.js';
import { traceDraws, type Drawing } from './tracing/trace.js';
import { channelsOf } from '../../lib/mesh/color.js';
import type { Sketch } from '../../lib/p5/internals.js';
import type { CullMethods } from '../../lib/p5/types.js';
import { record } from './record.js';

/** What `color()` takes as one argument: a p5.Color, a CSS colour, a grey or an array. */
type Color = object | string | number;
export type TraceOptions = Options<Color>;

/** Runs `draw` without painting, and returns the lines of it that can be seen. */
export function traceLines(this: Sketch, draw: () => void, options: TraceOptions = {}): Drawing {
  if (typeof draw !== 'function') throw new TypeError('p5.cull: traceLines() takes a function.');
  const withPen = <T extends { pen?: Color }>({ pen, ...rest }: T): Omit<T, 'pen'> & { pen?: PenChoice } => {
    if (pen === undefined || pen === 'fill') return { ...rest, pen };
    return { ...rest, pen: penOf(channelsOf(this.color(pen)), 0, 255) };
  };
  const { hatch } = options;
  const checked = { ...withPen(options), hatch: hatch && (hatch === true || withPen(hatch)) };
  const { draws, width, height } = record(this, 'traceLines', draw);
  return traceDraws(draws, width, height, checked);
}

declare module '../../lib/p5/types.js' {
  interface CullMethods {
    traceLines: OmitThisParameter<typeof traceLines>;
  }
}

declare global {
  var traceLines: CullMethods['traceLines'];
}
