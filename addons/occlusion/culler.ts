// What can be seen of a mesh from one camera: the faces that point the right way, are on screen, cover a sample
// and are not behind others. The tree is walked from near to far and drawn into a depth buffer as it goes, so a
// hidden box is dropped with all that is in it (Greene, Kass and Miller, "Hierarchical Z-Buffer Visibility", 1993).
import { BOTTOM, DEPTH_STEPS, DepthRaster, LEFT, NEAREST, RIGHT, TOP } from './depth-raster.js';
import { LEAF_FACES, type FaceTree } from './face-tree.js';
import type { Matrix } from '../../lib/mesh/matrix.js';
import type { Steps } from '../geometry/index.js';
import { doubled } from '../../lib/mesh/arrays.js';

/** How GL will rasterise one draw. */
export interface RasterSettings {
  /** From model to clip coordinates. */
  readonly toClip: Matrix;
  readonly width: number;
  readonly height: number;
  /** Which one-sided faces are drawn: 1 for those that run anticlockwise with y up, −1 for clockwise, 0 for all. */
  readonly winding: number;
  /** Faces from this number on are translucent: they can be hidden, but hide nothing. */
  readonly opaqueFaces: number;
  /** x, y pairs: where in a pixel the samples lie, from its centre. */
  readonly samples: readonly number[];
  /** The rasteriser rounds corners to this many steps in a pixel, or to any finer grid. */
  readonly subpixels: number;
  readonly depthBits: number;
}

/** A generous bound on the relative error of a few single-precision operations. */
const FLOAT32_ERROR = 2 ** -22;
/** Sums that are larger than this may overflow in single precision. */
const FLOAT32_SAFE = 2 ** 120;
/** In pixels. A face whose place is less sure is kept untested: the test's cost grows with the square of the blur. */
const MOST_BLUR = 1;
const IN_ORDER = Uint8Array.of(0, 1, 2);

/** Holds the working memory, so one culler serves any number of meshes, one at a time. */
export class OcclusionCuller {
  readonly raster = new DepthRaster();
  #tree!: FaceTree;
  #settings!: RasterSettings;
  #seen!: Int32Array;
  /** `toClip` followed by the viewport. */
  readonly #toScreen = new Float64Array(16);
  /** What a unit of the model's x, y and z, and the translation, add to `#xyError` and to `#zError`. */
  readonly #xyErrorRates = new Float64Array(4);
  readonly #zErrorRates = new Float64Array(4);
  /** How far off GL's arithmetic may be for the points in hand, before division by w. */
  #xyError = 0.5;
  #zError = 0.5;
  /** How far GL's rounding to its subpixel grid, and to the depth buffer's steps, may move a point. */
  #xyRounding = 0.5;
  #zRounding = 0.5;
  readonly #stack = new Int32Array(128);
  #stackSize = 0;
  readonly #rect = new Float64Array(6);
  /** Three numbers for each face that showed when it was drawn: the face, a sample, its depth there. */
  #candidates = new Int32Array(3 * 4096);
  #candidateEnd = 0;

  /** Sets bit `face` of `seen` for each face that may show. */
  *mark(tree: FaceTree, settings: RasterSettings, seen: Int32Array): Steps<void> {
    this.#tree = tree;
    this.#settings = settings;
    this.#seen = seen;
    this.raster.resize(settings.width, settings.height);
    this.#xyRounding = 0.5 / settings.subpixels;
    this.#zRounding = 2 ** (2 - settings.depthBits);
    // With several samples a pixel, SwiftShader is seen to take depth from elsewhere in the pixel.
    this.raster.depthShift = settings.samples.length > 2 ? 0.75 : 0;
    for (let i = 0; i < settings.samples.length && tree.faces.length > 0; i += 2) {
      this.#setSample(settings.samples[i], settings.samples[i + 1]);
      if (!this.#isOnScreen(0)) continue;
      this.raster.clear(this.#rect[TOP], this.#rect[BOTTOM]);
      this.#stack[0] = this.#candidateEnd = 0;
      this.#stackSize = 1;
      while (this.#walk(512)) yield;
      this.#confirmCandidates();
    }
  }

  #setSample(sampleX: number, sampleY: number): void {
    const { toClip, width, height } = this.#settings;
    const m = this.#toScreen;
    for (let column = 0; column < 4; column++) {
      const at = column * 4;
      const [x, y, z, w] = [toClip[at], toClip[at + 1], toClip[at + 2], toClip[at + 3]];
      m[at] = ((x + w) * width) / 2 - (0.5 + sampleX) * w;
      m[at + 1] = ((y + w) * height) / 2 - (0.5 + sampleY) * w;
      m[at + 2] = z;
      m[at + 3] = w;
      this.#xyErrorRates[column] =
        (FLOAT32_ERROR * (Math.abs(x) + Math.abs(y) + Math.abs(w)) * Math.max(width, height)) / 2;
      this.#zErrorRates[column] = FLOAT32_ERROR * (Math.abs(z) + Math.abs(w));
    }
  }

  /**
   * Sets the errors for points whose coordinates are no larger than these: rounding errors grow with the terms of a
   * sum, however small the sum is. Each box has its own, so that one huge coordinate does not blur the whole mesh.
   */
  #boundErrors(x: number, y: number, z: number): void {
    const xyRates = this.#xyErrorRates;
    const zRates = this.#zErrorRates;
    const xyError = xyRates[0] * x + xyRates[1] * y + xyRates[2] * z + xyRates[3];
    const zError = zRates[0] * x + zRates[1] * y + zRates[2] * z + zRates[3];
    // Written so that NaN is unsafe too.
    const isSafe = xyError + zError < FLOAT32_SAFE * FLOAT32_ERROR;
    this.#xyError = isSafe ? xyError : Infinity;
    this.#zError = isSafe ? zError : Infinity;
  }

  /** Visits up to `nodes` nodes, and returns whether there are more. */
  #walk(nodes: number): boolean {
    const { links, boxes } = this.#tree;
    const stack = this.#stack;
    const m = this.#toScreen;
    while (this.#stackSize > 0 && nodes-- > 0) {
      const node = stack[--this.#stackSize];
      if (!this.#isOnScreen(node) || this.raster.isHidden(this.#rect)) continue;
      const link = links[node];
      if (link < 0) {
        this.#drawLeaf(~link);
        continue;
      }
      let secondIsDeeperBy = 0;
      for (let axis = 0, first = node * 6 + 6, second = link * 6; axis < 3; axis++, first++, second++) {
        secondIsDeeperBy +=
          m[axis * 4 + 2] * (boxes[second] + boxes[second + 3] - boxes[first] - boxes[first + 3]);
      }
      stack[this.#stackSize++] = secondIsDeeperBy > 0 ? link : node + 1;
      stack[this.#stackSize++] = secondIsDeeperBy > 0 ? node + 1 : link;
    }
    return this.#stackSize > 0;
  }

  /** Puts the samples around a node's box, and its least depth, in `#rect`, and bounds its errors. False if there are no samples. */
  #isOnScreen(node: number): boolean {
    const { boxes } = this.#tree;
    const { width, height } = this.raster;
    const m = this.#toScreen;
    const rect = this.#rect;
    const at = node * 6;
    const ex = (boxes[at + 3] - boxes[at]) / 2;
    const ey = (boxes[at + 4] - boxes[at + 1]) / 2;
    const ez = (boxes[at + 5] - boxes[at + 2]) / 2;
    const x = boxes[at] + ex;
    const y = boxes[at + 1] + ey;
    const z = boxes[at + 2] + ez;
    this.#boundErrors(Math.abs(x) + ex, Math.abs(y) + ey, Math.abs(z) + ez);
    const w = m[3] * x + m[7] * y + m[11] * z + m[15];
    const leastW = w - Math.abs(m[3]) * ex - Math.abs(m[7]) * ey - Math.abs(m[11]) * ez;
    if (!(leastW > this.#zError)) {
      // Part of the box may be behind the camera, or not finite. It has no place on the screen, so may cover any of it.
      rect.set([0, 0, -Infinity, width - 1, height - 1]);
      return !this.#isOutside(at);
    }
    const perW = 1 / w;
    const mostPerW = 1 / leastW;
    for (let row = 0; row < 3; row++) {
      // If the centre projects to c, any point projects to c + (row − c·w)/w, and the numerator is linear.
      const c = (m[row] * x + m[row + 4] * y + m[row + 8] * z + m[row + 12]) * perW;
      const spread =
        Math.abs(m[row] - c * m[3]) * ex +
        Math.abs(m[row + 4] - c * m[7]) * ey +
        Math.abs(m[row + 8] - c * m[11]) * ez;
      const reach =
        row === NEAREST
          ? (spread + this.#zError) * mostPerW + this.#zRounding
          : (spread + this.#xyError) * mostPerW + this.#xyRounding;
      rect[row] = c - reach;
      rect[row + 3] = c + reach;
    }
    rect[LEFT] = Math.max(Math.ceil(rect[LEFT]), 0);
    rect[TOP] = Math.max(Math.ceil(rect[TOP]), 0);
    rect[RIGHT] = Math.min(Math.floor(rect[RIGHT]), width - 1);
    rect[BOTTOM] = Math.min(Math.floor(rect[BOTTOM]), height - 1);
    return !(rect[LEFT] > rect[RIGHT] || rect[TOP] > rect[BOTTOM]);
  }

  /** Whether a box is wholly past one side of the view, taken a pixel out. This holds for any sign of w. */
  #isOutside(at: number): boolean {
    const { boxes } = this.#tree;
    const m = this.#toScreen;
    for (let side = 0; side < 4; side++) {
      const row = side & 1;
      const far = row ? this.raster.height : this.raster.width;
      let most = 2 * this.#xyError;
      for (let axis = 0; axis < 4; axis++) {
        const k = side < 2 ? m[axis * 4 + row] + m[axis * 4 + 3] : far * m[axis * 4 + 3] - m[axis * 4 + row];
        most += axis < 3 ? k * boxes[at + axis + (k > 0 ? 3 : 0)] : k;
      }
      if (most < 0) return true;
    }
    return false;
  }

  #drawLeaf(leaf: number): void {
    const { faceStarts, pointStarts, faces, corners, points } = this.#tree;
    if (this.#candidateEnd + LEAF_FACES * 3 > this.#candidates.length)
      this.#candidates = doubled(this.#candidates);
    this.#project(points, pointStarts[leaf] * 3, pointStarts[leaf + 1] * 3);
    this.#drawFaces(faces, corners, faceStarts[leaf], faceStarts[leaf + 1], this.#settings.opaqueFaces);
  }

  /** Takes some xyz triples to the screen, and tells the raster how far off GL's results may be. */
  #project(positions: Float32Array, from: number, to: number): void {
    const m = this.#toScreen;
    const { raster } = this;
    const { points } = raster;
    // In locals, or each store to `points` would make the engine load them again.
    // prettier-ignore
    const xx = m[0], xy = m[4], xz = m[8], x1 = m[12],
      yx = m[1], yy = m[5], yz = m[9], y1 = m[13],
      zx = m[2], zy = m[6], zz = m[10], z1 = m[14],
      wx = m[3], wy = m[7], wz = m[11], w1 = m[15];
    const zError = this.#zError;
    let mostPerW = 0;
    for (let i = from, at = 0; i < to; i += 3, at += 3) {
      const x = positions[i];
      const y = positions[i + 1];
      const z = positions[i + 2];
      const w = wx * x + wy * y + wz * z + w1;
      const depth = zx * x + zy * y + zz * z + z1;
      // GL cuts a face at the near plane. NaN sends such a face down the path where nothing is sure.
      const perW = w > 0 && depth + w > zError ? 1 / w : NaN;
      if (perW > mostPerW) mostPerW = perW;
      points[at] = (xx * x + xy * y + xz * z + x1) * perW;
      points[at + 1] = (yx * x + yy * y + yz * z + y1) * perW;
      points[at + 2] = depth * perW;
    }
    raster.blur = this.#xyRounding + this.#xyError * mostPerW;
    raster.depthBlur = this.#zRounding + this.#zError * mostPerW;
  }

  /** Notes as candidates the faces that may show. Most fail the first tests, so those come cheapest first. */
  #drawFaces(faces: Uint32Array, corners: Uint8Array, from: number, to: number, opaqueFaces: number): void {
    const { raster } = this;
    const { points } = raster;
    const { twoSided } = this.#tree.mesh;
    const { winding } = this.#settings;
    const candidates = this.#candidates;
    const { blur } = raster;
    if (!(blur < MOST_BLUR)) {
      for (let i = from; i < to; i++) this.#keep(faces[i]);
      return;
    }
    for (let i = from; i < to; i++) {
      const a = corners[i * 3] * 3;
      const b = corners[i * 3 + 1] * 3;
      const c = corners[i * 3 + 2] * 3;
      const ax = points[a];
      const ay = points[a + 1];
      const bx = points[b];
      const by = points[b + 1];
      const cx = points[c];
      const cy = points[c + 1];
      const left = Math.min(ax, bx, cx) - blur;
      const right = Math.max(ax, bx, cx) + blur;
      const top = Math.min(ay, by, cy) - blur;
      const bottom = Math.max(ay, by, cy) + blur;
      const area = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax);
      // Rounding can turn a sliver over. This bounds what it can add to the area.
      const slack = 2 * blur * (right - left + bottom - top);
      const face = faces[i];
      const facing = twoSided[face] ? 0 : area * winding;
      // Negative if the box holds no sample or the face is surely a back. One test is mispredicted less than three.
      if (Math.min(Math.floor(right) - left, Math.floor(bottom) - top, facing + slack) < 0) continue;
      if (Number.isNaN(area)) {
        this.#keep(face);
        continue;
      }
      const hides = face < opaqueFaces && facing >= 0;
      // A face without area may get some by rounding, and is drawn only if it then runs the way of a front.
      const isAnticlockwise = (area || winding) > 0;
      const witness = raster.draw(a, isAnticlockwise ? b : c, isAnticlockwise ? c : b, hides, face);
      if (witness < 0) continue;
      candidates[this.#candidateEnd++] = face;
      candidates[this.#candidateEnd++] = witness;
      candidates[this.#candidateEnd++] = raster.witnessDepth;
    }
  }

  /** Faces drawn later may have covered a candidate. If they covered its witness, it is looked at again. */
  #confirmCandidates(): void {
    const { positions, indices } = this.#tree.mesh;
    const { depth } = this.raster;
    const candidates = this.#candidates;
    const triangle = new Float32Array(9);
    const one = new Uint32Array(1);
    for (let at = 0, end = this.#candidateEnd; at < end; at += 3) {
      const face = (one[0] = candidates[at]);
      if (candidates[at + 2] > depth[candidates[at + 1]] * DEPTH_STEPS) {
        for (let i = 0; i < 9; i++) triangle[i] = positions[indices[face * 3 + ((i / 3) | 0)] * 3 + (i % 3)];
        this.#boundErrors(largest(triangle, 0), largest(triangle, 1), largest(triangle, 2));
        this.#project(triangle, 0, 9);
        this.#candidateEnd = at;
        this.#drawFaces(one, IN_ORDER, 0, 1, 0);
        if (this.#candidateEnd === at) continue;
      }
      this.#keep(face);
    }
  }

  #keep(face: number): void {
    this.#seen[face >> 5] |= 1 << face;
  }
}

/** The size of the largest of a triangle's three coordinates on this axis. */
function largest(triangle: Float32Array, axis: number): number {
  return Math.max(Math.abs(triangle[axis]), Math.abs(triangle[axis + 3]), Math.abs(triangle[axis + 6]));
}

/** A bit for each face, all clear. */
export function faceBits(faceCount: number): Int32Array {
  return new Int32Array((faceCount >> 5) + 1);
}

/** Writes the numbers of the set bits to `out` in order, clears them, and counts them. */
export function takeFaces(bits: Int32Array, out: Uint32Array): number {
  let count = 0;
  for (let word = 0; word < bits.length; word++) {
    for (let rest = bits[word]; rest !== 0; rest &= rest - 1)
      out[count++] = word * 32 + 31 - Math.clz32(rest & -rest);
  }
  bits.fill(0);
  return count;
}
