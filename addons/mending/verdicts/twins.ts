// Twins are faces with the same three points.
import { countUpTo, type Mesh } from '../../../lib/mesh/mesh.js';
import { following, Numbering, type EdgeTable } from '../../geometry/index.js';
import { numbersWhere } from '../face-lists.js';

/** For each face, the first one that has the same three points. */
export function firstTwins(mesh: Mesh, edges: EdgeTable): Uint32Array {
  // Each edge of a twin has more than two faces, or two with the same third point.
  const apex = (side: number): number => mesh.indices[following(following(side))];
  const sharedSides = new Uint8Array(mesh.faceCount);
  for (let edge = 0; edge < edges.count; edge++) {
    const first = edges.firstSide(edge);
    const second = edges.nextSide(first);
    if (second < 0 || (edges.nextSide(second) < 0 && apex(first) !== apex(second))) continue;
    for (let side = first; side >= 0; side = edges.nextSide(side)) sharedSides[(side / 3) | 0]++;
  }
  const candidates = numbersWhere(mesh.faceCount, (face) => sharedSides[face] === 3);
  const triangles = new Numbering(candidates.length / 2);
  const firsts = new Uint32Array(candidates.length);
  const twins = countUpTo(mesh.faceCount);
  for (const face of candidates) {
    const [a, b, c] = mesh.indices.slice(face * 3, face * 3 + 3).sort();
    const known = triangles.count;
    const triangle = triangles.of(a | 0, b | 0, c | 0, 0);
    if (triangle === known) firsts[triangle] = face;
    twins[face] = firsts[triangle];
  }
  return twins;
}

/** 1 if two twins are wound against each other, and 0 if alike. */
export function twinsDiffer(mesh: Mesh, face: number, twin: number): number {
  return +(face !== twin && cyclicOrder(mesh, face) !== cyclicOrder(mesh, twin));
}

/** Whether the numbers of a face's points rise, read round from the least. */
function cyclicOrder({ indices }: Mesh, face: number): boolean {
  const at = face * 3;
  return (
    +(indices[at] < indices[at + 1]) +
      +(indices[at + 1] < indices[at + 2]) +
      +(indices[at + 2] < indices[at]) ===
    2
  );
}
