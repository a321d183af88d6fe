// A plain rasteriser that follows GL's rules at a chosen subpixel precision, to hold occlusion culling against.
import { finish } from '../../../addons/geometry/index.ts';
import { buildFaceTree } from '../../../addons/occlusion/face-tree.ts';
import { faceBits, OcclusionCuller, takeFaces } from '../../../addons/occlusion/culler.ts';

const culler = new OcclusionCuller();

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
export function keptFaces(mesh, settings) {
  const tree = finish(buildFaceTree(mesh));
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
  const m = Float32Array.from(toClip);
  const clipOf = (at, row) => {
    let sum = m[12 + row];
    for (let axis = 0; axis < 3; axis++) sum = fround(sum + fround(m[axis * 4 + row] * positions[at + axis]));
    return sum;
  };
  const steps = 2 ** bits;
  const snap = (value, size) => round(fround(((value + 1) * size) / 2) * steps) / steps;
  const corners = Array.from({ length: positions.length / 3 }, (_, vertex) => {
    const at = vertex * 3;
    const w = clipOf(at, 3);
    return { x: snap(clipOf(at, 0) / w, width), y: snap(clipOf(at, 1) / w, height), z: clipOf(at, 2) / w };
  });
  const edge = (p, q, x, y) => (q.x - p.x) * (y - p.y) - (q.y - p.y) * (x - p.x);
  const isInside = (value, p, q) => (value || p.y - q.y || q.x - p.x) > 0;

  const shown = new Int32Array((width * height * samples.length) / 2).fill(-1);
  const depths = new Float64Array(shown.length).fill(1);
  for (let face = 0; face < mesh.faceCount; face++) {
    const a = corners[indices[face * 3]];
    let b = corners[indices[face * 3 + 1]];
    let c = corners[indices[face * 3 + 2]];
    const area = edge(a, b, c.x, c.y);
    if (!area || (area * winding < 0 && !twoSided[face])) continue;
    if (area < 0) [b, c] = [c, b];
    const left = Math.max(Math.floor(Math.min(a.x, b.x, c.x)), 0);
    const right = Math.min(Math.max(a.x, b.x, c.x), width - 1);
    const top = Math.max(Math.floor(Math.min(a.y, b.y, c.y)), 0);
    const bottom = Math.min(Math.max(a.y, b.y, c.y), height - 1);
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
