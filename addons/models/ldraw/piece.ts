// A set uses a few hundred parts thousands of times. So each is flattened, welded and shaded once, in its own
// coordinates and with its colours still open, and then only copied.
import { shade, weld } from '../../geometry/index.js';
import { gather } from '../../../lib/mesh/arrays.js';
import type { ReadOptions } from '../job.js';
import { boxAround, NO_SHIFT, originFor, toFloat32, type Origin, type Points } from '../origin.js';
import { inherit } from './colors.js';
import { isEmpty, type Sizes } from './measure.js';
import { KNOWN, POINTS, type Counts, type LDrawFile, type Run } from './parse.js';
import { enter, isReversed, movePoints, top, type Place } from './place.js';

/** Primitives are written to four decimals and then scaled, so corners that belong together differ a little. */
const SPACING = 1 / 32;
/** Edge lines mark the creases. This catches those whose line does not end where their faces do. */
const CREASE_ANGLE = 50;

export interface Piece {
  /** What its points are counted from. */
  readonly origin: Origin;
  /** Two opposite corners of its box, if it may have to be recentred. */
  readonly box: number[];
  /** By kind: xyz of the vertices, of the edge lines and of the conditional lines. */
  readonly points: Float32Array[];
  /** By kind, for each vertex or line, its place in `colors`. */
  readonly slots: Uint32Array[];
  readonly colors: number[];
  readonly normals: Float32Array;
  readonly indices: Uint32Array;
  readonly twoSided: Uint8Array;
  /** Stretches of faces of one colour: the first face, the end and the slot. */
  readonly stretches: number[][];
}

/** Calls `onRun` for the shapes of a file and of all below it, in order. `onFile` may return true to skip one. */
export function walk(
  place: Place,
  sizes: Sizes,
  onRun: (place: Place, run: Run) => void,
  onFile?: (place: Place) => boolean,
): void {
  if (onFile?.(place)) return;
  for (const item of place.file.items) {
    if ('counts' in item) onRun(place, item);
    else if (item.file && !isEmpty(sizes.get(item.file)!)) walk(enter(place, item), sizes, onRun, onFile);
  }
}

/** A whole file, or one run of it. */
export function buildPiece(
  file: LDrawFile,
  run: Run | undefined,
  sizes: Sizes,
  { creaseAngle = CREASE_ANGLE, recenter }: ReadOptions,
): Piece {
  const soup = new Soup((run ?? sizes.get(file)!).counts, recenter ? Float64Array : Float32Array);
  if (run) soup.add(top(file), run);
  else walk(top(file), sizes, (place, shapes) => soup.add(place, shapes));

  const box = recenter ? boxAround(soup.points) : [];
  const origin = recenter ? originFor(soup.points) : NO_SHIFT;
  const [corners, sharpLines, conditionalLines] = soup.points.map((points) => toFloat32(points, origin));
  const [cornerSlots, ...lineSlots] = soup.slots;
  const { pointOf, vertexOf } = weld(corners, 0, cornerSlots);
  const { indices, normals, origins } = shade(gather(corners, 3, vertexOf), pointOf, {
    creaseAngle,
    sharpLines,
    spacing: SPACING,
  });
  const cornerOf = gather(vertexOf, 1, origins);
  return {
    origin,
    box,
    points: [gather(corners, 3, cornerOf), sharpLines, conditionalLines],
    slots: [gather(cornerSlots, 1, cornerOf), ...lineSlots],
    colors: [...soup.slotOf.keys()],
    normals,
    indices,
    twoSided: soup.twoSided,
    stretches: soup.stretches,
  };
}

/** Shapes side by side, with nothing shared. */
class Soup {
  readonly points: Points[];
  /** For each corner of a triangle, and for each line. */
  readonly slots: Uint32Array[];
  readonly twoSided: Uint8Array;
  readonly slotOf = new Map<number, number>();
  readonly stretches: number[][] = [];
  private readonly filled = [0, 0, 0];

  constructor(counts: Counts, Type: new (length: number) => Points) {
    this.points = counts.map((count, kind) => new Type(count * POINTS[kind] * 3));
    this.slots = counts.map((count, kind) => new Uint32Array(kind ? count : count * 3));
    this.twoSided = new Uint8Array(counts[0]);
  }

  add(place: Place, run: Run): void {
    const { document, colors } = place.file;
    for (let kind = 0; kind < 3; kind++) {
      const start = run.start[kind];
      const end = start + run.counts[kind];
      if (start === end) continue;
      const width = POINTS[kind] * 3;
      const tags = document.tags[kind].items;
      let to = this.filled[kind];
      movePoints(
        place,
        document.points[kind].items,
        start * width,
        end * width,
        this.points[kind],
        to * width,
      );
      for (let at = start * 3, code = -1, slot = 0; at < end * 3; at += 3, to++) {
        // A file that defines colours may give a code another meaning from one line to the next.
        if (tags[at] !== code || colors.size > 0)
          slot = this.slot(inherit((code = tags[at]), place, tags[at + 1]));
        if (kind > 0) this.slots[kind][to] = slot;
        else this.finishFace(place, to, slot, tags[at + 2]);
      }
      this.filled[kind] = to;
    }
  }

  private finishFace(place: Place, face: number, slot: number, side: number): void {
    const { stretches } = this;
    if (face > 0 && stretches[stretches.length - 1][2] === slot) stretches[stretches.length - 1][1]++;
    else stretches.push([face, face + 1, slot]);
    const slots = this.slots[0];
    slots[face * 3] = slots[face * 3 + 1] = slots[face * 3 + 2] = slot;
    this.twoSided[face] = place.cullable && side === KNOWN ? 0 : 1;
    if (!isReversed(place)) return;
    const corners = this.points[0];
    for (let at = face * 9 + 3; at < face * 9 + 6; at++) {
      const second = corners[at];
      corners[at] = corners[at + 3];
      corners[at + 3] = second;
    }
  }

  private slot(color: number): number {
    if (!this.slotOf.has(color)) this.slotOf.set(color, this.slotOf.size);
    return this.slotOf.get(color)!;
  }
}
