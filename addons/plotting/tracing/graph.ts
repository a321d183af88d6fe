import { boxTree, type Search } from './box-tree.js';
import type { Piece } from './hide.js';

/** Lines and points closer than this many pixels are the same to a pen. */
export const SAME = 0.1;

/** x and y in canvas pixels. */
export type PathPoint = [number, number];
export type Path = PathPoint[];

/**
 * Pieces as the edges of a graph. End 2i is the start of piece i and end 2i + 1 its finish, so `end ^ 1` is
 * the other end of the same piece. A node is the list of the ends that meet there.
 */
export interface Graph {
  /** Where each end is. */
  points: Path;
  nodes: number[][];
  nodeOf: number[][];
}

/** A piece with both ends at one node is left out. */
export function graphOf(pieces: Piece[]): Graph {
  const points: Path = [];
  for (const { x0, y0, x1, y1 } of pieces) points.push([x0, y0], [x1, y1]);
  const nodes: number[][] = [];
  const nodeOf = Array<number[]>(points.length);
  const search = pointTree(points);
  let node: number[];
  const claim = (end: number): void => {
    if (!nodeOf[end]) (nodeOf[end] = node).push(end);
  };
  points.forEach(([x, y], end) => {
    if (!nodeOf[end]) {
      nodes.push((node = []));
      search(x, y, x, y, SAME, claim);
    }
    if (end & 1 && nodeOf[end] === nodeOf[end ^ 1]) remove(nodeOf, end);
  });
  return { points, nodes, nodeOf };
}

/** Removes the piece that has this end. */
export function remove(nodeOf: number[][], end: number): void {
  for (const each of [end, end ^ 1]) nodeOf[each].splice(nodeOf[each].indexOf(each), 1);
}

export function pointTree(points: Path): Search {
  return pieceTree(points.map(([x0, y0]) => ({ x0, y0, x1: x0, y1: y0 })));
}

export function pieceTree(pieces: Pick<Piece, 'x0' | 'y0' | 'x1' | 'y1'>[]): Search {
  const boxes = new Float64Array(pieces.length * 6);
  pieces.forEach(({ x0, y0, x1, y1 }, i) => {
    boxes[i * 6] = Math.min(x0, x1);
    boxes[i * 6 + 1] = Math.min(y0, y1);
    boxes[i * 6 + 3] = Math.max(x0, x1);
    boxes[i * 6 + 4] = Math.max(y0, y1);
  });
  return boxTree(boxes);
}
