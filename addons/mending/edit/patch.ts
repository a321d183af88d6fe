// Changes to a text, as replacements of ranges of its bytes. Whatever they leave out stays exactly as it was.
import { decode, parseNumber, Scanner } from '../../models/index.js';

/** From the first byte to just past the last. */
export type Span = readonly [number, number];

const encoder = new TextEncoder();

export class Patch {
  private readonly edits: { span: Span; bytes: Uint8Array }[] = [];
  /** Where each line starts, counted from 1, and then where the text ends. */
  private readonly starts = [0];

  constructor(
    readonly bytes: Uint8Array,
    private readonly joinsLines = false,
  ) {
    for (const scan = new Scanner(bytes, ''); scan.at < bytes.length; scan.nextLine())
      this.starts.push(scan.at);
    this.starts.push(bytes.length);
  }

  get lineCount(): number {
    return this.starts.length - 2;
  }

  /** A scanner at the start of this line, or at this offset. */
  scan(line: number, at = this.starts[line]): Scanner {
    return Object.assign(new Scanner(this.bytes, '', this.joinsLines), { at, line });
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
    this.edits.push({ span, bytes: encoder.encode(text) });
  }

  swap(a: Span, b: Span): void {
    this.edits.push(
      { span: a, bytes: this.bytes.subarray(...b) },
      { span: b, bytes: this.bytes.subarray(...a) },
    );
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
    const edits = this.edits.toSorted((a, b) => a.span[0] - b.span[0] || a.span[1] - b.span[1]);
    const growth = edits.reduce((sum, { span, bytes }) => sum + bytes.length - (span[1] - span[0]), 0);
    const result = new Uint8Array(this.bytes.length + growth);
    let from = 0;
    let to = 0;
    for (const { span, bytes } of edits) {
      result.set(this.bytes.subarray(from, span[0]), to);
      to += span[0] - from;
      result.set(bytes, to);
      to += bytes.length;
      from = span[1];
    }
    result.set(this.bytes.subarray(from), to);
    return result;
  }
}

/** Reads a word. It also ends at a comment, and at a backslash that joins lines. */
export function nextWord(scan: Scanner): Span {
  scan.peek();
  const { bytes, at: start } = scan;
  do scan.at++;
  while (bytes[scan.at] > 32 && !'#\\'.includes(String.fromCharCode(bytes[scan.at])));
  return [start, scan.at];
}

/** The same spelling with the other sign. Zero stays as it is written. */
export function negated(number: string): string {
  if (parseNumber(number) === 0) return number;
  return number.startsWith('-') ? number.slice(1) : `-${number.replace(/^\+/, '')}`;
}
