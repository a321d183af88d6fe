// `traceLines()`: drawings for a pen plotter.
export { install, type TraceOptions } from './trace-lines.js';
export type { Path, PathPoint } from './tracing/graph.js';
export type { Layer, SVGOptions } from './tracing/svg.js';
export type { Drawing } from './tracing/trace.js';
