// Back-to-front order for the faces of several meshes.
//
// Sorting by depth is right wherever two faces' depth ranges do not overlap, and nearly right among small faces.
// Where they do overlap, each face's plane decides, as in Newell, Newell and Sancha's method (1972).
import { compareFaces } from './in-front.js';
import type { Matrix } from '../../lib/mesh/matrix.js';
import type { Mesh } from '../../lib/mesh/mesh.js';
import { sortedOrder, finish, middleRange, OUTLIER_DISTANCE } from '../geometry/index.js';

/** Some faces of a mesh, as one camera sees them. */
export interface Layer {
  readonly mesh: Mesh;
  readonly faces: Uint32Array;
  readonly toClip: Matrix;
}

const KEY_BITS = 22;
/** Pairs of faces that may be looked at, besides a few dozen for each face. That covers all of about 5,000 faces. */
const PAIRS = 1_000_000;
/** Cells across the grid that tells which faces may share pixels. */
const GRID = 64;

/** Keeps its arrays from frame to frame. Inside, faces are numbered through all layers in turn. */
export class DepthOrder {
  #layers: readonly Layer[] = [];
  #count = 0;
  #capacity = -1;
  #layerOf!: Uint32Array;
  #faceOf!: Uint32Array;
  #keys!: Uint32Array;
  #arrays!: Uint32Array[];
  /** Each face's nearest and farthest depth. */
  #depths!: Float32Array;
  /** Each face's least x and y on screen, then its greatest. */
  #boxes!: Float32Array;
  #hasBoxes = false;
  readonly #first = new Float64Array(12);
  readonly #second = new Float64Array(12);

  /** Calls `draw` with runs of one layer's faces, back to front. */
  sort(layers: readonly Layer[], draw: (layer: number, faces: Uint32Array) => void): void {
    const [least, range, extent] = this.#measure(layers);
    const count = this.#count;
    const depths = this.#depths;
    const keys = this.#keys.subarray(0, count);
    const scale = (2 ** KEY_BITS - 1) / (range || 1);
    // By nearest corner. At a silhouette a front and a back share theirs, and the farthest breaks the tie.
    const most = least + range;
    for (let i = 0; i < count; i++) {
      const near = Math.min(Math.max(depths[i * 2], least), most);
      const far = Math.min(Math.max(depths[i * 2 + 1], least), most);
      keys[i] = Math.max(most - near * 0.99 - far * 0.01, 0) * scale;
    }
    const [one, two, three] = this.#arrays.map((array) => array.subarray(0, count));
    // An even number of passes leaves the result in the first array.
    const order = finish(sortedOrder(keys, KEY_BITS, one, two));
    this.#untangle(order, this.#leastExtentToCheck(range, extent), two);
    const batched = layers.length > 1 ? this.#batch(order, two, three) : order;

    const layerOf = this.#layerOf;
    for (let i = 0, start = 0; i < count; i++) {
      keys[i] = this.#faceOf[batched[i]];
      if (i + 1 < count && layerOf[batched[i + 1]] === layerOf[batched[i]]) continue;
      draw(layerOf[batched[i]], keys.subarray(start, (start = i + 1)));
    }
    this.#layers = [];
  }

  /** Fills in the depths. Returns the least of them, their range, and the sum of the faces' extents. */
  #measure(layers: readonly Layer[]): [number, number, number] {
    const count = (this.#count = layers.reduce((sum, { faces }) => sum + faces.length, 0));
    this.#layers = layers;
    this.#hasBoxes = false;
    if (count > this.#capacity) {
      const capacity = (this.#capacity = Math.ceil(count * 1.25));
      [this.#layerOf, this.#faceOf, this.#keys, ...this.#arrays] = Array.from(
        { length: 6 },
        () => new Uint32Array(capacity),
      );
      this.#depths = new Float32Array(capacity * 2);
      this.#boxes = new Float32Array(capacity * 4);
    }
    const depths = this.#depths;
    for (let layer = 0, i = 0; layer < layers.length; layer++) {
      const {
        faces,
        toClip: m,
        mesh: { positions, indices },
      } = layers[layer];
      this.#layerOf.fill(layer, i, i + faces.length);
      this.#faceOf.set(faces, i);
      const [x, y, z, w] = [m[2], m[6], m[10], m[14]];
      for (let n = 0; n < faces.length; n++, i++) {
        const a = indices[faces[n] * 3] * 3;
        const b = indices[faces[n] * 3 + 1] * 3;
        const c = indices[faces[n] * 3 + 2] * 3;
        const depthA = x * positions[a] + y * positions[a + 1] + z * positions[a + 2];
        const depthB = x * positions[b] + y * positions[b + 1] + z * positions[b + 2];
        const depthC = x * positions[c] + y * positions[c + 1] + z * positions[c + 2];
        depths[i * 2] = Math.min(depthA, depthB, depthC) + w;
        depths[i * 2 + 1] = Math.max(depthA, depthB, depthC) + w;
      }
    }

    // An outlying depth would leave all other faces with one key, so it is left out of the range. So is NaN.
    const [from] = middleRange(depths, 0, 2, count * 2);
    const [, to] = middleRange(depths, 1, 2, count * 2);
    const reach = OUTLIER_DISTANCE * (to - from) || Number.MAX_VALUE;
    let least = Infinity;
    let most = -Infinity;
    let extent = 0;
    for (let i = 0; i < count * 2; i += 2) {
      if (!(depths[i] >= from - reach && depths[i + 1] <= to + reach)) continue;
      least = Math.min(least, depths[i]);
      most = Math.max(most, depths[i + 1]);
      extent += depths[i + 1] - depths[i];
    }
    return [least, most - least, extent];
  }

  /** All faces are checked if that is affordable, and otherwise those much deeper than the rest. */
  #leastExtentToCheck(range: number, extent: number): number {
    const count = this.#count;
    const depths = this.#depths;
    // A face overlaps in depth with about extent/range of the others.
    if (!((extent / range) * count > PAIRS)) return 0;
    for (let least = (4 * extent) / count; ; least *= 2) {
      let sum = 0;
      for (let i = 0; i < count * 2; i += 2)
        if (depths[i + 1] - depths[i] > least) sum += Math.min(depths[i + 1] - depths[i], range);
      if (least > range || !((sum / range) * count > PAIRS + 32 * count)) return least;
    }
  }

  /** Pulls each face ahead of those that it is behind. */
  #untangle(order: Uint32Array, leastExtent: number, spare: Uint32Array): void {
    const depths = this.#depths;
    const boxes = this.#boxes;
    /** For each face, those that have to come before it. */
    const behind = new Map<number, number[]>();
    let tangled = false;
    let pairsLeft = 4 * (PAIRS + 32 * order.length);
    for (let i = 1; i < order.length && pairsLeft > 0; i++) {
      const a = order[i];
      const far = depths[a * 2 + 1];
      if (!(far - depths[a * 2] > leastExtent)) continue;
      this.#findBoxes();
      const cornersOfA = this.#corners(a, this.#first);
      for (let j = i - 1; j >= 0 && depths[order[j] * 2] < far; j--, pairsLeft--) {
        const b = order[j];
        const apart =
          boxes[a * 4] >= boxes[b * 4 + 2] ||
          boxes[b * 4] >= boxes[a * 4 + 2] ||
          boxes[a * 4 + 1] >= boxes[b * 4 + 3] ||
          boxes[b * 4 + 1] >= boxes[a * 4 + 3];
        if (apart) continue;
        // Coplanar faces keep the order in which they were drawn.
        const side = compareFaces(cornersOfA, this.#corners(b, this.#second), b - a);
        if (side === 0) continue;
        const [back, front] = side > 0 ? [a, b] : [b, a];
        if (!behind.get(front)?.push(back)) behind.set(front, [back]);
        tangled ||= side > 0;
      }
    }
    if (!tangled) return;

    // Depth-first, so that a cycle is simply cut where it closes.
    const entered = this.#keys.fill(0, 0, order.length);
    const stack: number[] = [];
    let done = 0;
    for (const start of order) {
      if (entered[start]++ === 0) stack.push(start);
      while (stack.length > 0) {
        const next = behind.get(stack[stack.length - 1])?.pop();
        if (next === undefined) spare[done++] = stack.pop() as number;
        else if (entered[next]++ === 0) stack.push(next);
      }
    }
    order.set(spare);
  }

  /** Clip x, y, z and w of each corner. */
  #corners(i: number, out: Float64Array): Float64Array {
    const {
      mesh: { positions, indices },
      toClip: m,
    } = this.#layers[this.#layerOf[i]];
    for (let corner = 0; corner < 3; corner++) {
      const at = indices[this.#faceOf[i] * 3 + corner] * 3;
      for (let k = 0; k < 4; k++) {
        out[corner * 4 + k] =
          m[k] * positions[at] + m[k + 4] * positions[at + 1] + m[k + 8] * positions[at + 2] + m[k + 12];
      }
    }
    return out;
  }

  #findBoxes(): void {
    if (this.#hasBoxes) return;
    this.#hasBoxes = true;
    const boxes = this.#boxes;
    for (let i = 0; i < this.#count; i++) {
      const p = this.#corners(i, this.#first);
      // A face that reaches behind the camera may be anywhere on screen.
      const inFront = Math.min(p[3], p[7], p[11]) > 0;
      for (let k = 0; k < 2; k++) {
        const a = p[k] / p[3];
        const b = p[k + 4] / p[7];
        const c = p[k + 8] / p[11];
        boxes[i * 4 + k] = inFront ? Math.max(Math.min(a, b, c), -1) : -1;
        boxes[i * 4 + k + 2] = inFront ? Math.min(Math.max(a, b, c), 1) : 1;
      }
    }
  }

  /**
   * Changing layer costs a draw call, and shapes side by side interleave in depth thousands of times. Order
   * matters only where faces share pixels, so each joins the earliest batch of its layer that is not before
   * one already in its grid cells. Batch n is of layer n mod the number of layers.
   */
  #batch(order: Uint32Array, one: Uint32Array, two: Uint32Array): Uint32Array {
    this.#findBoxes();
    const boxes = this.#boxes;
    const layers = this.#layers.length;
    const keys = this.#keys.subarray(0, order.length);
    const cells = new Uint32Array(GRID * GRID);
    const cell = (at: number): number => ((boxes[at] + 1) * (GRID / 2 - 1e-6)) | 0;
    let last = 0;
    for (let i = 0; i < order.length; i++) {
      const at = order[i] * 4;
      const left = cell(at);
      const top = cell(at + 1);
      const right = cell(at + 2);
      const bottom = cell(at + 3);
      let batch = 0;
      for (let y = top; y <= bottom; y++)
        for (let x = left; x <= right; x++) batch = Math.max(batch, cells[y * GRID + x]);
      batch += (this.#layerOf[order[i]] + layers - (batch % layers)) % layers;
      for (let y = top; y <= bottom; y++) for (let x = left; x <= right; x++) cells[y * GRID + x] = batch;
      last = Math.max(last, (keys[i] = batch));
    }
    const batched = finish(sortedOrder(keys, 32 - Math.clz32(last), one, two));
    for (let i = 0; i < order.length; i++) batched[i] = order[batched[i]];
    return batched;
  }
}
