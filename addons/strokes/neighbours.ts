// Which faces lie beside each stroke. p5 gives a box's corner three vertices, so they are matched by place.
import { gather, joined } from '../../lib/mesh/arrays.js';
import type { Mesh } from '../../lib/mesh/mesh.js';
import { EdgeTable, following, isCollapsed, weld, weldSpacing } from '../geometry/index.js';

export class Neighbours {
  readonly #edges: EdgeTable;
  /** For each segment, its edge in the table. A point counts as the edge from itself to itself. */
  readonly #edgeOf: Uint32Array;

  /** `ends` has xyz of both ends of each segment. They are the same for a cap or a join. */
  constructor(
    readonly mesh: Mesh,
    readonly ends: Float32Array,
  ) {
    const { pointOf } = weld(joined(mesh.positions, ends), weldSpacing(mesh));
    const corners = gather(pointOf, 1, mesh.indices);
    this.#edgeOf = new Uint32Array(ends.length / 6);
    // Each corner goes in twice: as 2c for its side, and as 2c + 1 for its point.
    const edges = (this.#edges = new EdgeTable(corners.length * 2 + this.#edgeOf.length));
    for (let corner = 0; corner < corners.length; corner++) {
      if (isCollapsed(corners, corner)) continue;
      edges.add(edges.between(corners[corner], corners[following(corner)]), corner * 2);
      edges.add(edges.between(corners[corner], corners[corner]), corner * 2 + 1);
    }
    for (let segment = 0, at = mesh.vertexCount; segment < this.#edgeOf.length; segment++, at += 2) {
      this.#edgeOf[segment] = edges.between(pointOf[at], pointOf[at + 1]);
    }
  }

  /** The numbers of the segments that lie beside one of these faces, or beside no face at all. */
  segmentsBeside(faces: Uint32Array): Uint32Array {
    const edges = this.#edges;
    const isKept = new Uint8Array(this.mesh.faceCount);
    for (const face of faces) isKept[face] = 1;
    const segments = new Uint32Array(this.#edgeOf.length);
    let count = 0;
    for (let segment = 0; segment < segments.length; segment++) {
      const first = edges.firstSide(this.#edgeOf[segment]);
      let side = first;
      while (side >= 0 && !isKept[Math.floor(side / 6)]) side = edges.nextSide(side);
      if (side >= 0 || first < 0) segments[count++] = segment;
    }
    return segments.subarray(0, count);
  }
}
