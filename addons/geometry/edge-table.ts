// Which faces meet along each edge. Side s of a mesh runs from corner s to the next corner of its face, s / 3.
import { Numbering } from './weld.js';

/** Numbers edges 0, 1, 2, … as they first come, and lists the sides along each. */
export class EdgeTable {
  /** For an edge that is known by something other than its two ends. */
  readonly keys: Numbering;
  // Each list runs from the side that was added last. These hold sides plus 1, so that a new array is empty.
  private readonly last: Int32Array;
  private readonly before: Int32Array;

  /** Sides and the edges that get them are numbered below `sides`. `expected` is a guess at the edges. */
  constructor(sides: number, expected = sides * 0.6) {
    this.keys = new Numbering(expected);
    this.last = new Int32Array(sides);
    this.before = new Int32Array(sides);
  }

  get count(): number {
    return this.keys.count;
  }

  /** The number of the edge between two points, in either order. */
  between(p: number, q: number): number {
    return this.keys.of(Math.min(p, q), Math.abs(p - q), 0, 0);
  }

  /** Returns the side that was last added to this edge, or −1. */
  add(edge: number, side: number): number {
    const earlier = (this.before[side] = this.last[edge]);
    this.last[edge] = side + 1;
    return earlier - 1;
  }

  /** The head of an edge's list, or −1. */
  firstSide(edge: number): number {
    return this.last[edge] - 1;
  }

  /** The next side along the same edge, or −1. */
  nextSide(side: number): number {
    return this.before[side] - 1;
  }
}

/** The next corner of the same face. */
export function following(corner: number): number {
  return corner % 3 === 2 ? corner - 2 : corner + 1;
}

/** Whether two corners of this side's face are one point, as at a sphere's poles. */
export function isCollapsed(points: Uint32Array, side: number): boolean {
  const at = side - (side % 3);
  return points[at] === points[at + 1] || points[at + 1] === points[at + 2] || points[at + 2] === points[at];
}

/** The table of a mesh with these points at its corners. Collapsed faces have no sides. */
export function findEdges(points: Uint32Array): EdgeTable {
  const edges = new EdgeTable(points.length, points.length / 2);
  for (let side = 0; side < points.length; side++) {
    if (!isCollapsed(points, side)) edges.add(edges.between(points[side], points[following(side)]), side);
  }
  return edges;
}
