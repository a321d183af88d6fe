// A plain rasteriser that follows GL's rules at a chosen subpixel precision, to hold occlusion culling against.
import { finish } from '../../../addons/geometry/index.ts';
import { buildFaceTree } from '../../../addons/occlusion/face-tree.ts';
import { faceBits, Sieve, takeFaces } from '../../../addons/occlusion/occlusion.ts';

const culler = new Sieve();

/** Complete raster settings: by default one sample a pixel, and the least precision that GL may have. */
export const settingsOf = (mesh, settings) => ({
  winding: 1,
  opaqueFaces: mesh.faceCount,
  samples: [0, 0],
  subpixels: 16,
  depthBits: 24,
  ...settings,
});

/** The numbers of the faces that occlusion culling keeps. */
export function keptFaces(mesh, settings, tree = finish(buildFaceTree(mesh))) {
  const bits = faceBits(mesh.faceCount);
  finish(culler.mark(tree, settingsOf(mesh, settings), bits));
  const faces = new Uint32Array(mesh.faceCount);
  return [...faces.subarray(0, takeFaces(bits, faces))];
}

/**
 * The face that each sample shows, or −1. Corners are projected in single precision and rounded to `bits` binary
 * places, ties on an edge go to one side only, and the depth test is LEQUAL. Nothing is clipped, so every corner must
 * be in front of the camera. Up to 16 bits and 1,000 pixels, the edge functions are exact.
 */
export function rasterise(mesh, settings, bits) {
  const { toClip, width, height, winding, samples } = settingsOf(mesh, settings);
  const { positions, indices, twoSided } = mesh;
  const { fround, round } = Math;
  const corners = Array.from({ length: positions.length / 3 }, (_, vertex) => {
    const point = [...positions.subarray(vertex * 3, vertex * 3 + 3), 1];
    const [x, y, z, w] = [0, 1, 2, 3].map((row) =>
      point.reduce((sum, value, column) => fround(sum + fround(fround(toClip[column * 4 + row]) * value)), 0),
    );
    const snap = (value, size) => round(fround(((value / w + 1) * size) / 2) * 2 ** bits) / 2 ** bits;
    return { x: snap(x, width), y: snap(y, height), z: z / w };
  });
  const edge = (p, q, x, y) => (q.x - p.x) * (y - p.y) - (q.y - p.y) * (x - p.x);
  const isInside = (value, p, q) => (value || p.y - q.y || q.x - p.x) > 0;

  const shown = new Int32Array((width * height * samples.length) / 2).fill(-1);
  const depths = new Float64Array(shown.length).fill(1);
  for (let face = 0; face < mesh.faceCount; face++) {
    let [a, b, c] = [0, 1, 2].map((corner) => corners[indices[face * 3 + corner]]);
    const area = edge(a, b, c.x, c.y);
    if (!area || (area * winding < 0 && !twoSided[face])) continue;
    if (area < 0) [b, c] = [c, b];
    const range = (axis, size) => [
      Math.max(Math.floor(Math.min(a[axis], b[axis], c[axis])), 0),
      Math.min(Math.max(a[axis], b[axis], c[axis]), size - 1),
    ];
    const [[left, right], [top, bottom]] = [range('x', width), range('y', height)];
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        for (let i = 0; i < samples.length; i += 2) {
          const x = column + 0.5 + samples[i];
          const y = row + 0.5 + samples[i + 1];
          const u = edge(b, c, x, y);
          const v = edge(c, a, x, y);
          const w = edge(a, b, x, y);
          if (!isInside(u, b, c) || !isInside(v, c, a) || !isInside(w, a, b)) continue;
          const depth = (u * a.z + v * b.z + w * c.z) / Math.abs(area);
          const at = ((row * width + column) * samples.length + i) / 2;
          if (depth <= depths[at]) [depths[at], shown[at]] = [depth, face];
        }
      }
    }
  }
  return shown;
}

/** The faces that show at this precision, and are not among `kept`. */
export function holes(mesh, settings, kept, bits) {
  const allowed = new Set([-1, ...kept]);
  return [...new Set(rasterise(mesh, settings, bits))].filter((face) => !allowed.has(face));
}
