// What is seen of a mesh from all around. Every line of sight from a camera outside the mesh's convex hull is
// a line of some parallel view, so parallel views stand for perspective ones too.
import { buildFaceTree, type FaceTree, faceBits, OcclusionCuller } from '../occlusion/index.js';
import type { Mesh } from '../../lib/mesh/mesh.js';
import { finish } from '../geometry/index.js';
import { cross, dot, Vector3f } from '../../lib/hack/vector.js';

export interface View {
  readonly towardViewer: Vector3f;
  readonly isCloseUp: boolean;
  /** The face that each sample shows, or −1. The next view overwrites it. */
  readonly owners: Int32Array;
  /** A bit for each translucent face that has shown in any view so far. */
  readonly seen: Int32Array;
}

/**
 * Returns a function that draws view number 0, 1, 2, … on `size` by `size` samples, with or without the backs
 * of one-sided faces. However many are drawn, they are spread evenly. Faces from `opaqueFaces` on hide nothing.
 */
export function survey(mesh: Mesh, size: number, opaqueFaces = mesh.faceCount) {
  const tree = finish(buildFaceTree(mesh));
  const culler = new OcclusionCuller();
  const owners = (culler.raster.owners = new Int32Array(size * size));
  const seen = faceBits(mesh.faceCount);
  return (view: number, cullBacks: boolean): View => {
    const towardViewer = direction(view);
    // Two views in seven are close-ups, for detail that is small beside the whole, like a figure on a plain.
    const focus = view % 7 > 4 ? nodeAround(tree, (view * Math.SQRT2) % 1) : 0;
    const settings = {
      toClip: frame(tree.boxes, focus, towardViewer),
      width: size,
      height: size,
      winding: +cullBacks,
      opaqueFaces,
      samples: [0, 0],
      subpixels: 2 ** 16,
      depthBits: 24,
    };
    owners.fill(-1);
    finish(culler.mark(tree, settings, seen));
    return { towardViewer, isCloseUp: focus > 0, owners, seen };
  };
}

/**
 * First nearly along the axes and diagonals, where people put cameras and the gaps in built things line up.
 * Then Roberts' R2 sequence, wrapped on the sphere with equal areas.
 */
function direction(view: number): Vector3f {
  if (view < 27) {
    const [x, y, z] = [1, 3, 9].map((digit) => (((view / digit) | 0) % 3) - 1 + Math.sin(view * digit) / 50);
    return new Vector3f(x, y, z).normalize();
  }
  const y = 2 * ((0.3 + view * 0.754877666) % 1) - 1;
  const angle = 2 * Math.PI * (0.1 + view * 0.569840291);
  const radius = Math.sqrt(1 - y * y);
  return new Vector3f(radius * Math.cos(angle), y, radius * Math.sin(angle));
}

/**
 * The largest node with at most a quarter of the tree under it, at this fraction of the way through. One that
 * splits very unevenly is passed over: its box may be that of a few stray faces, such as the ground.
 */
function nodeAround({ links }: FaceTree, fraction: number): number {
  let node = 0;
  for (let end = links.length; links[node] > 0;) {
    const isEven = Math.min(links[node] - node, end - links[node]) > (end - node) / 8;
    if (isEven && end - node <= links.length / 4) break;
    if (fraction * links.length < links[node]) end = links[node++];
    else node = links[node];
  }
  return node;
}

/** A parallel projection that a node's box fills, with the whole mesh between its near and far planes. */
function frame(boxes: Float32Array, focus: number, towardViewer: Vector3f): Float64Array {
  const across = cross(new Vector3f(0.01, 1, 0.02), towardViewer);
  const toClip = new Float64Array(16);
  [across, cross(towardViewer, across), towardViewer.mult(-1)].forEach((axis, row) => {
    const [x0, y0, z0, x1, y1, z1] = boxes.subarray(row < 2 ? focus * 6 : 0);
    const span = Math.abs(axis.x) * (x1 - x0) + Math.abs(axis.y) * (y1 - y0) + Math.abs(axis.z) * (z1 - z0);
    const { x, y, z } = axis.mult((row < 2 ? 2 : 1.9) / (span || 1));
    const shift = -dot({ x, y, z }, { x: x0 + x1, y: y0 + y1, z: z0 + z1 }) / 2;
    [x, y, z, shift].forEach((value, column) => (toClip[column * 4 + row] = value));
  });
  toClip[15] = 1;
  return toClip;
}
