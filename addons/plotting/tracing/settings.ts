import { check } from './check.js';
import { rulingsFor, type Ruling } from './hatch.js';
import type { OutlineRules } from './outline.js';
import type { HatchOptions, PenChoice, TraceOptions } from './scene.js';

/** The options, checked and with their defaults. */
export interface Settings extends OutlineRules {
  intersections: boolean;
  strokes: boolean;
  rulings?: Ruling[];
  hatchPen?: PenChoice;
  pen?: PenChoice;
  minLength: number;
}

export function settingsFrom(options: TraceOptions): Settings {
  const {
    silhouettes = true,
    creases = true,
    borders = true,
    intersections = true,
    strokes = true,
    hatch,
    pen,
    minLength = 4,
    ...unknown
  } = options;
  const { spacing = 6, angle = 50, pen: hatchPen = pen, ...unknownInHatch } = { ...(hatch as HatchOptions) };
  const [stray] = Object.keys({ ...unknown, ...unknownInHatch });
  if (stray) throw new TypeError(`p5.cull: traceLines() has no option called ${stray}.`);

  const bend = creases === true ? 40 : creases === false ? 180 : creases;
  check('creases', creases, bend >= 0 && bend <= 180, 'from 0 to 180');
  check('minLength', minLength, minLength >= 0, '0 or more');
  check('hatch.spacing', spacing, spacing >= 0.5, '0.5 or more');
  check('hatch.angle', angle, Number.isFinite(angle), 'a number');
  return {
    silhouettes,
    borders,
    // A bend of exactly this angle is no crease, whichever way it was rounded.
    smooth: Math.cos((bend * Math.PI) / 180) - 1e-6,
    intersections,
    strokes,
    rulings: hatch ? rulingsFor(spacing, angle) : undefined,
    hatchPen,
    pen,
    minLength,
  };
}
