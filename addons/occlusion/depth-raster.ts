// A depth buffer that predicts what GL's will hold. Samples lie at whole x and y; depth runs from −1 to 1.
//
// GL works in single precision and rounds each corner to a subpixel grid, of which we know only how coarse it can
// be. So a point of its triangle is within some `blur` of a point of ours. A triangle *may show* if, grown by that
// blur and pulled forward by the depth that the blur can make, it reaches a sample at or before the stored depth.
// It *hides* only the samples that it covers when shrunk by the blur, at a depth pushed back as far. The samples in
// between are left to edge-samples.ts.
import { EdgeSamples } from './edge-samples.js';
import { LEAF_FACES } from './face-tree.js';

/** Where a rectangle of samples keeps its sides, and the least depth of what lies in it. */
export const LEFT = 0;
export const TOP = 1;
export const NEAREST = 2;
export const RIGHT = 3;
export const BOTTOM = 4;

/** Enough to hold a depth in a small integer. */
export const DEPTH_STEPS = 2 ** 29;

const TILE_SHIFT = 3;
const TILE = 1 << TILE_SHIFT;

export class DepthRaster {
  width = 0;
  height = 0;
  depth = new Float32Array(0);
  /** If given, receives the `id` of the triangle that each sample shows. */
  owners?: Int32Array;
  /** How far from a sample, in pixels, GL may work out its depth. */
  depthShift = 0;
  /** For each tile, a depth that none of its samples is behind. It is lowered lazily, by `isHidden`. */
  #farthest = new Float32Array(0);
  #tilesAcross = 0;
  /** x, y and z of the corners that `draw` is given. */
  readonly points = new Float64Array(LEAF_FACES * 9);
  /** How far off GL's x and y for those corners may be, in pixels. */
  blur = 0.5;
  /** The same for their z. */
  depthBlur = 0.5;
  readonly #edgeSamples = new EdgeSamples(this.points);
  /** The depth at the sample that `draw` returned, in DEPTH_STEPS and rounded toward the eye. */
  witnessDepth = 0;

  resize(width: number, height: number): void {
    this.width = width;
    this.height = height;
    this.#tilesAcross = (width >> TILE_SHIFT) + 1;
    const tiles = this.#tilesAcross * ((height >> TILE_SHIFT) + 1);
    if (this.depth.length < width * height) this.depth = new Float32Array(width * height);
    if (this.#farthest.length < tiles) this.#farthest = new Float32Array(tiles);
  }

  /** Clears rows `top` to `bottom`, and the rest of their tiles. */
  clear(top: number, bottom: number): void {
    const from = top >> TILE_SHIFT;
    const to = (bottom >> TILE_SHIFT) + 1;
    this.depth.fill(1, from * TILE * this.width, to * TILE * this.width);
    this.#farthest.fill(1, from * this.#tilesAcross, to * this.#tilesAcross);
    this.#edgeSamples.clear();
  }

  /** Whether every sample of the rectangle is nearer than its least depth. */
  isHidden(rect: Float64Array): boolean {
    const { depth, width } = this;
    const farthest = this.#farthest;
    const left = rect[LEFT] | 0;
    const top = rect[TOP] | 0;
    const right = rect[RIGHT] | 0;
    const bottom = rect[BOTTOM] | 0;
    const z = rect[NEAREST];
    for (let tileY = top >> TILE_SHIFT; tileY <= bottom >> TILE_SHIFT; tileY++) {
      const y0 = Math.max(top, tileY * TILE);
      const y1 = Math.min(bottom, tileY * TILE + TILE - 1);
      for (let tileX = left >> TILE_SHIFT; tileX <= right >> TILE_SHIFT; tileX++) {
        const tile = tileY * this.#tilesAcross + tileX;
        if (farthest[tile] < z) continue;
        const x0 = Math.max(left, tileX * TILE);
        const x1 = Math.min(right, tileX * TILE + TILE - 1);
        let most = -1;
        for (let y = y0; y <= y1; y++) {
          for (let i = y * width + x0, last = y * width + x1; i <= last; i++) most = Math.max(most, depth[i]);
          if (most >= z) return false;
        }
        if (x1 - x0 === TILE - 1 && y1 - y0 === TILE - 1) farthest[tile] = most;
      }
    }
    return true;
  }

  /**
   * Returns a sample at which the triangle may show, or −1. Its corners start at `a`, `b` and `c` in `points`
   * and run anticlockwise. If it `hides`, its depth is stored.
   */
  draw(a: number, b: number, c: number, hides: boolean, id: number): number {
    const { points, depth, width, owners, blur } = this;
    const ax = points[a];
    const ay = points[a + 1];
    const bx = points[b];
    const by = points[b + 1];
    const cx = points[c];
    const cy = points[c + 1];
    const left = Math.max(Math.ceil(Math.min(ax, bx, cx) - blur), 0);
    const right = Math.min(Math.floor(Math.max(ax, bx, cx) + blur), width - 1);
    const top = Math.max(Math.ceil(Math.min(ay, by, cy) - blur), 0);
    const bottom = Math.min(Math.floor(Math.max(ay, by, cy) + blur), this.height - 1);
    if (!(left <= right && top <= bottom)) return -1;

    // Most triangles that get here are hidden, and their box shows that sooner than their edges do.
    const az = points[a + 2];
    const bz = points[b + 2];
    const cz = points[c + 2];
    const wide = right - left > 2;
    if (
      this.depthShift === 0 &&
      !this.#reaches(left | 0, top | 0, right | 0, bottom | 0, Math.min(az, bz, cz) - this.depthBlur)
    )
      return -1;

    // Each edge function is positive inside, and changes by (dx, dy) from sample to sample.
    const dx0 = by - cy;
    const dy0 = cx - bx;
    const dx1 = cy - ay;
    const dy1 = ax - cx;
    const dx2 = ay - by;
    const dy2 = bx - ax;
    const margin0 = blur * (Math.abs(dx0) + Math.abs(dy0));
    const margin1 = blur * (Math.abs(dx1) + Math.abs(dy1));
    const margin2 = blur * (Math.abs(dx2) + Math.abs(dy2));
    let row0 = margin0 - dx0 * bx + dy0 * (top - by);
    let row1 = margin1 - dx1 * cx + dy1 * (top - cy);
    let row2 = margin2 - dx2 * ax + dy2 * (top - ay);

    const perArea = 1 / Math.max(dx1 * dy2 - dx2 * dy1, 1e-12);
    const zx = (dx1 * (bz - az) + dx2 * (cz - az)) * perArea;
    const zy = (dy1 * (bz - az) + dy2 * (cz - az)) * perArea;
    const slope = Math.abs(zx) + Math.abs(zy);
    const depthBlur = this.depthBlur + this.depthShift * slope;
    const slack = blur * slope + depthBlur;
    const nearest = Math.min(az, bz, cz) - depthBlur;
    const deepest = Math.max(az, bz, cz) + depthBlur;
    let rowZ = az - slack - zx * ax + zy * (top - ay);

    const edgeSamples = this.#edgeSamples;
    edgeSamples.blur = blur;
    let witness = -1;
    let witnessZ = 0;
    rows: for (let y = top | 0; y <= bottom; y++, row0 += dy0, row1 += dy1, row2 += dy2, rowZ += zy) {
      let from = left;
      let to = right;
      if (wide) {
        // Long thin triangles fill little of their box, so solve for the stretch of this row inside the edges.
        if (dx0 > 0) from = Math.max(from, -row0 / dx0);
        else if (dx0 < 0) to = Math.min(to, -row0 / dx0);
        if (dx1 > 0) from = Math.max(from, -row1 / dx1);
        else if (dx1 < 0) to = Math.min(to, -row1 / dx1);
        if (dx2 > 0) from = Math.max(from, -row2 / dx2);
        else if (dx2 < 0) to = Math.min(to, -row2 / dx2);
        if (from > to) continue;
      }
      for (let x = Math.ceil(from) | 0, last = to | 0, at = y * width + x; x <= last; x++, at++) {
        const z = Math.max(rowZ + zx * x, nearest);
        const stored = depth[at];
        if (z > stored) continue;
        const e0 = row0 + dx0 * x;
        const e1 = row1 + dx1 * x;
        const e2 = row2 + dx2 * x;
        if (Math.min(e0, e1, e2) < 0) continue;
        witness = at;
        witnessZ = z;
        if (!hides) break rows;
        const pushedBack = Math.min(z + 2 * slack, deepest);
        if (pushedBack >= stored) continue;
        let covered = pushedBack;
        if (!(Math.min(e0 - 2 * margin0, e1 - 2 * margin1, e2 - 2 * margin2) > 0)) {
          const steps = Math.ceil(pushedBack * DEPTH_STEPS) | 0;
          covered = edgeSamples.add(at, x, y, a, b, c, steps) / DEPTH_STEPS;
          if (covered >= stored) continue;
        }
        depth[at] = covered;
        if (owners) owners[at] = id;
      }
    }
    this.witnessDepth = Math.floor(Math.max(witnessZ, -1) * DEPTH_STEPS) | 0;
    return witness;
  }

  /** Whether any sample in this rectangle is as deep as `z`. */
  #reaches(left: number, top: number, right: number, bottom: number, z: number): boolean {
    const { depth, width } = this;
    if ((right - left + 1) * (bottom - top + 1) > 32) return true;
    for (let y = top; y <= bottom; y++) {
      for (let at = y * width + left, last = y * width + right; at <= last; at++)
        if (depth[at] >= z) return true;
    }
    return false;
  }
}
