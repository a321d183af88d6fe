// An oracle that shares nothing with the library's rasteriser: exact rays from a perspective camera, in double
// precision. Each triangle is tried against the rays through the pixels around it.
import { boundsOf } from '../../../lib/mesh/bounds.js';
import { cross, dot, Vector3f } from '../../../lib/hack/vector.js';

/** Numbers from 0 to 1, by Mulberry32. */
export function randomNumbers(seed) {
  return () => {
    let t = (seed = (seed + 0x6d2b79f5) | 0);
    t = Math.imul(t ^ (t >>> 15), t | 1);
    t ^= t + Math.imul(t ^ (t >>> 7), t | 61);
    return ((t ^ (t >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** Cameras in random directions, from just outside the sphere around the mesh to four radii away. */
export function camerasAround(mesh, count, seed = 1) {
  const random = randomNumbers(seed);
  return Array.from({ length: count }, () => {
    const z = 2 * random() - 1;
    const angle = 2 * Math.PI * random();
    const ring = Math.sqrt(1 - z * z);
    return cameraAlong(mesh, [ring * Math.cos(angle), ring * Math.sin(angle), z], 1.05 + 3 * random());
  });
}

export function cameraAlong(mesh, direction, radii) {
  const [x0, y0, z0, x1, y1, z1] = boundsOf(mesh.positions);
  const back = new Vector3f(...direction).normalize();
  const centre = new Vector3f(x0 + x1, y0 + y1, z0 + z1).mult(0.5);
  const eye = centre.add(back.mult((radii * Math.hypot(x1 - x0, y1 - y0, z1 - z0)) / 2));
  const right = cross(new Vector3f(0.13, 0.9, 0.21), back).normalize();
  return { eye, back, right, up: cross(back, right), slope: 0.85 / radii };
}

/**
 * For each pixel, the nearest face or −1, and whether its back is met. Of faces at one depth the last wins, as
 * in p5. With `cull`, rays pass through the backs of one-sided faces; they always pass through `skip(face)`.
 */
export function castRays(mesh, { eye, back, right, up, slope }, { size = 200, cull = false, skip } = {}) {
  const { positions, indices, vertexCount, faceCount, twoSided } = mesh;
  const [xs, ys, nearness] = [0, 1, 2].map(() => new Float64Array(vertexCount));
  for (let v = 0; v < vertexCount; v++) {
    const p = {
      x: positions[v * 3] - eye.x,
      y: positions[v * 3 + 1] - eye.y,
      z: positions[v * 3 + 2] - eye.z,
    };
    nearness[v] = -1 / dot(p, back);
    xs[v] = ((dot(p, right) * nearness[v]) / slope + 1) * (size / 2) - 0.47;
    ys[v] = ((dot(p, up) * nearness[v]) / slope + 1) * (size / 2) - 0.41;
  }
  const faces = new Int32Array(size * size).fill(-1);
  const backs = new Uint8Array(size * size);
  const nearest = new Float64Array(size * size);
  for (let face = 0; face < faceCount; face++) {
    const a = indices[face * 3];
    const b = indices[face * 3 + 1];
    const c = indices[face * 3 + 2];
    const area = (xs[b] - xs[a]) * (ys[c] - ys[a]) - (ys[b] - ys[a]) * (xs[c] - xs[a]);
    if (area === 0 || (cull && area < 0 && !twoSided[face]) || skip?.(face)) continue;
    const left = Math.max(0, Math.ceil(Math.min(xs[a], xs[b], xs[c])));
    const last = Math.min(size - 1, Math.max(xs[a], xs[b], xs[c]));
    const top = Math.min(size - 1, Math.max(ys[a], ys[b], ys[c]));
    for (let y = Math.max(0, Math.ceil(Math.min(ys[a], ys[b], ys[c]))); y <= top; y++) {
      for (let x = left; x <= last; x++) {
        const u = ((xs[b] - x) * (ys[c] - y) - (ys[b] - y) * (xs[c] - x)) / area;
        const v = ((xs[c] - x) * (ys[a] - y) - (ys[c] - y) * (xs[a] - x)) / area;
        if (u < 0 || v < 0 || u + v > 1) continue;
        const near = u * nearness[a] + v * nearness[b] + (1 - u - v) * nearness[c];
        const at = y * size + x;
        if (near < nearest[at] * (1 - 1e-9)) continue;
        nearest[at] = near;
        faces[at] = face;
        backs[at] = area < 0 ? 1 : 0;
      }
    }
  }
  return { faces, backs };
}
