// Rays along the axes, both ways, through the tree of boxes that the views use.
import type { Mesh } from '../../../lib/mesh/mesh.js';
import { finish } from '../../geometry/index.js';
import { buildFaceTree } from '../../occlusion/index.js';

/** Calls `meet` for each face that the six rays from a point meet: with 1 at its back, and −1 at its front. */
export type Rays = (point: number[], meet: (face: number, way: number) => void) => void;

/** Rays against these faces of a mesh. */
export function raysAgainst(mesh: Mesh, faces: Uint32Array): Rays {
  const tree = finish(buildFaceTree(mesh.select(faces)));
  const { boxes, links, faceStarts } = tree;
  return (point, meet) => {
    for (let axis = 0; axis < 3; axis++) {
      const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
      for (const pending = [0]; pending.length > 0;) {
        const node = pending.pop()!;
        const at = node * 6;
        if (!(point[u] >= boxes[at + u] && point[u] <= boxes[at + u + 3])) continue;
        if (!(point[v] >= boxes[at + v] && point[v] <= boxes[at + v + 3])) continue;
        if (links[node] >= 0) {
          pending.push(node + 1, links[node]);
          continue;
        }
        for (let i = faceStarts[~links[node]]; i < faceStarts[~links[node] + 1]; i++) {
          const face = faces[tree.faces[i]];
          const way = crossing(mesh, face, point, axis, u, v);
          if (way !== 0) meet(face, way);
        }
      }
    }
  };
}

/** 1 if a ray from the point, either way along the axis, meets the face's back. −1 for its front, 0 for a miss. */
function crossing(
  { positions, indices }: Mesh,
  face: number,
  point: number[],
  axis: number,
  u: number,
  v: number,
): number {
  const a = indices[face * 3] * 3;
  const b = indices[face * 3 + 1] * 3;
  const c = indices[face * 3 + 2] * 3;
  const au = positions[a + u] - point[u];
  const av = positions[a + v] - point[v];
  const bu = positions[b + u] - point[u];
  const bv = positions[b + v] - point[v];
  const cu = positions[c + u] - point[u];
  const cv = positions[c + v] - point[v];
  // Seen along the axis, these are the areas between the point and each side. Inside, they have one sign.
  const wa = bu * cv - bv * cu;
  const wb = cu * av - cv * au;
  const wc = au * bv - av * bu;
  if (!(wa * wb > 0 && wb * wc > 0)) return 0;
  // They weight the corners' heights above the point. So the sum has the sign of the hit's height times that
  // of the normal along the axis, and is positive if the normal points away.
  const height = point[axis];
  return Math.sign(
    wa * (positions[a + axis] - height) +
      wb * (positions[b + axis] - height) +
      wc * (positions[c + axis] - height),
  );
}
