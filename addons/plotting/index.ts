// `traceLines()`: drawings for a pen plotter.
import type { Point } from '../../lib/hack/vector.js';
import type { Addon } from '../../lib/p5/addon.js';
import type { Renderer } from '../../lib/p5/internals.js';
import type { Patch, Patches } from '../../lib/p5/patches/patch.js';
import { strokes } from '../strokes/index.js';
import { traceLines } from './trace-lines.js';

export type { TraceOptions } from './trace-lines.js';
export type { Path, PathPoint } from './tracing/graph.js';
export type { Layer, SVGOptions } from './tracing/svg.js';
export type { Drawing } from './tracing/trace.js';

const patches: Patch[] = [
  {
    // 2.x strokes a point as a segment of no length, but 1.x has a way of its own.
    version: 1,
    owner: 'RendererGL',
    methods: {
      _drawPoints: (original) =>
        function (points, buffers) {
          const recorder = this.cullSurface?.recorder;
          if (!recorder) return original.call(this, points, buffers);
          recorder.lines({
            lines: { positions: new Float32Array(points.flatMap(({ x, y, z }) => [x, y, z, x, y, z])) },
          });
        },
    } satisfies Patches<Renderer & { _drawPoints(points: Point[], buffers: unknown): void }>,
  },
  { owner: 'RendererGL', uses: ['_update'] },
];

export const plotting: Addon = { name: 'plotting', needs: [strokes], methods: { traceLines }, patches };
