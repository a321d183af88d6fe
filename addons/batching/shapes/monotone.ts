// The triangles that libtess, p5's tessellator, makes of a polygon that a sweep line crosses only twice: any convex
// one, and many others. Which triangles they are shows where colours, texture coordinates or depths vary across the
// polygon, so this is libtess's own method (tessmono.c and normal.c), without the mesh that the general case needs.
import { grown } from '../stream.js';
import { POINT_SIZE, STROKE, type Figure } from './figure.js';

export class Monotone {
  /** For each point its place in the plane of the sweep, and its neighbours anticlockwise. */
  #s: Float64Array = new Float64Array(0);
  #t: Float64Array = new Float64Array(0);
  #next: Int32Array = new Int32Array(0);
  #previous: Int32Array = new Int32Array(0);
  /** Whether a triangle has come out inside out or with no area, so that the outline may cross or touch itself. */
  #isTangled = false;

  /** Adds the faces. Returns false, with none added, if it takes libtess. */
  triangulate(figure: Figure, isFlat: boolean): boolean {
    const { count } = figure;
    if (this.#s.length < count) {
      this.#s = grown(this.#s, count);
      this.#t = grown(this.#t, count);
      this.#next = grown(this.#next, count);
      this.#previous = grown(this.#previous, count);
    }
    const area = this.#project(figure, isFlat);
    const rightmost = area !== 0 ? this.#link(figure, isFlat && area < 0) : -1;
    if (rightmost < 0) return false;
    this.#isTangled = false;
    this.#cutAll(figure, rightmost);
    const { faces } = figure;
    if (this.#isTangled) faces.length = 0;
    // libtess gives the last triangle first.
    for (let a = 0, b = faces.length - 3; a < b; a += 3, b -= 3)
      for (let k = 0; k < 3; k++) faces.swap(a + k, b + k);
    return !this.#isTangled;
  }

  /** Drops the axis along which the polygon's normal is longest. Returns twice the area that is left. */
  #project({ points, count }: Figure, isFlat: boolean): number {
    const axis = isFlat ? 2 : normalAxis(points, count);
    const s = this.#s;
    const t = this.#t;
    for (let i = 0; i < count; i++) {
      s[i] = points[i * POINT_SIZE + ((axis + 1) % 3)];
      t[i] = points[i * POINT_SIZE + ((axis + 2) % 3)];
    }
    let area = 0;
    for (let i = 0, before = count - 1; i < count; before = i++)
      area += (s[before] - s[i]) * (t[before] + t[i]);
    // Only a polygon at constant z is given its normal. Any other is looked at from the side where it runs anticlockwise.
    if (!isFlat && area < 0) for (let i = 0; i < count; i++) t[i] = -t[i];
    return area;
  }

  /** Links the points into a ring, less those that repeat. Returns the rightmost, or −1 if there is not just one. */
  #link(figure: Figure, isBackward: boolean): number {
    const { count } = figure;
    const forward = isBackward ? this.#previous : this.#next;
    const backward = isBackward ? this.#next : this.#previous;
    let first = -1;
    let last = -1;
    let linked = 0;
    for (let i = 0, before = count - 1; i < count; before = i++) {
      if (this.#s[i] === this.#s[before] && this.#t[i] === this.#t[before]) {
        // libtess would take the mean of the two.
        if (!figure.agree(i, before, 0, STROKE)) return -1;
        continue;
      }
      if (last < 0) first = i;
      else backward[(forward[last] = i)] = last;
      last = i;
      linked++;
    }
    if (linked < 3) return -1;
    backward[(forward[last] = first)] = last;

    let rightmost = -1;
    for (let point = first; linked-- > 0; point = forward[point]) {
      if (!this.#precedes(forward[point], point) || !this.#precedes(backward[point], point)) continue;
      if (rightmost >= 0) return -1;
      rightmost = point;
    }
    return rightmost;
  }

  /** From right to left, cuts off every triangle that can be as the upper or the lower chain moves on. */
  #cutAll(figure: Figure, rightmost: number): void {
    const next = this.#next;
    const previous = this.#previous;
    let upper = rightmost;
    let lower = previous[upper];
    let lastCut = upper;
    while (next[upper] !== lower) {
      if (this.#precedes(next[upper], lower)) {
        while (next[lower] !== upper) {
          const middle = next[lower];
          if (!this.#precedes(next[middle], middle) && this.#height(lower, middle, next[middle]) > 0) break;
          lastCut = this.#cut(figure, middle);
        }
        lower = previous[lower];
      } else {
        while (next[lower] !== upper) {
          const before = previous[upper];
          if (!this.#precedes(before, upper) && this.#height(next[upper], upper, before) < 0) break;
          lastCut = upper = this.#cut(figure, upper);
        }
        upper = next[upper];
      }
    }
    while (next[next[lower]] !== upper) lastCut = this.#cut(figure, next[lower]);
    this.#addFace(figure, lastCut, next[lastCut], next[next[lastCut]]);
  }

  /** Cuts off the triangle at a point, and returns the point before it. */
  #cut(figure: Figure, point: number): number {
    const before = this.#previous[point];
    const after = this.#next[point];
    this.#addFace(figure, after, before, point);
    this.#previous[(this.#next[before] = after)] = before;
    return before;
  }

  #addFace(figure: Figure, a: number, b: number, c: number): void {
    const s = this.#s;
    const t = this.#t;
    const left = (s[b] - s[a]) * (t[c] - t[a]);
    const right = (t[b] - t[a]) * (s[c] - s[a]);
    // Points in a row may round either way.
    if (left - right <= 1e-12 * (Math.abs(left) + Math.abs(right))) this.#isTangled = true;
    figure.addFace(a, b, c);
  }

  #precedes(a: number, b: number): boolean {
    return this.#s[a] < this.#s[b] || (this.#s[a] === this.#s[b] && this.#t[a] <= this.#t[b]);
  }

  /** Positive if `middle` lies above the line from `left` to `right`, and negative if below. */
  #height(left: number, middle: number, right: number): number {
    const s = this.#s;
    const t = this.#t;
    const leftGap = s[middle] - s[left];
    const rightGap = s[right] - s[middle];
    return leftGap + rightGap > 0 ? (t[middle] - t[right]) * leftGap + (t[middle] - t[left]) * rightGap : 0;
  }
}

/** libtess takes the normal of the largest triangle on the two points that lie farthest apart along an axis. */
function normalAxis(points: Float64Array, count: number): number {
  let low = 0;
  let high = 0;
  let longest = -1;
  for (let k = 0; k < 3; k++) {
    let least = 0;
    let most = 0;
    for (let at = 0; at < count * POINT_SIZE; at += POINT_SIZE) {
      if (points[at + k] < points[least + k]) least = at;
      if (points[at + k] > points[most + k]) most = at;
    }
    if (points[most + k] - points[least + k] <= longest) continue;
    longest = points[most + k] - points[least + k];
    low = least;
    high = most;
  }
  const ux = points[low] - points[high];
  const uy = points[low + 1] - points[high + 1];
  const uz = points[low + 2] - points[high + 2];
  let axis = 2;
  let largest = 0;
  for (let at = 0; at < count * POINT_SIZE; at += POINT_SIZE) {
    const vx = points[at] - points[high];
    const vy = points[at + 1] - points[high + 1];
    const vz = points[at + 2] - points[high + 2];
    const x = Math.abs(uy * vz - uz * vy);
    const y = Math.abs(uz * vx - ux * vz);
    const z = Math.abs(ux * vy - uy * vx);
    if (x * x + y * y + z * z <= largest) continue;
    largest = x * x + y * y + z * z;
    axis = z > Math.max(x, y) ? 2 : y > x ? 1 : 0;
  }
  return axis;
}
