// Changes to a text, as replacements of ranges of its bytes. Whatever they leave out stays exactly as it was.
import { doubled } from '../../../lib/mesh/arrays.js';
import { finish, sortedOrder } from '../../geometry/index.js';
import { decode, parseNumber, Scanner } from '../../models/index.js';

/** From the first byte to just past the last. */
export type Span = readonly [number, number];

const encoder = new TextEncoder();
const HASH = '#'.charCodeAt(0);
const BACKSLASH = '\\'.charCodeAt(0);

/** A file may need millions of edits, so they and its lines are kept in typed arrays. */
export class TextEdits {
  /** Where each line starts, counted from 1, and then where the text ends. */
  private readonly starts: Uint32Array;
  /** Four numbers an edit: the span that goes, and the span that replaces it. */
  private edits = new Uint32Array(0);
  private count = 0;
  /** New text. Spans count it as if it came after the last of `bytes`. */
  private added = new Uint8Array(0);
  private addedLength = 0;

  constructor(
    readonly bytes: Uint8Array,
    private readonly joinsLines = false,
  ) {
    let starts = new Uint32Array(2);
    let line = 1;
    for (const scan = new Scanner(bytes, ''); scan.at < bytes.length; scan.nextLine()) {
      starts[line++] = scan.at;
      if (line === starts.length) starts = doubled(starts);
    }
    starts[line] = bytes.length;
    this.starts = starts.subarray(0, line + 1);
  }

  get lineCount(): number {
    return this.starts.length - 2;
  }

  /** A scanner at the start of this line, or at this offset. */
  scan(line: number, at = this.starts[line]): Scanner {
    const scan = new Scanner(this.bytes, '', this.joinsLines);
    scan.at = at;
    scan.line = line;
    return scan;
  }

  /** The words of a line, up to a # comment. */
  words(line: number): Span[] {
    const words: Span[] = [];
    for (const scan = this.scan(line); scan.more();) words.push(nextWord(scan));
    return words;
  }

  /** The next line that is not joined to this one by a backslash. */
  lineAfter(line: number): number {
    const scan = this.scan(line);
    while (scan.more()) nextWord(scan);
    return scan.line + 1;
  }

  text([start, end]: Span): string {
    return decode(this.bytes.subarray(start, end));
  }

  replace(span: Span, text: string): void {
    // UTF-8 takes at most three bytes for each unit of a string.
    while (this.addedLength + text.length * 3 > this.added.length) this.added = doubled(this.added);
    const start = this.bytes.length + this.addedLength;
    const { written } = encoder.encodeInto(text, this.added.subarray(this.addedLength));
    this.addedLength += written;
    this.copy([start, start + written], span);
  }

  /** Puts the original text of one span in the place of another. */
  copy(from: Span, to: Span): void {
    const at = this.count++ * 4;
    if (at === this.edits.length) this.edits = doubled(this.edits);
    this.edits[at] = to[0];
    this.edits[at + 1] = to[1];
    this.edits[at + 2] = from[0];
    this.edits[at + 3] = from[1];
  }

  swap(a: Span, b: Span): void {
    this.copy(a, b);
    this.copy(b, a);
  }

  replaceLine(line: number, text: string): void {
    this.replace([this.starts[line], this.scan(line).lineEnd()], text);
  }

  removeLine(line: number): void {
    this.replace([this.starts[line], this.starts[line + 1]], '');
  }

  /** The new line ends as the one before it does. */
  insertBefore(line: number, text: string): void {
    const neighbour = Math.max(1, line - 1);
    const ending = this.text([this.scan(neighbour).lineEnd(), this.starts[neighbour + 1]]) || '\n';
    this.replace([this.starts[line], this.starts[line]], text + ending);
  }

  apply(): Uint8Array {
    const { bytes, added, edits, count } = this;
    const places = new Uint32Array(count);
    let length = bytes.length;
    for (let edit = 0, at = 0; edit < count; edit++, at += 4) {
      // An insertion comes before a replacement that starts at the same byte.
      places[edit] = edits[at] * 2 + +(edits[at + 1] > edits[at]);
      length += edits[at + 3] - edits[at + 2] - (edits[at + 1] - edits[at]);
    }
    const result = new Uint8Array(length);
    let written = 0;
    // Byte by byte: most spans are a few bytes long, and making a view of one costs more.
    const write = (from: number, to: number): void => {
      for (let at = from; at < to; at++)
        result[written++] = at < bytes.length ? bytes[at] : added[at - bytes.length];
    };
    let read = 0;
    for (const edit of finish(sortedOrder(places, 32, new Uint32Array(count), new Uint32Array(count)))) {
      write(read, edits[edit * 4]);
      write(edits[edit * 4 + 2], edits[edit * 4 + 3]);
      read = edits[edit * 4 + 1];
    }
    result.set(bytes.subarray(read), written);
    return result;
  }
}

/** Reads a word. It also ends at a comment, and at a backslash that joins lines. */
export function nextWord(scan: Scanner): Span {
  scan.peek();
  const { bytes, at: start } = scan;
  do scan.at++;
  while (bytes[scan.at] > 32 && bytes[scan.at] !== HASH && bytes[scan.at] !== BACKSLASH);
  return [start, scan.at];
}

/** The same spelling with the other sign. Zero stays as it is written. */
export function negated(number: string): string {
  if (parseNumber(number) === 0) return number;
  return number.startsWith('-') ? number.slice(1) : `-${number.replace(/^\+/, '')}`;
}
