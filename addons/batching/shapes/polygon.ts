// Fills a path as p5 does: directly if it is monotone, and otherwise by p5's own tessellator.
import { Figure, FILL, NORMAL, POINT_SIZE, STROKE, UV, type Indices } from './figure.js';
import { Monotone } from './monotone.js';

/** p5's way into libtess. It takes contours and returns triangles, both as lists of the numbers of vertices. */
export interface Tessellator {
  _triangulate(contours: number[][]): number[];
}

/** Where each of the numbers of such a vertex is in a figure's point. */
const FIELDS = [0, 1, 2, UV, UV + 1, FILL, FILL + 1, FILL + 2, FILL + 3, NORMAL, NORMAL + 1, NORMAL + 2];

/** p5 2.x gives a point the x or y of the one before if they are closer than this. */
const SNAP = 1e-6;

/** Numbers that may be remembered: 8 MB. */
const MOST_REMEMBERED = 1_000_000;

interface Remembered {
  readonly outline: Float64Array;
  readonly triangles: number[];
}

export class Polygons {
  readonly #monotone = new Monotone();
  readonly #snapped = new Figure();
  readonly #tessellated = new Figure();
  /** A star or a letter tends to be drawn many times from the same numbers. */
  readonly #remembered = new Map<number, Remembered>();
  #rememberedNumbers = 0;

  constructor(
    readonly tessellator: Tessellator,
    readonly snaps: boolean,
  ) {}

  /** The fill of a figure whose contours end before these points: the figure with faces added, or another. */
  fill(outline: Figure, contourEnds: Indices): Figure {
    const { points, count } = outline;
    let isFlat = true;
    let area = 0;
    for (let contour = 0, first = 0; contour < contourEnds.length; first = contourEnds.values[contour++]) {
      const end = contourEnds.values[contour] * POINT_SIZE;
      for (let at = first * POINT_SIZE, before = end - POINT_SIZE; at < end; before = at, at += POINT_SIZE) {
        isFlat &&= points[at + 2] === points[2];
        area += points[before] * points[at + 1] - points[at] * points[before + 1];
      }
    }
    let figure = this.snaps ? this.#snap(outline, contourEnds) : outline;
    if (contourEnds.length > 1 || !this.#monotone.triangulate(figure, isFlat)) {
      let isPlain = contourEnds.length === 1;
      for (let point = 1; isPlain && point < count; point++) isPlain = figure.agree(0, point, UV, STROKE);
      const triangles = isPlain ? this.#recall(figure, contourEnds) : this.#tessellate(figure, contourEnds);
      (figure = this.#tessellated).clear();
      for (let from = 0; from < triangles.length; from += FIELDS.length) {
        const to = figure.count * POINT_SIZE;
        figure.faces.add(figure.count);
        figure.addCopy(outline, 0);
        for (let k = 0; k < (isPlain ? 3 : FIELDS.length); k++)
          figure.points[to + FIELDS[k]] = triangles[from + k];
      }
    }
    figure.isReversed = isFlat && area < 0;
    return figure;
  }

  /** The stroke keeps the points as they were given, so any that have to move do so in a copy. */
  #snap(outline: Figure, contourEnds: Indices): Figure {
    let figure = outline;
    for (let contour = 0, first = 0; contour < contourEnds.length; first = contourEnds.values[contour++]) {
      for (
        let at = (first + 1) * POINT_SIZE;
        at < contourEnds.values[contour] * POINT_SIZE;
        at += POINT_SIZE
      ) {
        for (let k = at; k < at + 2; k++) {
          const gap = Math.abs(figure.points[k] - figure.points[k - POINT_SIZE]);
          if (gap === 0 || gap >= SNAP) continue;
          if (figure === outline) {
            (figure = this.#snapped).clear();
            for (let point = 0; point < outline.count; point++) figure.addCopy(outline, point);
          }
          figure.points[k] = figure.points[k - POINT_SIZE];
        }
      }
    }
    return figure;
  }

  #tessellate({ points }: Figure, contourEnds: Indices): number[] {
    const contours: number[][] = [];
    for (let point = 0; contours.length < contourEnds.length;) {
      const numbers: number[] = [];
      for (; point < contourEnds.values[contours.length]; point++)
        for (const field of FIELDS) numbers.push(points[point * POINT_SIZE + field]);
      contours.push(numbers);
    }
    return this.tessellator._triangulate(contours);
  }

  /** The triangles of an outline with these positions. Nothing else in them is to be trusted. */
  #recall(figure: Figure, contourEnds: Indices): number[] {
    const { points, count } = figure;
    let hash = count;
    for (let at = 0; at < count * POINT_SIZE; at += POINT_SIZE)
      hash =
        (Math.imul(hash, 31) + ((points[at] * 1021 + points[at + 1] * 4093 + points[at + 2] * 509) | 0)) %
        0x3fff_ffdd;
    const known = this.#remembered.get(hash);
    let isSame = known?.outline.length === count * POINT_SIZE;
    for (let at = 0; known && isSame && at < count * POINT_SIZE; at += POINT_SIZE)
      for (let k = at; k < at + 3; k++) isSame &&= known.outline[k] === points[k];
    if (known && isSame) return known.triangles;

    const triangles = this.#tessellate(figure, contourEnds);
    if (this.#rememberedNumbers > MOST_REMEMBERED) {
      this.#remembered.clear();
      this.#rememberedNumbers = 0;
    }
    this.#remembered.set(hash, { outline: points.slice(0, count * POINT_SIZE), triangles });
    this.#rememberedNumbers += count * POINT_SIZE + triangles.length;
    return triangles;
  }
}
