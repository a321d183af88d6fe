import type {} from 'p5';
import { penOf, type PenChoice, type TraceOptions as Options } from './tracing/scene.js';
import { traceDraws, type Drawing } from './tracing/trace.js';
import type { Point } from '../../lib/hack/vector.js';
import { install as installCore } from '../../lib/p5/install.js';
import { wrap, type P5Class, type Sketch } from '../../lib/p5/internals.js';
import { record } from './record.js';
import { addMethods } from '../../lib/p5/register.js';

/** What `color()` takes as one argument: a p5.Color, a CSS colour, a grey or an array. */
type Color = object | string | number;
export type TraceOptions = Options<Color>;

/** Adds `traceLines` to p5 1.11 or 2.x, with the rest of p5.cull, which it needs. Twice is harmless. */
export function install(p5: unknown): void {
  installCore(p5);
  if (!addMethods(p5 as P5Class, { traceLines })) return;
  // 2.x strokes a point as a segment of no length, but 1.x has a way of its own.
  wrap(
    (p5 as P5Class).RendererGL.prototype,
    '_drawPoints',
    (original) =>
      function (points: Point[], buffers) {
        const recorder = this.cullSurface?.recorder;
        if (!recorder) return original.call(this, points, buffers);
        recorder.lines({
          lines: { positions: new Float32Array(points.flatMap(({ x, y, z }) => [x, y, z, x, y, z])) },
        });
      },
  );
}

/** Runs `draw` without painting, and returns the lines of it that can be seen. */
function traceLines(this: Sketch, draw: () => void, options: TraceOptions = {}): Drawing {
  if (typeof draw !== 'function') throw new TypeError('p5.cull: traceLines() takes a function.');
  const withPen = <T extends { pen?: Color }>({ pen, ...rest }: T): Omit<T, 'pen'> & { pen?: PenChoice } => {
    if (pen === undefined || pen === 'fill') return { ...rest, pen };
    const color = this.color(pen);
    return { ...rest, pen: penOf(color._getRGBA?.() ?? color._array, 0, 255) };
  };
  const { hatch } = options;
  const checked = { ...withPen(options), hatch: hatch && (hatch === true || withPen(hatch)) };
  const { draws, width, height } = record(this, 'traceLines', draw);
  return traceDraws(draws, width, height, checked);
}

type Tracer = OmitThisParameter<typeof traceLines>;

declare module 'p5' {
  export default interface p5 {
    traceLines: Tracer;
  }
  // oxlint-disable-next-line no-unused-vars -- merges with the interface of @types/p5
  interface p5InstanceExtensions {
    traceLines: Tracer;
  }
}

declare global {
  var traceLines: Tracer;
}
