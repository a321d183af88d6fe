// However many right solids meet along an edge, as many sides run along it one way as the other. The
// difference is the edge's *imbalance*: 2 where just two faces disagree.
import { finish, following, join, numberTrees, singletons, sortedOrder } from '../../geometry/index.js';
import { numbersWhere } from '../face-lists.js';
import type { Patches } from './patches.js';
import { faceOf, type Shape } from './shape.js';
import { twinsDiffer } from './twins.js';

/** A part is double-sided on purpose if this share of its faces is written both ways. Chance gives a half. */
const DOUBLE_SIDED = 0.75;

/**
 * Turns the patches that fit their neighbours better that way. A wall between two touching boxes is a patch of
 * its own, which no view reaches, and its own faces are too few to outvote anything.
 *
 * `fronts` is 1 or −1 for each patch, and is changed. `rounds` say in turn which patches may be.
 */
export function balance(
  shape: Shape,
  patches: Patches,
  isSure: Uint8Array,
  fronts: Int8Array,
  rounds: ((patch: number) => unknown)[],
): void {
  const { edges } = shape;
  const flowOf = (side: number): number =>
    direction(shape, side) * patches.signOf(faceOf(side)) * fronts[patches.of(faceOf(side))];
  const flows = new Int32Array(edges.count);
  const edgeOf = new Int32Array(shape.mesh.indices.length);
  const isListed = new Uint8Array(edgeOf.length);
  // A sheet with a free border may stand on an edge either way round.
  const hasBorder = new Uint8Array(patches.count);
  for (let edge = 0; edge < edges.count; edge++) {
    if (isSure[edge]) continue;
    const first = edges.firstSide(edge);
    let count = 0;
    for (let side = first; side >= 0; side = edges.nextSide(side)) count++;
    if (count === 1) hasBorder[patches.of(faceOf(first))] = 1;
    // An odd number of sides cannot balance, and which is the odd one out is not known.
    if (count % 2 === 1) continue;
    for (let side = first; side >= 0; side = edges.nextSide(side)) {
      flows[edge] += flowOf(side);
      edgeOf[side] = edge;
      isListed[side] = 1;
    }
  }
  const listed = numbersWhere(
    edgeOf.length,
    (side) => isListed[side] && !hasBorder[patches.of(faceOf(side))],
  );
  const owners = listed.map((side) => patches.of(faceOf(side)));
  const order = finish(sortedOrder(owners, 32 - Math.clz32(patches.count), listed.slice(), listed.slice()));

  /** Turns the patch whose sides are at these places in `order`, and returns the change in imbalance. */
  const turn = (patch: number, from: number, to: number): number => {
    let change = 0;
    for (let i = from; i < to; i++) {
      const side = listed[order[i]];
      const before = flows[edgeOf[side]];
      change += Math.abs((flows[edgeOf[side]] -= 2 * flowOf(side))) - Math.abs(before);
    }
    fronts[patch] *= -1;
    return change;
  };

  for (const mayTurn of rounds) {
    for (let isSettled = false; !isSettled;) {
      isSettled = true;
      for (let from = 0, to = 0; from < order.length; from = to) {
        const patch = owners[order[from]];
        while (to < order.length && owners[order[to]] === patch) to++;
        if (!mayTurn(patch)) continue;
        if (turn(patch, from, to) < 0) isSettled = false;
        else turn(patch, from, to);
      }
    }
  }
}

/**
 * The last word: where the flips would leave a connected part of the mesh with more disagreeing pairs of faces,
 * or more imbalance in all, they are taken back. So they are in a part that is double-sided.
 */
export function undoHarm(shape: Shape, isFlipped: Uint8Array, isCareful: boolean): void {
  const { edges, given } = shape;
  const parts = singletons(given.length);
  for (let edge = 0; edge < edges.count; edge++) {
    const first = edges.firstSide(edge);
    for (let side = edges.nextSide(first); side >= 0; side = edges.nextSide(side))
      join(parts, faceOf(first), faceOf(side), 0);
  }
  const count = numberTrees(parts);
  const gained = new Int32Array(count);
  const gainedByPairs = new Int32Array(count);
  for (let edge = 0; edge < edges.count; edge++) {
    const first = edges.firstSide(edge);
    let before = 0;
    let after = 0;
    let sides = 0;
    for (let side = first; side >= 0; side = edges.nextSide(side), sides++) {
      const flow = direction(shape, side) * (given[faceOf(side)] ? -1 : 1);
      before += flow;
      after += isFlipped[faceOf(side)] ? -flow : flow;
    }
    const part = parts[faceOf(first)] >> 1;
    gained[part] += Math.abs(after) - Math.abs(before);
    if (sides === 2) gainedByPairs[part] += Math.abs(after) - Math.abs(before);
  }
  // In a scrambled mesh, a small part may agree by chance where it should not. There only the total counts.
  const isStrict = isCareful || gainedByPairs.reduce((sum, gain) => sum + gain, 0) > 0;
  const bothWays = writtenBothWays(shape);
  const doubledLead = new Float64Array(count);
  parts.forEach((place, face) => (doubledLead[place >> 1] += +bothWays(face) - DOUBLE_SIDED));
  parts.forEach((place, face) => {
    const part = place >> 1;
    const isHarmed = isStrict && (gained[part] > 0 || gainedByPairs[part] > 0);
    if (isHarmed || doubledLead[part] > 0) isFlipped[face] = 0;
  });
}

/** A test of whether a face and its twins were given one way round as often as the other. */
function writtenBothWays({ mesh, given, twins }: Shape): (face: number) => boolean {
  const leads = new Int32Array(twins.length);
  twins.forEach((twin, face) => (leads[twin] += twinsDiffer(mesh, face, twin) ^ given[face] ? -1 : 1));
  return (face) => leads[twins[face]] === 0;
}

/** 1 if a side runs from the lower point to the higher, and −1 if it runs back. */
function direction({ mesh }: Shape, side: number): number {
  return mesh.indices[side] < mesh.indices[following(side)] ? 1 : -1;
}
