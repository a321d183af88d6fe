import { memo } from './memo.js';
import type { Triangles } from './mesh-data.js';
import { planesOf } from './planes.js';

/** A mesh that has no normals would be black under lights: it gets the sum of the faces around each vertex. */
export const normalsOf = memo((mesh: Triangles) => {
  if (mesh.normals) return mesh.normals;
  const planes = planesOf(mesh);
  const normals = new Float32Array(mesh.positions.length);
  mesh.indices.forEach((vertex, corner) => {
    for (let axis = 0; axis < 3; axis++)
      normals[vertex * 3 + axis] += planes[Math.floor(corner / 3) * 4 + axis];
  });
  for (let at = 0; at < normals.length; at += 3) {
    const length = Math.hypot(normals[at], normals[at + 1], normals[at + 2]) || 1;
    for (let axis = 0; axis < 3; axis++) normals[at + axis] /= length;
  }
  return normals;
});
