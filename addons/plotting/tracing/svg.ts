import { check, positive } from './check.js';
import type { Path } from './graph.js';

/** The paths of one pen. */
export interface Layer {
  /** As `'#rrggbb'`. */
  color: string;
  paths: Path[];
}

const PAPERS = {
  A5: [148, 210],
  A4: [210, 297],
  A3: [297, 420],
  A2: [420, 594],
  letter: [215.9, 279.4],
};

/** Lengths are in millimetres. */
export interface SVGOptions {
  /** A name, which is turned to suit the canvas, or a width and a height. Default `'A4'`. */
  paper?: keyof typeof PAPERS | readonly [number, number];
  /** Left blank on every side. Default 15. */
  margin?: number;
  /** Default 0.3. */
  penWidth?: number;
}

/** The canvas, centred and as large as fits within the margins, with an Inkscape layer for each pen. */
export function toSVG(layers: Layer[], width: number, height: number, options: SVGOptions = {}): string {
  const { paper = 'A4', margin = 15, penWidth = 0.3 } = options;
  const named = PAPERS[paper as keyof typeof PAPERS];
  const [paperWidth, paperHeight] = named
    ? width > height
      ? [named[1], named[0]]
      : named
    : (paper as readonly number[]);
  check(
    'paper',
    paper,
    positive(paperWidth) && positive(paperHeight),
    `${Object.keys(PAPERS).join(', ')} or [width, height]`,
  );
  const scale = Math.min((paperWidth - 2 * margin) / width, (paperHeight - 2 * margin) / height);
  check('margin', margin, margin >= 0 && scale > 0, '0 or more, and fit the paper');
  check('penWidth', penWidth, positive(penWidth), 'above 0');

  const mm = (pixels: number, canvas: number, sheet: number): number =>
    +(sheet / 2 + (pixels - canvas / 2) * scale).toFixed(3);
  const element = (path: Path): string =>
    `<path d="M${path.map(([x, y]) => `${mm(x, width, paperWidth)} ${mm(y, height, paperHeight)}`).join('L')}"/>\n`;
  // Plotter software picks a layer by the number that its name starts with.
  const group = ({ color, paths }: Layer, i: number): string =>
    `<g inkscape:groupmode="layer" inkscape:label="${i + 1} ${color}" stroke="${color}" ` +
    `fill="none" stroke-width="${penWidth}" stroke-linecap="round" stroke-linejoin="round">\n` +
    `${paths.map(element).join('')}</g>\n`;
  return (
    '<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" ' +
    `width="${paperWidth}mm" height="${paperHeight}mm" viewBox="0 0 ${paperWidth} ${paperHeight}">\n` +
    `${layers.map(group).join('')}</svg>\n`
  );
}
