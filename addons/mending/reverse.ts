import type { FaceList, Mesh } from '../../lib/mesh/mesh.js';
import { planesOf } from '../../lib/mesh/planes.js';
import { gather } from '../../lib/mesh/arrays.js';

/**
 * `mesh.flip(faces)`, lit correctly: normals that would point behind a reversed face are reversed with it, on
 * copies of its vertices, since other faces may share them. Those that already pointed the new way stay.
 */
export function reverseFaces(mesh: Mesh, faces: FaceList): Mesh {
  const flipped = mesh.flip(faces);
  const { indices, normals, vertexCount } = flipped;
  if (!normals) return flipped;
  const planes = planesOf(mesh);
  const origins = new Uint32Array(vertexCount * 2).map((_, vertex) => vertex);
  const copyOf = new Uint32Array(vertexCount);
  let count = vertexCount;
  for (let i = 0; i < faces.length; i++) {
    const corners = indices.subarray(faces[i] * 3, faces[i] * 3 + 3);
    let alongOldFront = 0;
    for (const vertex of corners) {
      for (let axis = 0; axis < 3; axis++)
        alongOldFront += planes[faces[i] * 4 + axis] * normals[vertex * 3 + axis];
    }
    if (alongOldFront > 0)
      corners.forEach((vertex, k) => (origins[(corners[k] = copyOf[vertex] ||= count++)] = vertex));
  }
  if (count === vertexCount) return flipped;
  const picks = origins.subarray(0, count);
  return flipped.with({
    positions: gather(mesh.positions, 3, picks),
    normals: gather(normals, 3, picks).map((value, at) => (at < vertexCount * 3 ? value : -value)),
    colors: mesh.colors && gather(mesh.colors, 4, picks),
    uvs: mesh.uvs && gather(mesh.uvs, 2, picks),
  });
}
