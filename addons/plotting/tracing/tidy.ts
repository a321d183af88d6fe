// The silhouette of a smooth mesh zigzags in depth. Seen from the eye it is one curve with many small
// overlaps, and hiding turns each overlap into a stub that runs close beside the curve.
import { graphOf, pieceTree, remove, SAME } from './graph.js';
import { lengthOf, type Piece } from './hide.js';
import { mix, OUTLINE } from './sheet.js';

/**
 * Drops the stubs of outlines: loose ends that are shorter than `minLength`, or stay within a quarter of that
 * of other lines. Strokes are the artist's own, and stay as they are.
 */
export function tidy(pieces: Piece[], minLength: number): Piece[] {
  if (!pieces.some(({ kind }) => kind === OUTLINE)) return pieces;
  const { nodes, nodeOf, points } = graphOf(pieces);
  const search = pieceTree(pieces);
  const reach = minLength / 4;
  const isLeft = (piece: number): boolean => nodeOf[piece * 2].includes(piece * 2);

  /** Follows a loose end to the next fork or loose end, and removes that branch if it is a stub. */
  function prune(end: number, pass: number): void {
    const tip = points[end];
    const branch = new Set<number>();
    let length = 0;
    for (let node = [end, end]; node.length === 2; end = node[node[0] === (end ^ 1) ? 1 : 0]) {
      if (pieces[end >> 1].kind !== OUTLINE) return;
      branch.add(end >> 1);
      length += lengthOf(pieces[end >> 1]);
      node = nodeOf[end ^ 1];
    }
    /** Whether another line passes close by, if each is taken as `overhang` longer at its ends. */
    const isBeside = ([x, y]: number[], overhang: number): boolean => {
      let found = false;
      search(x, y, x, y, reach, (i) => {
        const { x0, y0, x1, y1 } = pieces[i];
        const size = lengthOf(pieces[i]);
        const along = ((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) / size;
        const aside = ((y - y0) * (x1 - x0) - (x - x0) * (y1 - y0)) / size;
        const isClose = Math.abs(aside) < reach && along > -overhang && along < size + overhang;
        return (found = isClose && !branch.has(i) && isLeft(i));
      });
      return found;
    };
    const isDoubled = (i: number): boolean =>
      [0, 0.5, 1].every((t) => isBeside(mix(points[i * 2], points[i * 2 + 1], t), 2 * SAME));
    // A short branch that all but touches another line is no stub: without it, a hairline gap would gape.
    if (pass < 2 ? length < minLength && !isBeside(tip, reach) : [...branch].every(isDoubled)) {
      for (const i of branch) remove(nodeOf, i * 2);
    }
  }

  // Short stubs go before doubled ones, and each kind twice, because a stub may have stubs.
  for (let pass = 0; pass < 4; pass++) for (const node of nodes) if (node.length === 1) prune(node[0], pass);
  return pieces.filter(({ kind }, i) => kind !== OUTLINE || isLeft(i));
}
