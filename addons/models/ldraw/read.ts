import { Mesh, type FaceSource, type Segments } from '../../../lib/mesh/mesh.js';
import { setUnit } from '../../geometry/index.js';
import { ModelError } from '../errors.js';
import type { Job } from '../job.js';
import { NO_SHIFT, originFor, type Origin } from '../origin.js';
import { FILL_KEY, FILL_RGBA, inherit, toRgba } from './colors.js';
import { link } from './link.js';
import { measure, type Sizes } from './measure.js';
import { POINTS, type LDrawFile, type Reference, type Run } from './parse.js';
import { buildPiece, walk, type Piece } from './piece.js';
import { isReversed, movePoints, shiftedMatrix, top, type Place } from './place.js';

export interface LDrawModel {
  /** Opaque faces come first and translucent ones last. */
  readonly mesh: Mesh;
  readonly root: LDrawFile;
  readonly sizes: Sizes;
  /** The number that a face would have if all were in the order of the file. */
  readonly inFileOrder: (face: number) => number;
}

interface Copy {
  readonly place: Place;
  readonly piece: Piece;
  /** RGBA for each of the piece's slots. */
  readonly paints: number[];
}

const isOpaque = (rgba: number): boolean => rgba >>> 24 === 255;

export async function readLDraw(job: Job): Promise<LDrawModel> {
  // Recentring works in doubles, which is slower, and hardly any LDraw model needs it.
  const model = await build({ ...job, recenter: false });
  const { positions, lines } = model.mesh;
  return job.recenter && originFor([positions, lines!.positions]) !== NO_SHIFT ? build(job) : model;
}

async function build(job: Job): Promise<LDrawModel> {
  const { root, config } = await link(job);
  const sizes: Sizes = new Map();
  const { counts } = measure(root, sizes);
  if (counts[0] + counts[1] + counts[2] === 0)
    throw new ModelError(job.file, 1, 'there are no faces or lines');

  const uses: [Place, Run?][] = [];
  // The configuration's colours reach the model as if it referred to the model on its last line.
  const start = config ? top(root, top(config), { color: 16, line: Infinity } as Reference) : top(root);
  walk(
    start,
    sizes,
    (place, run) => uses.push([place, run]),
    (place) => sizes.get(place.file)!.isPiece && uses.push([place]) > 0,
  );

  const pieces = new Map<LDrawFile | Run, Piece>();
  const copies: Copy[] = [];
  let vertexCount = 0;
  let opaqueCount = 0;
  for (const [place, run] of uses) {
    let piece = pieces.get(run ?? place.file);
    if (!piece) pieces.set(run ?? place.file, (piece = buildPiece(place.file, run, sizes, job)));
    const paints = piece.colors.map((color) => toRgba(inherit(color, place, 0)));
    copies.push({ place, piece, paints });
    vertexCount += piece.slots[0].length;
    for (const stretch of piece.stretches)
      if (isOpaque(paints[stretch[2]])) opaqueCount += stretch[1] - stretch[0];
    const resting = job.pause(0.4 + (0.3 * copies.length) / uses.length);
    if (resting) await resting;
  }

  const origin = job.recenter ? originOf(copies) : NO_SHIFT;
  const assembly = new Assembly([vertexCount, counts[1], counts[2]], counts[0], opaqueCount);
  for (let i = 0; i < copies.length; i++) {
    assembly.add(copies[i], origin);
    const resting = job.pause(0.7 + (0.29 * i) / copies.length);
    if (resting) await resting;
  }
  const inFileOrder = fileOrder(assembly.jumps);
  return { mesh: assembly.toMesh(sourceFinder(root, sizes, inFileOrder)), root, sizes, inFileOrder };
}

/** Two corners of each piece's box, as placed, are enough to tell roughly where the model is. */
function originOf(copies: Copy[]): Origin {
  const corners = new Float64Array(copies.length * 6);
  copies.forEach(({ place, piece }, i) =>
    movePoints(place, Float64Array.from(piece.box), 0, 6, corners, i * 6),
  );
  return originFor([corners]);
}

/** The arrays of the mesh, allocated once and filled copy by copy. */
class Assembly {
  /** For the opaque faces and for the others: where each unbroken stretch starts in the mesh, and in the file. */
  readonly jumps: number[][][] = [
    [[], []],
    [[], []],
  ];
  private readonly points: Float32Array[];
  private readonly colors: Int32Array[];
  private readonly normals: Float32Array;
  private readonly indices: Uint32Array;
  private readonly twoSided: Uint8Array;
  private readonly filled = [0, 0, 0];
  /** The next opaque face, and the next translucent one. */
  private readonly next: number[];
  private facesSoFar = 0;
  private facesInFill = 0;
  private lastGroup = -1;

  /** `counts` are of vertices, edge lines and conditional lines. */
  constructor(counts: number[], faceCount: number, opaqueCount: number) {
    this.points = counts.map((count, kind) => new Float32Array(count * (kind ? POINTS[kind] : 1) * 3));
    this.colors = counts.map((count) => new Int32Array(count));
    this.normals = new Float32Array(counts[0] * 3);
    this.indices = new Uint32Array(faceCount * 3);
    this.twoSided = new Uint8Array(faceCount);
    this.next = [0, opaqueCount];
  }

  add({ place, piece, paints }: Copy, origin: Origin): void {
    const firstVertex = this.filled[0];
    for (const [from, end, slot] of piece.stretches) {
      const group = isOpaque(paints[slot]) ? 0 : 1;
      const to = this.next[group];
      if (group !== this.lastGroup) {
        this.jumps[group][0].push(to);
        this.jumps[group][1].push(this.facesSoFar);
      }
      copyFaces(piece.indices, from * 3, end * 3, firstVertex, +isReversed(place), this.indices, to * 3);
      if (place.cullable) this.twoSided.set(piece.twoSided.subarray(from, end), to);
      else this.twoSided.fill(1, to, to + end - from);
      if (paints[slot] === FILL_RGBA) this.facesInFill += end - from;
      this.lastGroup = group;
      this.next[group] += end - from;
      this.facesSoFar += end - from;
    }
    turnNormals(place, piece.normals, this.normals, firstVertex * 3);
    const matrix = shiftedMatrix(place, piece.origin, origin);
    piece.points.forEach((points, kind) => {
      const first = this.filled[kind];
      const to = first * (kind ? POINTS[kind] : 1) * 3;
      movePoints(place, points, 0, points.length, this.points[kind], to, matrix);
      paint(piece.slots[kind], paints, this.colors[kind], first);
      this.filled[kind] += piece.slots[kind].length;
    });
  }

  toMesh(sourceOf: Mesh['sourceOf']): Mesh {
    const { normals, indices, twoSided } = this;
    const [vertices, lines, conditionalLines] = this.points.map((positions, kind): Segments => ({
      positions,
      colors: new Uint8Array(this.colors[kind].buffer),
    }));
    const colors = this.facesInFill < twoSided.length ? vertices.colors : undefined;
    const fillKey = this.facesInFill > 0 ? FILL_KEY : undefined;
    return new Mesh({
      positions: vertices.positions,
      colors,
      fillKey,
      normals,
      indices,
      twoSided,
      lines,
      conditionalLines,
      sourceOf,
    });
  }
}

function copyFaces(
  source: Uint32Array,
  from: number,
  end: number,
  offset: number,
  reversed: number,
  out: Uint32Array,
  to: number,
): void {
  for (; from < end; from += 3, to += 3) {
    out[to] = source[from] + offset;
    out[to + 1] = source[from + 1 + reversed] + offset;
    out[to + 2] = source[from + 2 - reversed] + offset;
  }
}

function paint(slots: Uint32Array, paints: number[], out: Int32Array, to: number): void {
  for (let i = 0; i < slots.length; i++) out[to + i] = paints[slots[i]];
}

/** Ma × Mb = cof(M)(a × b): the matrix of cofactors takes a face's normal along, under shears and mirrors too. */
function turnNormals(place: Place, normals: Float32Array, out: Float32Array, to: number): void {
  const m = place.matrix;
  const sign = isReversed(place) ? -1 : 1;
  const minor = (p: number, q: number, r: number, s: number): number => sign * (m[p] * m[q] - m[r] * m[s]);
  const a = minor(7, 11, 8, 10),
    b = minor(8, 9, 6, 11),
    c = minor(6, 10, 7, 9);
  const d = minor(5, 10, 4, 11),
    e = minor(3, 11, 5, 9),
    f = minor(4, 9, 3, 10);
  const g = minor(4, 8, 5, 7),
    h = minor(5, 6, 3, 8),
    i = minor(3, 7, 4, 6);
  for (let at = 0; at < normals.length; at += 3) {
    const x = normals[at];
    const y = normals[at + 1];
    const z = normals[at + 2];
    setUnit(out, to + at, a * x + b * y + c * z, d * x + e * y + f * z, g * x + h * y + i * z);
  }
}

function fileOrder([opaque, translucent]: number[][][]): (face: number) => number {
  const [inMesh, inFile] = opaque.map((starts, k) => starts.concat(translucent[k]));
  return (face) => {
    const stretch = lastUpTo(inMesh, face);
    return inFile[stretch] + face - inMesh[stretch];
  };
}

/** Descends by the sizes of the files, so that nothing has to be stored for each face. */
function sourceFinder(
  root: LDrawFile,
  sizes: Sizes,
  inFileOrder: (face: number) => number,
): (face: number) => FaceSource {
  return (face) => {
    for (let file = root, rest = inFileOrder(face); ;) {
      const { starts } = sizes.get(file)!;
      const index = lastUpTo(starts, rest);
      const item = file.items[index];
      rest -= starts[index];
      if ('counts' in item) {
        const { path, tags } = file.document;
        return { file: path, line: tags[0].items[(item.start[0] + rest) * 3 + 1] };
      }
      file = item.file!;
    }
  };
}

/** The place of the last of these rising numbers that is at most `value`. */
function lastUpTo(numbers: number[], value: number): number {
  let low = 0;
  for (let high = numbers.length; high - low > 1;) {
    const middle = (low + high) >> 1;
    if (numbers[middle] <= value) low = middle;
    else high = middle;
  }
  return low;
}
