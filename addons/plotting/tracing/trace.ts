import { addCrossings } from './crossings.js';
import type { Path } from './graph.js';
import { faceTree, visiblePieces, type Piece } from './hide.js';
import { joinPieces } from './join.js';
import { orderPaths } from './order.js';
import { removeOverlaps } from './overlaps.js';
import { project } from './project.js';
import type { Draw, TraceOptions } from './scene.js';
import { settingsFrom } from './settings.js';
import { DOT, HATCH, OUTLINE, STROKE, type Sheet } from './sheet.js';
import { toSVG, type Layer, type SVGOptions } from './svg.js';
import { tidy } from './tidy.js';

export interface Drawing {
  /** Every path, in the order of plotting. */
  paths: Path[];
  /** The same paths, pen by pen. */
  layers: Layer[];
  toSVG(options?: SVGOptions): string;
}

/** The lines of these draws that can be seen on a canvas of this size, ready for a pen plotter. */
export function traceDraws(
  draws: readonly Draw[],
  width: number,
  height: number,
  options: TraceOptions = {},
): Drawing {
  const settings = settingsFrom(options);
  const { minLength } = settings;
  const sheet: Sheet = { width, height, faces: [], lines: [], depthPerPixel: 0 };
  project(draws, sheet, settings);
  const search = faceTree(sheet);
  addCrossings(sheet, search);
  const pieces = removeOverlaps(visiblePieces(sheet, search));

  const ofKind = (group: Piece[], ...kinds: number[]): Piece[] =>
    group.filter(({ kind }) => kinds.includes(kind));
  const pens = new Map<number, Piece[]>();
  for (const piece of [...tidy(ofKind(pieces, OUTLINE, STROKE), minLength), ...ofKind(pieces, HATCH, DOT)]) {
    if (!pens.get(piece.pen)?.push(piece)) pens.set(piece.pen, [piece]);
  }
  const layers = [...pens]
    .sort(([a], [b]) => lightness(b) - lightness(a))
    .map(([pen, group]) => ({
      color: `#${pen.toString(16).padStart(6, '0')}`,
      // Hatching is joined apart from the lines, so that neither turns a corner into the other.
      paths: orderPaths([
        ...ofKind(group, DOT).map(({ x0, y0, x1, y1 }): Path => [
          [x0, y0],
          [x1, y1],
        ]),
        ...joinPieces(ofKind(group, OUTLINE, STROKE)),
        ...joinPieces(ofKind(group, HATCH)).filter(
          ([[x0, y0], [x1, y1], more]) => more || Math.hypot(x1 - x0, y1 - y0) > minLength / 4,
        ),
      ]),
    }))
    .filter(({ paths }) => paths.length > 0);
  return drawing(layers, width, height);
}

/** Light pens go first: a light nib is spoilt by crossing dark ink. */
function lightness(pen: number): number {
  return (pen >> 16) * 2 + ((pen >> 8) & 255) * 7 + (pen & 255);
}

/** Apart from `traceDraws`, so that a drawing does not keep the sheet alive. */
function drawing(layers: Layer[], width: number, height: number): Drawing {
  return {
    paths: layers.flatMap(({ paths }) => paths),
    layers,
    toSVG: (options) => toSVG(layers, width, height, options),
  };
}
