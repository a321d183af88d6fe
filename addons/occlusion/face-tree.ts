// A hierarchy of boxes over a mesh's faces: sorted along a Morton curve and split where the codes differ,
// as in Lauterbach et al., "Fast BVH Construction on GPUs" (2009).
import { boundsOf } from '../../lib/mesh/bounds.js';
import type { Mesh } from '../../lib/mesh/mesh.js';
import { boundsWithoutOutliers, sortedOrder, inStretches, type Steps } from '../geometry/index.js';
import { doubled } from '../../lib/mesh/arrays.js';

export const LEAF_FACES = 64;
/** A Morton code has ten bits for each axis. */
const LAST_CELL = 1023;
/** 2³² over the golden ratio, for multiplicative hashing. */
const GOLDEN = 0x9e3779b1;

/** Node 0 is the root. A branch's first child is the next node. */
export interface FaceTree {
  readonly mesh: Mesh;
  /** 6 numbers a node: the least x, y and z, then the greatest. */
  readonly boxes: Float32Array;
  /** For a branch, its second child. For leaf number n, ~n. */
  readonly links: Int32Array;
  /** Where each leaf starts in `faces`, and where the last one ends. */
  readonly faceStarts: Uint32Array;
  /** The same for `points`. */
  readonly pointStarts: Uint32Array;
  /** The mesh's face numbers, leaf by leaf. */
  readonly faces: Uint32Array;
  /** Each leaf's own copy of the positions that it uses, so that visiting it reads memory in order. */
  readonly points: Float32Array;
  /** Three for each of `faces`: which of the leaf's points. */
  readonly corners: Uint8Array;
}

export function* buildFaceTree(mesh: Mesh): Steps<FaceTree> {
  const count = mesh.faceCount;
  const codes = yield* mortonCodes(mesh);
  const faces = yield* sortedOrder(codes, 30, new Uint32Array(count), new Uint32Array(count));

  const links: number[] = [];
  const faceStarts: number[] = [];
  const pending = [{ from: 0, to: count, parent: -1 }];
  for (let span; (span = pending.pop());) {
    const { from, to, parent } = span;
    if (parent >= 0) links[parent] = links.length;
    if (to - from <= LEAF_FACES) {
      links.push(~(faceStarts.push(from) - 1));
    } else {
      const middle = splitPoint(codes, faces, from, to);
      pending.push({ from: middle, to, parent: links.push(0) - 1 }, { from, to: middle, parent: -1 });
    }
    if (links.length % 4096 === 0) yield;
  }
  faceStarts.push(count);

  const leaves = yield* packLeaves(mesh, faces, Uint32Array.from(faceStarts));
  const tree = {
    mesh,
    faces,
    ...leaves,
    links: Int32Array.from(links),
    boxes: new Float32Array(links.length * 6),
  };
  // Children come after their parents, so going backward meets them first.
  yield* inStretches(
    links.length,
    (from, to) => fitBoxes(tree, links.length - from, links.length - to),
    4096,
  );

  return tree;
}

function* mortonCodes({ positions, indices, faceCount }: Mesh): Steps<Uint32Array> {
  const box = boundsWithoutOutliers(positions);
  const scale = LAST_CELL / 3 / Math.max(box[3] - box[0], box[4] - box[1], box[5] - box[2]);
  const codes = new Uint32Array(faceCount);
  yield* inStretches(faceCount, (from, to) => {
    for (let face = from; face < to; face++) {
      const a = indices[face * 3] * 3;
      const b = indices[face * 3 + 1] * 3;
      const c = indices[face * 3 + 2] * 3;
      for (let axis = 0; axis < 3; axis++) {
        const sum = positions[a + axis] + positions[b + axis] + positions[c + axis];
        // Faces with an outlying corner gather at the rim of the grid, where they swell few boxes.
        const cell = Math.min(Math.max((sum - 3 * box[axis]) * scale, 0), LAST_CELL);
        codes[face] |= spreadBits(cell & LAST_CELL) << axis;
      }
    }
  });
  return codes;
}

/** Puts two zero bits after each of ten. */
function spreadBits(bits: number): number {
  bits = (bits | (bits << 16)) & 0x030000ff;
  bits = (bits | (bits << 8)) & 0x0300f00f;
  bits = (bits | (bits << 4)) & 0x030c30c3;
  return (bits | (bits << 2)) & 0x09249249;
}

/** Where the highest bit that differs in this stretch turns to 1; the middle, if all codes are equal. */
function splitPoint(codes: Uint32Array, faces: Uint32Array, from: number, to: number): number {
  const differing = codes[faces[from]] ^ codes[faces[to - 1]];
  if (differing === 0) return (from + to) >>> 1;
  const bit = 1 << (31 - Math.clz32(differing));
  while (from < to) {
    const middle = (from + to) >>> 1;
    if (codes[faces[middle]] & bit) to = middle;
    else from = middle + 1;
  }
  return from;
}

type Leaves = Pick<FaceTree, 'faceStarts' | 'pointStarts' | 'points' | 'corners'>;

/** Corners at one position share a point, even if they are different vertices for the sake of their normals. */
function* packLeaves(
  { positions, indices }: Mesh,
  faces: Uint32Array,
  faceStarts: Uint32Array,
): Steps<Leaves> {
  const corners = new Uint8Array(faces.length * 3);
  const pointStarts = new Uint32Array(faceStarts.length);
  const bits = new Int32Array(positions.buffer, positions.byteOffset, positions.length);
  let points = new Int32Array(faces.length * 3 + LEAF_FACES * 9);
  // The last point made with each hash. A collision only makes a point twice.
  const recent = new Int32Array(1024).fill(-1);
  const numberPoints = (from: number, to: number): void => {
    for (let leaf = from; leaf < to; leaf++) {
      const start = pointStarts[leaf];
      let next = start;
      if ((start + LEAF_FACES * 3) * 3 > points.length) points = doubled(points);
      for (let i = faceStarts[leaf]; i < faceStarts[leaf + 1]; i++) {
        for (let corner = 0; corner < 3; corner++) {
          const at = indices[faces[i] * 3 + corner] * 3;
          const x = bits[at];
          const y = bits[at + 1];
          const z = bits[at + 2];
          const hash = Math.imul(Math.imul(Math.imul(x, GOLDEN) ^ y, GOLDEN) ^ z, GOLDEN) >>> 22;
          let point = recent[hash];
          if (
            point < start ||
            points[point * 3] !== x ||
            points[point * 3 + 1] !== y ||
            points[point * 3 + 2] !== z
          ) {
            point = recent[hash] = next++;
            points[point * 3] = x;
            points[point * 3 + 1] = y;
            points[point * 3 + 2] = z;
          }
          corners[i * 3 + corner] = point - start;
        }
      }
      pointStarts[leaf + 1] = next;
    }
  };
  yield* inStretches(faceStarts.length - 1, numberPoints, 1024);
  return { faceStarts, pointStarts, points: new Float32Array(points.buffer), corners };
}

function fitBoxes({ boxes, links, points, pointStarts }: FaceTree, after: number, last: number): void {
  for (let node = after - 1; node >= last; node--) {
    const link = links[node];
    if (link < 0) {
      boxes.set(boundsOf(points.subarray(pointStarts[~link] * 3, pointStarts[~link + 1] * 3)), node * 6);
      continue;
    }
    for (let i = 0; i < 6; i++) {
      boxes[node * 6 + i] = (i < 3 ? Math.min : Math.max)(boxes[node * 6 + 6 + i], boxes[link * 6 + i]);
    }
  }
}
