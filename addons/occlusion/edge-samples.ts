// Samples so close to an edge that GL's rounding decides which side they are on.
//
// Such a sample is in doubt for each triangle by itself, but inside a surface one of them must get it: GL rounds a
// shared corner alike for all. Take any set of triangles, and count those that cover the sample, a front as 1 and
// a back as −1. The count is the winding number of their edges around the sample, in which an edge and its reverse
// cancel. If all the close edges cancel, the rest are too far off for rounding to move one across the sample, so
// the count is the same at every precision. If it is positive, GL draws a front there.
//
// At a silhouette, a crack or a T-junction the close edges do not cancel, and the sample hides nothing.

/** A slot holds a sample's number plus 1, the sum of its close edges' hashes, their winding number and a depth. */
const SAMPLE = 0;
const CLOSE_EDGES = 1;
const WINDING = 2;
const DEPTH = 3;
const SLOT_WORDS = 4;
/** Samples share slots, and a newcomer empties its slot. That is safe, since any set of triangles will do. */
const SLOTS = 2 ** 14;

/** Deeper than any depth. */
const NOT_COVERED = 2 ** 30 - 1;

export class EdgeSamples {
  readonly #slots = new Int32Array(SLOTS * SLOT_WORDS);
  /** How far off GL's corners may be, in pixels. A field, since a fraction passed to `add` would be allocated. */
  blur = 0.5;
  readonly #points: Float64Array;
  readonly #pointBits: Int32Array;

  /** `points` will hold x, y and z on the screen of the corners that `add` is given. */
  constructor(points: Float64Array) {
    this.#points = points;
    this.#pointBits = new Int32Array(points.buffer);
  }

  clear(): void {
    this.#slots.fill(0);
  }

  /**
   * Adds an anticlockwise triangle that comes within `blur` of the sample at (x, y), and is there no deeper than
   * `depth`. Returns a depth at which the sample is now sure to be covered, or NOT_COVERED. Both are integers.
   */
  add(sample: number, x: number, y: number, a: number, b: number, c: number, depth: number): number {
    const slots = this.#slots;
    const { blur } = this;
    const points = this.#points;
    const slot = (sample & (SLOTS - 1)) * SLOT_WORDS;
    const isKnown = slots[slot + SAMPLE] === sample + 1;
    let closeEdges = isKnown ? slots[slot + CLOSE_EDGES] : 0;
    let winding = isKnown ? slots[slot + WINDING] : 0;
    const deepest = isKnown ? Math.max(slots[slot + DEPTH], depth) : depth;

    for (let side = 0, from = c, to = a; side < 3; from = to, to = side++ === 0 ? b : c) {
      const x0 = points[from] - x;
      const y0 = points[from + 1] - y;
      const x1 = points[to] - x;
      const y1 = points[to + 1] - y;
      const cross = x0 * y1 - y0 * x1;
      // Whether the edge meets the square around the sample: by their boxes, and along the edge's normal.
      const isClose =
        Math.abs(cross) <= blur * (Math.abs(x1 - x0) + Math.abs(y1 - y0)) &&
        Math.max(Math.min(x0, x1), Math.min(y0, y1), -Math.max(x0, x1), -Math.max(y0, y1)) <= blur;
      if (isClose) closeEdges = (closeEdges + this.#edgeHash(from, to)) | 0;
      // Any other counts where it crosses the ray from the sample along +x: upward as 1, downward as −1.
      else if (y0 <= 0 && y1 > 0 && cross > 0) winding++;
      else if (y1 <= 0 && y0 > 0 && cross < 0) winding--;
    }

    slots[slot + SAMPLE] = closeEdges === 0 ? 0 : sample + 1;
    slots[slot + CLOSE_EDGES] = closeEdges;
    slots[slot + WINDING] = winding;
    slots[slot + DEPTH] = deepest;
    return closeEdges === 0 && winding > 0 ? deepest : NOT_COVERED;
  }

  /** An edge's hash is minus its reverse's. Other edges add up to 0 by chance once in some billions. */
  #edgeHash(from: number, to: number): number {
    const p = this.#pointHash(from);
    const q = this.#pointHash(to);
    // Not p − q, which would cancel around any loop, such as the rim of a pinhole.
    return (scramble(p + Math.imul(q, 3)) - scramble(q + Math.imul(p, 3))) | 0;
  }

  #pointHash(point: number): number {
    const bits = this.#pointBits;
    const at = point * 2;
    // Round numbers differ only in their high bits, which multiplying alone would shift out.
    const x = Math.imul(bits[at] ^ bits[at + 1] ^ (bits[at + 1] >>> 15), 0x9e3779b1);
    const y = Math.imul(bits[at + 2] ^ bits[at + 3] ^ (bits[at + 3] >>> 15), 0x85ebca6b);
    const z = Math.imul(bits[at + 4] ^ bits[at + 5] ^ (bits[at + 5] >>> 15), 0xc2b2ae35);
    return (x + y + z) | 0;
  }
}

/** MurmurHash3's finaliser. */
function scramble(bits: number): number {
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}
