import { graphOf, remove, type Path, type PathPoint } from './graph.js';
import type { Piece } from './hide.js';

/** Joins pieces that meet into long paths. At a fork, a path goes as straight on as it can. */
export function joinPieces(pieces: Piece[]): Path[] {
  const { nodes, nodeOf, points } = graphOf(pieces);
  const paths: Path[] = [];

  function walkFrom(node: number[]): Path {
    const path = [points[node[0]]];
    while (node.length > 0) {
      const here = path[path.length - 1];
      const before = path[path.length - 2] ?? here;
      let end = node[0];
      let least = Infinity;
      for (const other of node) {
        const turn = turnAt(before, here, points[other ^ 1]);
        if (turn < least) [least, end] = [turn, other];
      }
      if (least < 1e-4 && before !== here) path.pop();
      path.push(points[end ^ 1]);
      remove(nodeOf, end);
      node = nodeOf[end ^ 1];
    }
    return path;
  }

  // Some path must end wherever an odd number of pieces meet, so starting there lifts the pen least (Euler).
  for (const node of nodes) if (node.length % 2) paths.push(walkFrom(node));
  for (const node of nodes) if (node.length > 0) paths.push(walkFrom(node));
  return paths;
}

/** The angle by which a path turns at `b`. */
function turnAt(a: PathPoint, b: PathPoint, c: PathPoint): number {
  const ux = b[0] - a[0];
  const uy = b[1] - a[1];
  const vx = c[0] - b[0];
  const vy = c[1] - b[1];
  return Math.abs(Math.atan2(ux * vy - uy * vx, ux * vx + uy * vy));
}
