// The text of LDraw files (ldraw.org/article/218), with MPD blocks (47) and each file's own BFC state (415).
import { ModelError } from '../errors.js';
import { decode } from '../files/bytes.js';
import { doubles, floats, integers, type List } from '../list.js';
import type { Points } from '../origin.js';
import type { Pause } from '../pause.js';
import { turn } from '../polygon.js';
import { keyOf, Scanner, ZERO } from '../scanner.js';
import { parseColor, type ColorDefinition } from './color-definition.js';

/** Shapes are kept by kind: triangles, edge lines and conditional lines. These are their numbers of points. */
export const POINTS = [3, 2, 4];

/** How many shapes of each kind. */
export type Counts = number[];

/** What is known of a face's front. A bow-tie has none, whatever its file says. */
export const KNOWN = 0;
export const UNKNOWN = 1;
export const BOW_TIE = 2;

/** One .dat or .ldr file, or one block of an MPD. */
export interface LDrawFile {
  readonly name: string;
  /** The line of its `0 FILE`, or 0. */
  readonly line: number;
  readonly document: LDrawDocument;
  readonly items: (Run | Reference)[];
  readonly colors: Map<number, ColorDefinition[]>;
  /** A whole part or shortcut. Undefined if the header does not say. */
  isPart?: boolean;
  /** True, false after NOCERTIFY, or undefined if the header has no BFC statement. */
  certified?: boolean;
}

/** The text of one file on disk. */
export interface LDrawDocument {
  readonly path: string;
  /** The first is the model. */
  readonly files: LDrawFile[];
  readonly blocks: Map<string, LDrawFile>;
  /** By kind, xyz of each point. Triangles run anticlockwise. */
  readonly points: List<Points>[];
  /** By kind, three numbers a shape: its colour, its line, and KNOWN, UNKNOWN or BOW_TIE. */
  readonly tags: List<Int32Array>[];
}

/** Shapes with no reference between them. */
export interface Run {
  readonly start: Counts;
  readonly counts: Counts;
}

export interface Reference {
  readonly name: string;
  readonly line: number;
  readonly color: number;
  /** As in the file: x y z, then the 3×3 matrix row by row. */
  readonly matrix: number[];
  /** The sign of the determinant. */
  readonly handedness: number;
  readonly inverted: boolean;
  /** Its file is certified and clips at this line. */
  readonly cullable: boolean;
  /** Set when the name has been found. */
  file?: LDrawFile;
}

const COMMANDS = new Set(
  'bfc file nofile !data !colour !ldraw_org ldraw_org official unofficial un-official'.split(' ').map(keyOf),
);
export const BFC =
  /^BFC\s+(NOCERTIFY|NOCLIP|(CERTIFY\s+)?INVERTNEXT|(CERTIFY|CLIP)(\s+C?CW)?|C?CW(\s+CLIP)?)\s*($|\/\/)/;
const FILE_TYPE =
  /^(?:!?ldraw_org|official\s+lcad|un-?official)\s+(?:unofficial_)?(?:(part|shortcut|element)|sub-?part|\w*primitive|model)/i;

/** Names ignore case and the direction of slashes. */
export const nameKey = (name: string): string => name.toLowerCase().replaceAll('\\', '/');

/** `isExact` keeps the points as doubles, so that an origin can still be subtracted. */
export async function parseLDraw(
  bytes: Uint8Array,
  path: string,
  pause: Pause,
  isExact = false,
): Promise<LDrawDocument> {
  const parser = new Parser(new Scanner(bytes, path), isExact);
  await parser.scan.eachLine(() => parser.readLine(), pause);
  return parser.document;
}

class Parser {
  readonly document: LDrawDocument;
  /** Nothing between the blocks of an MPD. */
  private file?: LDrawFile;
  private run?: Run;
  private isMpd?: boolean;
  private clockwise = false;
  private clips = true;
  private invertNext = false;
  private readonly numbers = Array.from({ length: 12 }, () => NaN);

  constructor(
    readonly scan: Scanner,
    isExact: boolean,
  ) {
    this.document = {
      path: scan.file,
      files: [],
      blocks: new Map(),
      points: POINTS.map(() => (isExact ? doubles() : floats())),
      tags: POINTS.map(() => integers()),
    };
    this.begin(scan.file, 0);
  }

  private begin(name: string, line: number): LDrawFile {
    const { document } = this;
    this.file = {
      name,
      line,
      document,
      items: [],
      colors: new Map(),
      isPart: undefined,
      certified: undefined,
    };
    this.run = undefined;
    this.clockwise = false;
    this.clips = true;
    document.files.push(this.file);
    return this.file;
  }

  readLine(): void {
    const { scan, file, invertNext } = this;
    const type = scan.peek() - ZERO;
    if (type === -ZERO) return;
    this.invertNext = false;
    // Printable ASCII after the digit makes it some other word, and lines of unknown type are ignored.
    const after = ++scan.at < scan.bytes.length ? scan.bytes[scan.at] : 0;
    if (type < 0 || type > 5 || (after > 32 && after < 127)) return;
    if (type === 0) return this.readCommand();
    if (!file) return;
    try {
      this.readGeometry(file, type, invertNext);
    } catch (error) {
      // Prose may come before an MPD's first block, even if it begins with a digit.
      if (file.line || !(this.isMpd ??= /^[ \t]*0[ \t]+FILE\s/m.test(decode(scan.bytes)))) throw error;
    }
  }

  private readCommand(): void {
    const { scan, file, document } = this;
    const start = scan.at;
    if (!COMMANDS.has(scan.keyword())) return;
    scan.at = start;
    const text = scan.name();
    if (/^FILE\s/.test(text)) {
      if (document.blocks.size === 0 && document.files.pop()!.items.length > 0) {
        throw new ModelError(scan.file, scan.line, 'there is geometry before the first "0 FILE"');
      }
      const block = this.begin(text.slice(5).trim(), scan.line);
      if (!document.blocks.has(nameKey(block.name))) document.blocks.set(nameKey(block.name), block);
    } else if (!file) return;
    else if (BFC.test(text)) this.readBfc(file, text.replace(/\/\/.*/, ''));
    else if (/^(NOFILE|!DATA)\b/.test(text)) this.file = undefined;
    else {
      const type = FILE_TYPE.exec(text);
      if (type) file.isPart ??= Boolean(type[1]);
      else parseColor(text, scan.line, file.colors);
    }
  }

  private readBfc(file: LDrawFile, text: string): void {
    if (text.includes('NOCERTIFY')) file.certified = false;
    if (file.certified === false) return;
    if (file.items.length === 0) file.certified = true;
    if (text.includes('CW')) this.clockwise = !text.includes('CCW');
    if (text.includes('CLIP')) this.clips = !text.includes('NOCLIP');
    this.invertNext = text.includes('INVERTNEXT');
  }

  private readGeometry(file: LDrawFile, type: number, inverted: boolean): void {
    const { scan, numbers: p } = this;
    const { line } = scan;
    const isHex = scan.peek() === ZERO && scan.bytes[scan.at + 1] > ZERO + 9;
    const color = isHex ? Number(scan.word()) : scan.number();
    if (!(color >= 0) || (color | 0) !== color) scan.fail('the colour is not a colour code');
    for (let i = 0, count = type === 2 ? 6 : type === 3 ? 9 : 12; i < count; i++) p[i] = scan.number();
    const cullable = file.certified === true && this.clips;
    const side = cullable ? KNOWN : UNKNOWN;
    if (type === 1) {
      const name = scan.name() || scan.fail('the line ends where a file name should be');
      const determinant =
        p[3] * (p[7] * p[11] - p[8] * p[10]) -
        p[4] * (p[6] * p[11] - p[8] * p[9]) +
        p[5] * (p[6] * p[10] - p[7] * p[9]);
      // Rounding leaves a trace of a determinant where rows such as 0.1 0.2 and 0.3 0.6 have none.
      const handedness = Math.abs(determinant) < 1e-13 ? 0 : Math.sign(determinant);
      file.items.push({
        name,
        line,
        color,
        matrix: p.slice(),
        handedness,
        inverted,
        cullable,
        file: undefined,
      });
      this.run = undefined;
    } else if (type === 3) this.addTriangle(color, side, 0, 1, 2);
    else if (type === 4) this.addQuad(color, side);
    else {
      const kind = type === 2 ? 1 : 2;
      this.addShape(kind, color, side);
      for (let point = 0; point < POINTS[kind]; point++) this.addPoint(kind, point);
    }
  }

  /** Quads should be convex. A concave one is cut along its other diagonal, and a bow-tie is untwisted. */
  private addQuad(color: number, side: number): void {
    let order = QUAD_ORDERS[0];
    if (isFolded(this.numbers, order)) {
      const choice = QUAD_ORDERS.findIndex((other) => !isFolded(this.numbers, other));
      order = QUAD_ORDERS[choice] ?? order;
      if (choice > 1) side = BOW_TIE;
    }
    this.addTriangle(color, side, order[0], order[1], order[2]);
    this.addTriangle(color, side, order[0], order[2], order[3]);
  }

  private addTriangle(color: number, side: number, a: number, b: number, c: number): void {
    this.addShape(0, color, side);
    this.addPoint(0, a);
    this.addPoint(0, this.clockwise ? c : b);
    this.addPoint(0, this.clockwise ? b : c);
  }

  private addShape(kind: number, color: number, side: number): void {
    const { tags } = this.document;
    if (!this.run)
      this.file!.items.push((this.run = { start: tags.map((list) => list.length / 3), counts: [0, 0, 0] }));
    this.run.counts[kind]++;
    tags[kind].add(color, this.scan.line, side);
  }

  private addPoint(kind: number, point: number): void {
    const p = this.numbers;
    this.document.points[kind].add(p[point * 3], p[point * 3 + 1], p[point * 3 + 2]);
  }
}

const QUAD_ORDERS = [
  [0, 1, 2, 3],
  [1, 2, 3, 0],
  [0, 1, 3, 2],
  [0, 2, 1, 3],
];

/** Do the two halves of the quad face opposite ways? */
function isFolded(points: number[], order: number[]): boolean {
  let agreement = 0;
  for (let axis = 0; axis < 3; axis++) {
    agreement +=
      turn(points, axis, order[0], order[1], order[2]) * turn(points, axis, order[0], order[2], order[3]);
  }
  return agreement < -1e-12;
}
