import { doubled } from '../../lib/mesh/arrays.js';

/** Numbers distinct keys of up to four 32-bit integers 0, 1, 2, … in the order in which they first come. */
export class Numbering {
  count = 0;
  /** Five integers an entry: its key, then the entry before it in its bucket, counted from 1. */
  private entries: Int32Array;
  private readonly buckets: Int32Array;
  private readonly shift: number;

  /** `expected` is a guess at the number of distinct keys. More than that is slower, not wrong. */
  constructor(expected: number) {
    this.shift = Math.clz32(expected + 1);
    this.buckets = new Int32Array(2 ** (32 - this.shift));
    this.entries = new Int32Array(Math.ceil(expected + 1) * 5);
  }

  /** A key that is new gets the number that `count` had. */
  of(a: number, b: number, c: number, d: number): number {
    let { entries } = this;
    // Keys that differ only a little in `a` get neighbouring buckets, which spares the cache when it is a
    // vertex number. Round floats differ only in their high bits, so those are folded back down.
    const rest =
      Math.imul(Math.imul(b ^ (b >>> 15), 0x9e3779b1) ^ (c + (c >>> 13)) ^ (d << 9), 0x85ebca6b) >>>
      this.shift;
    const hash = (a + (a >>> 11) + (a >>> 21) + rest) & (this.buckets.length - 1);
    for (let entry = this.buckets[hash]; entry > 0; entry = entries[entry * 5 - 1]) {
      const at = entry * 5 - 5;
      if (entries[at] === a && entries[at + 1] === b && entries[at + 2] === c && entries[at + 3] === d) {
        return entry - 1;
      }
    }
    const at = this.count * 5;
    if (at + 5 > entries.length) this.entries = entries = doubled(entries);
    entries[at] = a;
    entries[at + 1] = b;
    entries[at + 2] = c;
    entries[at + 3] = d;
    entries[at + 4] = this.buckets[hash];
    this.buckets[hash] = this.count + 1;
    return this.count++;
  }
}

export interface Welded {
  /** For each vertex, the number of its point. Points are numbered in the order of first use. */
  readonly pointOf: Uint32Array;
  /** For each point, the first vertex there. */
  readonly vertexOf: Uint32Array;
}

/**
 * Finds the vertices that lie at one point: exactly, or in one cell of a grid with this `spacing`.
 * Vertices with different `tags`, such as colours, stay apart.
 */
export function weld(positions: Float32Array, spacing = 0, tags?: Uint32Array): Welded {
  const keys =
    spacing > 0
      ? cellsOf(positions, spacing)
      : new Int32Array(positions.buffer, positions.byteOffset, positions.length);
  const count = positions.length / 3;
  // A soup has a sixth as many points as vertices. Room for all is cheap only while they are few.
  const points = new Numbering(Math.min(count, 50_000 + count / 4));
  const pointOf = new Uint32Array(count);
  const vertexOf = new Uint32Array(count);
  numberPoints(keys, tags, points, pointOf, vertexOf);
  return { pointOf, vertexOf: vertexOf.subarray(0, points.count) };
}

function numberPoints(
  keys: Int32Array,
  tags: Uint32Array | undefined,
  points: Numbering,
  pointOf: Uint32Array,
  vertexOf: Uint32Array,
): void {
  for (let vertex = 0, at = 0; at < keys.length; vertex++, at += 3) {
    const next = points.count;
    const tag = tags ? tags[vertex] | 0 : 0;
    pointOf[vertex] = points.of(plusZero(keys[at]), plusZero(keys[at + 1]), plusZero(keys[at + 2]), tag);
    if (points.count > next) vertexOf[next] = vertex;
  }
}

/** −0 has other bits than 0, and is the same place. */
const plusZero = (bits: number): number => (bits << 1 === 0 ? 0 : bits);

function cellsOf(positions: Float32Array, spacing: number): Int32Array {
  const cells = new Int32Array(positions.length);
  for (let at = 0; at < cells.length; at++) cells[at] = Math.floor(positions[at] / spacing + 0.5);
  return cells;
}
