// Text formats are read as bytes. That makes no strings, which is most of our speed, and it tells the
// writers exactly which bytes to change.
import { ModelError } from './errors.js';
import { decode, decodeName } from './files/bytes.js';
import type { List } from './list.js';
import type { Origin } from './origin.js';
import type { Pause } from './pause.js';

const LF = 10;
const CR = 13;
const SPACE = 32;
const HASH = 35;
const PLUS = 43;
const COMMA = 44;
const MINUS = 45;
const DOT = 46;
export const SLASH = 47;
export const ZERO = 48;
const BACKSLASH = 92;
const LOWER_CASE = 32;
const LOWER_E = 101;
/** The largest number that a Float32Array can hold, nearly. */
const LARGEST = 3.4e38;

const POWERS = Array.from({ length: 23 }, (_, exponent) => 10 ** exponent);

/** How C libraries print what is not a number: nan, -nan(ind), inf, 1.#QNAN, -1.#IND and the like. */
const NOT_A_NUMBER = /^[-+]?([qs]?nan|inf|1[.,]#)/i;

const isDigit = (byte: number): boolean => byte >= ZERO && byte <= ZERO + 9;

/** What `Scanner.keyword` returns for this word. */
export const keyOf = (word: string): number => new Scanner(new TextEncoder().encode(word), '').keyword();

/** The value of one word as `Scanner.number` reads it, or NaN. */
export const parseNumber = (word: string): number => Number(word.replace(',', '.'));

export class Scanner {
  at = 0;
  /** Counted from 1. */
  line = 1;
  private mayBeNaN = false;

  constructor(
    readonly bytes: Uint8Array,
    readonly file: string,
    /** In OBJ, a backslash at the end of a line joins the next one to it. */
    private readonly joinsLines = false,
  ) {
    if (bytes[0] === 0xef && bytes[1] === 0xbb) this.at = 3;
  }

  /** Calls `read` at the start of each line. Progress runs from 0 to `share`. */
  async eachLine(read: () => void, pause?: Pause, share = 0): Promise<void> {
    while (this.someLines(read)) await pause?.((share * this.at) / this.bytes.length);
  }

  private someLines(read: () => void): boolean {
    for (let i = 0; i < 8192 && this.at < this.bytes.length; i++) {
      read();
      this.nextLine();
    }
    return this.at < this.bytes.length;
  }

  /** Lines end in LF, CR, CR LF or, after two careless conversions, CR CR LF. */
  nextLine(): void {
    const { bytes } = this;
    let at = this.lineEnd();
    if (at + 1 < bytes.length && bytes[at] === CR) {
      if (bytes[at + 1] === LF) at++;
      else if (bytes[at + 1] === CR && bytes[at + 2] === LF) at += 2;
    }
    this.at = at + 1;
    this.line++;
  }

  lineEnd(): number {
    const { bytes } = this;
    let { at } = this;
    while (at < bytes.length && bytes[at] !== LF && bytes[at] !== CR) at++;
    return at;
  }

  /** Skips blanks and returns the next byte, or 0 at the end of the line. */
  peek(): number {
    const { bytes } = this;
    for (let { at } = this; at < bytes.length; at++) {
      const byte = bytes[at];
      if (byte <= SPACE && byte !== LF && byte !== CR) continue;
      this.at = at;
      if (byte !== BACKSLASH || !this.joinsLines || bytes[at + 1] > SPACE) return byte > SPACE ? byte : 0;
      this.nextLine();
      at = this.at - 1;
    }
    this.at = bytes.length;
    return 0;
  }

  /** Is there more on this line than a # comment? */
  more(): boolean {
    const byte = this.peek();
    return byte !== 0 && byte !== HASH;
  }

  /** Steps over this byte if it comes next. */
  take(byte: number): boolean {
    if (this.at >= this.bytes.length || this.bytes[this.at] !== byte) return false;
    this.at++;
    return true;
  }

  /** Reads a word as a hash that ignores case, or returns 0 at the end of the line. All but ASCII counts as blank. */
  keyword(): number {
    const { bytes } = this;
    let key = 0;
    let { at } = this;
    for (; at < bytes.length; at++) {
      const byte = bytes[at];
      if (byte > SPACE && byte < 128)
        key = (((key << 7) + key + (byte | LOWER_CASE)) & 0xfffffff) | 0x10000000;
      else if (key !== 0 || byte === LF || byte === CR) break;
    }
    this.at = at;
    return key;
  }

  word(): string {
    this.peek();
    const start = this.at;
    this.skipWord();
    return decode(this.bytes.subarray(start, this.at));
  }

  skipWord(): void {
    const { bytes } = this;
    let { at } = this;
    while (at < bytes.length && bytes[at] > SPACE) at++;
    this.at = at;
  }

  /** The rest of the line, trimmed. */
  rest(): string {
    return decode(this.bytes.subarray(this.at, (this.at = this.lineEnd()))).trim();
  }

  /** The rest of the line as a name, to be compared with others. */
  name(): string {
    return decodeName(this.bytes.subarray(this.at, (this.at = this.lineEnd()))).trim();
  }

  /** Adds three numbers, less the origin. As a loop it has one inlined `number`, and allocates none of them. */
  point(out: List<Float32Array>, origin: Origin): void {
    out.add(0, 0, 0);
    const { items, length } = out;
    for (let axis = 0; axis < 3; axis++) items[length - 3 + axis] = this.number() - origin[axis];
  }

  /** One of the indices of an OBJ corner. They are most of a file, and nearly all are plain digits. */
  index(): number {
    const { bytes } = this;
    let { at } = this;
    let value = 0;
    let byte = 0;
    while (at < bytes.length && (byte = bytes[at]) >= ZERO && byte <= ZERO + 9) {
      value = value * 10 + (byte - ZERO);
      at++;
    }
    if (at === this.at || (byte > SPACE && byte !== SLASH)) return this.number(SLASH);
    this.at = at;
    return value;
  }

  /** A number that the model can do without: NaN where the file says that it is none, or infinite. */
  numberOrNaN(): number {
    this.mayBeNaN = true;
    const value = this.number();
    this.mayBeNaN = false;
    return value;
  }

  /**
   * A finite decimal number. Besides a blank or a comment, only the byte `until` may end it.
   * It has to stay short enough for V8 to inline, so rare forms go in `unusualNumber`.
   */
  number(until = 0): number {
    const { bytes } = this;
    const end = bytes.length;
    let at = this.at;
    if (at + 1 < end && bytes[at] === SPACE) at++;
    let first = at < end ? bytes[at] : 0;
    if (first <= SPACE || first === BACKSLASH) {
      first = this.peek();
      at = this.at;
    }
    if (first === MINUS || first === PLUS) at++;
    const start = at;
    let value = 0;
    let point = 0;
    let byte = 0;
    for (; (byte = at < end ? bytes[at] : 0) > SPACE; at++) {
      if (byte >= ZERO && byte <= ZERO + 9) value = value * 10 + (byte - ZERO);
      else if (byte === DOT && point === 0) point = at + 1;
      else break;
    }
    const decimals = point === 0 ? 0 : at - point;
    const digits = at - start - (point === 0 ? 0 : 1);
    if (digits > 0 && digits < POWERS.length && (byte <= SPACE || byte === until)) {
      this.at = at;
      return (first === MINUS ? 0 - value : value) / POWERS[decimals];
    }
    return (first === MINUS ? -1 : 1) * this.unusualNumber(at, digits > 0 ? value : NaN, decimals, until);
  }

  /** Finishes a number that goes on at `at` with a comma, an exponent or a comment, is very long, or is wrong. */
  private unusualNumber(at: number, value: number, decimals: number, until: number): number {
    const { bytes } = this;
    // Blanks separate numbers in all our formats, so a comma can only be a decimal one.
    if (bytes[at] === COMMA && decimals === 0 && bytes[at - 1] !== DOT) {
      for (at++; isDigit(bytes[at]); decimals++) value = (value || 0) * 10 + (bytes[at++] - ZERO);
    }
    let exponent = 0;
    if ((bytes[at] | LOWER_CASE) === LOWER_E) {
      const sign = bytes[++at];
      if (sign === MINUS || sign === PLUS) at++;
      if (!isDigit(bytes[at])) value = NaN;
      while (isDigit(bytes[at])) exponent = exponent * 10 + (bytes[at++] - ZERO);
      if (sign === MINUS) exponent = -exponent;
    }
    value =
      exponent > decimals
        ? value * 10 ** (exponent - decimals)
        : value / (POWERS[decimals - exponent] ?? 10 ** (decimals - exponent));
    if (!(value < LARGEST) || (bytes[at] > SPACE && bytes[at] !== until && !this.endsNumber(at)))
      return this.notFinite();
    this.at = at;
    return value;
  }

  private notFinite(): number {
    const word = this.word().slice(0, 40);
    if (this.mayBeNaN && (NOT_A_NUMBER.test(word) || Math.abs(parseNumber(word)) >= LARGEST)) return NaN;
    return this.fail(word ? `"${word}" is not a finite number` : 'the line ends where a number should be');
  }

  /** Old Microsoft C printed infinity as 1.#INF, which is not a 1 and a comment. */
  private endsNumber(at: number): boolean {
    const { bytes } = this;
    if (bytes[at] === HASH)
      return (bytes[at - 1] !== DOT && bytes[at - 1] !== COMMA) || !(bytes[at + 1] > SPACE);
    return bytes[at] === BACKSLASH && this.joinsLines;
  }

  fail(cause: string): never {
    throw new ModelError(this.file, this.line, cause);
  }
}
