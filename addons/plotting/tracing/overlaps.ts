import { pieceTree, SAME } from './graph.js';
import { lengthOf, partOf, subtract, type Piece } from './hide.js';
import { DOT, HATCH } from './sheet.js';

/**
 * Leaves each stretch to one piece: a stroke rather than an outline, and the later of two strokes, as on the
 * canvas. Also splits a piece where another ends on it, so that pieces meet only at their ends.
 */
export function removeOverlaps(pieces: Piece[]): Piece[] {
  pieces.reverse().sort((a, b) => b.kind - a.kind);
  const search = pieceTree(pieces);
  const drawn = new Uint8Array(pieces.length);
  const parts: Piece[] = [];

  pieces.forEach((piece, i) => {
    const { x0, y0, x1, y1, kind } = piece;
    const length = lengthOf(piece);
    if (kind === DOT) parts.push(piece);
    if (length === 0) return;
    const ux = (x1 - x0) / length;
    const uy = (y1 - y0) / length;
    const spans = [0, length];
    const junctions: number[] = [];

    search(x0, y0, x1, y1, SAME, (j) => {
      const other = pieces[j];
      // Its ends, as distances along this piece and to the side of it.
      const along0 = (other.x0 - x0) * ux + (other.y0 - y0) * uy;
      const along1 = (other.x1 - x0) * ux + (other.y1 - y0) * uy;
      const aside0 = (other.y0 - y0) * ux - (other.x0 - x0) * uy;
      const aside1 = (other.y1 - y0) * ux - (other.x1 - x0) * uy;
      if (other.kind !== HATCH && kind !== HATCH) {
        if (Math.abs(aside0) < SAME) junctions.push(along0);
        if (Math.abs(aside1) < SAME) junctions.push(along1);
      }
      const slope = (aside1 - aside0) / (along1 - along0);
      if (!drawn[j] || !(Math.abs(slope) < 0.3)) return;
      const from = Math.max(Math.min(along0, along1), 0);
      const to = Math.min(Math.max(along0, along1), length);
      const aside = aside0 - along0 * slope;
      if (Math.max(Math.abs(aside + from * slope), Math.abs(aside + to * slope)) < SAME)
        subtract(spans, from, to);
    });

    junctions.sort((a, b) => a - b);
    for (let s = 0; s < spans.length; s += 2) {
      let from = spans[s];
      const to = spans[s + 1];
      // All that rounding leaves of a line that was drawn before.
      if (to - from < Math.min(length, SAME) / 2) continue;
      for (const junction of junctions) {
        if (junction < from + SAME || junction > to - SAME) continue;
        parts.push(partOf(piece, from / length, junction / length));
        from = junction;
      }
      parts.push(partOf(piece, from / length, to / length));
      drawn[i] = 1;
    }
  });
  return parts;
}
