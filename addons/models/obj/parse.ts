import { MAX_TRIANGLES, ModelError, TOO_LARGE } from '../errors.js';
import type { Job } from '../job.js';
import { floats, integers, roomFor } from '../list.js';
import { NO_SHIFT } from '../origin.js';
import { keyOf, Scanner, SLASH } from '../scanner.js';

export const [V, VT, VN, F, L, S, USEMTL, MTLLIB] = ['v', 'vt', 'vn', 'f', 'l', 's', 'usemtl', 'mtllib'].map(
  keyOf,
);
/** Cutting up a polygon can take time in the square of its corners. */
const MAX_CORNERS = 50_000;
const KINDS = ['vertex', 'texture coordinate', 'normal'];

/** The smoothing group after `s off` or `s 0`. */
export const FLAT = 0;

/** What the `usemtl` and `s` lines above a polygon say. */
export interface Style {
  readonly material: string;
  /** FLAT, or a number above 0. Before any `s` line it is 1. */
  readonly group: number;
}

/** The tables have 3 numbers a row. Row 0 is zeros and stands for "none", so rows count from 1 as in the file. */
export interface ObjFile {
  readonly positions: Float32Array;
  readonly uvs: Float32Array;
  /** Zero where the file's is not a number. */
  readonly normals: Float32Array;
  /** Up to the last vertex that has a colour; −1 for those that have none. */
  readonly colors: Float32Array;
  /** For each corner, its row of positions, uvs and normals. */
  readonly corners: Int32Array;
  /** The highest row of each table that is used. */
  readonly uses: number[];
  /** For each polygon its line, the number of corners up to its end, and its place in `styles`. */
  readonly polygons: Int32Array;
  /** Two vertices a segment. */
  readonly lines: Int32Array;
  readonly styles: Style[];
  /** What follows each `mtllib` and each `usemtl`, with the first line that says it. */
  readonly libraries: Map<string, number>;
  readonly materials: Map<string, number>;
}

/** `origin` is subtracted from every position. */
export async function parseObj(job: Job, origin = NO_SHIFT): Promise<ObjFile> {
  const { bytes, file, pause } = job;
  // A smaller file can pass the limit only with long polygons, and those are caught as they are read.
  if (bytes.length > MAX_TRIANGLES * 'f 1 2 3\n'.length) await refuseIfTooLarge(job);
  const scan = new Scanner(bytes, file, true);
  const [positions, uvs, normals] = [floats(roomFor(bytes, 16)), floats(), floats()];
  const tables = [positions, uvs, normals];
  for (const table of tables) table.add(0, 0, 0);
  const colors = floats();
  const corners = integers(roomFor(bytes, 4));
  const polygons = integers(roomFor(bytes, 8));
  const lines: number[] = [];
  const libraries = new Map<string, number>();
  const materials = new Map<string, number>();
  const groups = new Map([
    ['off', FLAT],
    ['0', FLAT],
    ['1', 1],
  ]);
  const styles: Style[] = [{ material: '', group: 1 }];
  const styleNumbers = new Map([['1 ', 0]]);
  const uses = [0, 0, 0];
  /** The first line that uses each highest row. Rows may be defined after their use, so this is checked last. */
  const usedAt = [0, 0, 0];
  let style = 0;

  const absent = (kind: number, number: number): string =>
    `there is no ${KINDS[kind]} ${number}: the file has ${tables[kind].length / 3 - 1}, counted from 1`;

  function index(kind: number): number {
    const number = scan.index();
    const row = number < 0 ? tables[kind].length / 3 + number : number;
    // Some programs write 0 for an absent uv or normal.
    if ((row | 0) !== row || (row < 1 && (kind === 0 || number < 0))) scan.fail(absent(kind, number));
    if (row > uses[kind]) {
      uses[kind] = row;
      usedAt[kind] = scan.line;
    }
    return row;
  }

  const optionalIndex = (kind: number): number =>
    scan.take(SLASH) && bytes[scan.at] > 32 && bytes[scan.at] !== SLASH ? index(kind) : 0;

  function readVertex(): void {
    scan.point(positions, origin);
    if (!scan.more()) return;
    const extra = [];
    while (scan.more()) extra.push(scan.numberOrNaN());
    // One more number is a weight, and three or four are a colour.
    if (extra.length < 3 || Number.isNaN(extra[0] + extra[1] + extra[2])) return;
    while (colors.length < positions.length - 3) colors.add(-1, -1, -1);
    colors.add(extra[0], extra[1], extra[2]);
  }

  function readNormal(): void {
    const x = scan.numberOrNaN();
    const y = scan.numberOrNaN();
    const z = scan.numberOrNaN();
    if (Number.isNaN(x + y + z)) normals.add(0, 0, 0);
    else normals.add(x, y, z);
  }

  function readFace(): void {
    const { line } = scan;
    const first = corners.length;
    while (scan.more()) corners.add(index(0), optionalIndex(1), optionalIndex(2));
    if (corners.length - first < 9) scan.fail('a face needs at least 3 corners');
    if (corners.length - first > MAX_CORNERS * 3)
      scan.fail('a face with over 50,000 corners is past the limit');
    polygons.add(line, corners.length / 3, style);
    if (corners.length - 2 * polygons.length > MAX_TRIANGLES * 3) scan.fail(TOO_LARGE);
  }

  function readPolyline(): void {
    for (let previous = 0; scan.more(); optionalIndex(1), optionalIndex(2)) {
      const vertex = index(0);
      if (previous) lines.push(previous, vertex);
      previous = vertex;
    }
  }

  function readName(firstLines: Map<string, number>): string {
    const name = scan.name();
    if (!firstLines.has(name)) firstLines.set(name, scan.line);
    return name;
  }

  function readGroup(): number {
    const name = scan.word().toLowerCase();
    if (!groups.has(name)) groups.set(name, groups.size);
    return groups.get(name)!;
  }

  function setStyle(material: string, group: number): void {
    const key = `${group} ${material}`;
    if (!styleNumbers.has(key)) styleNumbers.set(key, styles.push({ material, group }) - 1);
    style = styleNumbers.get(key)!;
  }

  await scan.eachLine(
    () => {
      const key = scan.keyword();
      if (key === V) readVertex();
      else if (key === F) readFace();
      else if (key === VN) readNormal();
      else if (key === VT) uvs.add(scan.numberOrNaN() || 0, (scan.more() && scan.numberOrNaN()) || 0, 0);
      else if (key === L) readPolyline();
      else if (key === S) setStyle(styles[style].material, readGroup());
      else if (key === USEMTL) setStyle(readName(materials), styles[style].group);
      else if (key === MTLLIB) readName(libraries);
    },
    pause,
    0.5,
  );
  tables.forEach((table, kind) => {
    if (uses[kind] * 3 >= table.length) throw new ModelError(file, usedAt[kind], absent(kind, uses[kind]));
  });
  return {
    positions: positions.done(),
    uvs: uvs.done(),
    normals: normals.done(),
    colors: colors.done(),
    corners: corners.done(),
    polygons: polygons.done(),
    lines: Int32Array.from(lines),
    uses,
    styles,
    materials,
    libraries,
  };
}

/** Counts the triangles before any memory is spent on them. */
function refuseIfTooLarge({ bytes, file, pause }: Job): Promise<void> {
  const scan = new Scanner(bytes, file, true);
  let triangles = 0;
  return scan.eachLine(() => {
    if (scan.keyword() !== F) return;
    for (triangles -= 2; scan.more(); triangles++) scan.skipWord();
    if (triangles > MAX_TRIANGLES) scan.fail(TOO_LARGE);
  }, pause);
}

/** xyz of each corner of a polygon. */
export function pointsOf({ polygons, corners, positions }: ObjFile, polygon: number): number[] {
  const points = [];
  for (let corner = polygon && polygons[polygon * 3 - 2]; corner < polygons[polygon * 3 + 1]; corner++) {
    const from = corners[corner * 3] * 3;
    points.push(positions[from], positions[from + 1], positions[from + 2]);
  }
  return points;
}

/** xyz of the vertices that a face or a line uses. A stray one is no part of the model. */
export function usedPoints({ corners, lines, positions }: ObjFile): Float32Array {
  const isUsed = new Uint8Array(positions.length / 3);
  for (let at = 0; at < corners.length; at += 3) isUsed[corners[at]] = 1;
  for (const row of lines) isUsed[row] = 1;
  if (!isUsed.includes(0, 1)) return positions.subarray(3);
  return positions.filter((_, at) => isUsed[Math.floor(at / 3)]);
}
