import { countUpTo } from '../../../lib/mesh/mesh.js';

const LEAF_SIZE = 10;

/**
 * Visits, roughly from near to far, the boxes that come within `reach` of the segment from (x0, y0) to
 * (x1, y1) and begin before the depth `far`. With `near`, it visits those that meet the whole box between
 * (x0, y0, near) and (x1, y1, far) instead. `visit` returns true to end the search, and must not start another.
 */
export type Search = (
  x0: number,
  y0: number,
  x1: number,
  y1: number,
  reach: number,
  visit: (item: number) => boolean | void,
  far?: number,
  near?: number,
) => void;

/**
 * Builds a bounding volume hierarchy over boxes of six numbers: the least x, y and z, then the greatest. It
 * reorders them. `zWeight` is what a unit of z counts for, against x and y.
 *
 * Each node is halved along whichever of those six numbers varies most. So large boxes part from small ones
 * early, and a floor does not swell the nodes of the small things that stand on it.
 */
export function boxTree(boxes: Float64Array, zWeight = 0): Search {
  const items = countUpTo(boxes.length / 6);
  // For each node its box, its range of items, and its second child. The first child follows it.
  const nodes: number[] = [];
  const stack: number[] = [];
  build(nodes, boxes, items, zWeight, 0, items.length);

  return (x0, y0, x1, y1, reach, visit, far = Infinity, near = -Infinity) => {
    const left = Math.min(x0, x1) - reach;
    const top = Math.min(y0, y1) - reach;
    const right = Math.max(x0, x1) + reach;
    const bottom = Math.max(y0, y1) + reach;
    // The segment's normal.
    const a = near > -Infinity ? 0 : y1 - y0;
    const b = near > -Infinity ? 0 : x0 - x1;

    stack[0] = 0;
    for (let depth = 1; depth > 0;) {
      const node = stack[--depth];
      const x = nodes[node];
      const y = nodes[node + 1];
      const xEnd = nodes[node + 3];
      const yEnd = nodes[node + 4];
      if (x > right || xEnd < left || y > bottom || yEnd < top) continue;
      if (nodes[node + 2] > far || nodes[node + 5] < near) continue;
      // Twice the distance of the node's middle from the line, against its width across the line.
      const aside = a * (x + xEnd - left - right) + b * (y + yEnd - top - bottom);
      const width = Math.abs(a) * (xEnd - x + 2 * reach) + Math.abs(b) * (yEnd - y + 2 * reach);
      if (Math.abs(aside) > width) continue;

      const second = nodes[node + 8] | 0;
      if (second) {
        const isNearer = nodes[second + 2] < nodes[node + 11];
        stack[depth++] = isNearer ? node + 9 : second;
        stack[depth++] = isNearer ? second : node + 9;
        continue;
      }
      for (let i = nodes[node + 6] | 0, end = nodes[node + 7] | 0; i < end; i++) {
        const at = i * 6;
        if (boxes[at] > right || boxes[at + 3] < left || boxes[at + 1] > bottom || boxes[at + 4] < top)
          continue;
        if (boxes[at + 2] <= far && boxes[at + 5] >= near && visit(items[i])) return;
      }
    }
  };
}

function build(
  nodes: number[],
  boxes: Float64Array,
  items: Uint32Array,
  zWeight: number,
  start: number,
  end: number,
): void {
  const node = nodes.length;
  let widest = 0;
  let side = 0;
  let middle = -Infinity;
  for (let k = 0; k < 6; k++) {
    let least = Infinity;
    let most = -Infinity;
    for (let at = start * 6 + k; at < end * 6; at += 6) {
      least = Math.min(least, boxes[at]);
      most = Math.max(most, boxes[at]);
    }
    nodes.push(k < 3 ? least : most);
    const spread = (most - least) * (k % 3 === 2 ? zWeight : 1);
    if (spread > widest) {
      widest = spread;
      side = k;
      middle = (least + most) / 2;
    }
  }
  nodes.push(start, end, 0);
  if (end - start <= LEAF_SIZE) return;

  let split = start;
  for (let i = start; i < end; i++) {
    if (boxes[i * 6 + side] >= middle) continue;
    for (let k = 0; k < 6; k++) swap(boxes, split * 6 + k, i * 6 + k);
    swap(items, split++, i);
  }
  // Boxes that are all alike stay in one leaf.
  if (split === start) return;
  build(nodes, boxes, items, zWeight, start, split);
  nodes[node + 8] = nodes.length;
  build(nodes, boxes, items, zWeight, split, end);
}

function swap(numbers: Float64Array | Uint32Array, i: number, j: number): void {
  const kept = numbers[i];
  numbers[i] = numbers[j];
  numbers[j] = kept;
}
