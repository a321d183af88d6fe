import { join, rootOf, singletons, sortedOrder, finish } from '../../geometry/index.js';
import { numbersWhere } from '../face-lists.js';
import { faceOf, type Shape } from './shape.js';

/**
 * Joins the faces over every sure seam, as a forest. No view is asked, so a piece always ends up wound one way.
 *
 * A Möbius strip cannot be: one line of seams is left out, and it is whichever comes last. So the seams that
 * agree as given come first, and the others in the order of the smaller region beside them. Stray faces are
 * then taken in by their surroundings, and the line stays where the author put it.
 */
export function findPieces({ mesh, given, edges }: Shape, isSure: Uint8Array): Int32Array {
  const { indices, faceCount } = mesh;
  const forest = singletons(faceCount);
  const joinOver = (edge: number): void => {
    const a = edges.firstSide(edge);
    const b = edges.nextSide(a);
    join(forest, faceOf(a), faceOf(b), +(indices[a] === indices[b]));
  };
  const agreesAsGiven = (edge: number): boolean => {
    const a = edges.firstSide(edge);
    const b = edges.nextSide(a);
    return +(indices[a] === indices[b]) === (given[faceOf(a)] ^ given[faceOf(b)]);
  };

  for (let edge = 0; edge < edges.count; edge++) if (isSure[edge] && agreesAsGiven(edge)) joinOver(edge);

  const regionSizes = new Uint32Array(faceCount);
  for (let face = 0; face < faceCount; face++) regionSizes[rootOf(forest, face) >> 1]++;
  const sizeAround = (side: number): number => regionSizes[rootOf(forest, faceOf(side)) >> 1];
  const rest = numbersWhere(edges.count, (edge) => isSure[edge] && !agreesAsGiven(edge));
  const sizes = rest.map((edge) => {
    const side = edges.firstSide(edge);
    return Math.min(sizeAround(side), sizeAround(edges.nextSide(side)));
  });
  const bits = 32 - Math.clz32(faceCount);
  finish(sortedOrder(sizes, bits, rest.slice(), rest.slice())).forEach((i) => joinOver(rest[i]));
  return forest;
}
