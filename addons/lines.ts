// p5.cull/lines: drawings for a pen plotter.
export {
  type Path,
  type PathPoint,
  type Layer,
  type SVGOptions,
  type Drawing,
  install,
  type TraceOptions,
} from './plotting/index.js';
