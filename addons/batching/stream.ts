import { MOST_VERTICES, VERTEX_SIZE } from './layout.js';

/** Vertices, and the corners of the triangles that they make, in drawing order. */
export class Stream {
  vertices: Float32Array = new Float32Array(0);
  vertexCount = 0;
  corners: Int32Array = new Int32Array(0);
  cornerCount = 0;
  /** The shape's bits of the corners that are being written. */
  shapeBits = 0;

  /** Makes room for this many more. */
  reserve(vertices: number, corners: number): void {
    const floats = Math.min(this.vertexCount + vertices, MOST_VERTICES) * VERTEX_SIZE;
    if (floats > this.vertices.length) this.vertices = grown(this.vertices, floats);
    if (this.cornerCount + corners > this.corners.length)
      this.corners = grown(this.corners, this.cornerCount + corners);
  }

  /** Appends `corners[from]` up to `corners[to]`, with `offset` added to each. */
  addCorners(corners: Int32Array, from: number, to: number, offset: number): void {
    const out = this.corners;
    let at = this.cornerCount;
    for (let i = from; i < to; i += 3, at += 3) {
      out[at] = corners[i] + offset;
      out[at + 1] = corners[i + 1] + offset;
      out[at + 2] = corners[i + 2] + offset;
    }
    this.cornerCount = at;
  }
}

/** A copy that holds at least `length` numbers, and at least twice as many as before. */
export function grown<T extends Float32Array | Float64Array | Int32Array>(array: T, length: number): T {
  const copy = new (array.constructor as new (length: number) => T)(Math.max(length, array.length * 2));
  copy.set(array);
  return copy;
}
