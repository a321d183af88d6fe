// What a Mesh is made of.

/** Line segments, with vertices of their own. */
export interface Segments {
  /** xyz of both ends: 6 numbers a segment. A conditional line adds its two control points: 12. */
  readonly positions: Float32Array;
  /** RGBA, 4 bytes a segment. Without it, lines take the stroke colour. */
  readonly colors?: Uint8Array;
}

/** Where a face was written. Binary files have no lines: there it is the number of the record. */
export interface FaceSource {
  readonly file: string;
  /** Counted from 1. */
  readonly line: number;
}

export interface MeshData {
  /** xyz, 3 numbers a vertex. */
  readonly positions: ArrayLike<number>;
  /** 3 vertex numbers a face. */
  readonly indices: ArrayLike<number>;
  /** 1 for each face whose orientation is unknown. Only `cullFace('both')` removes those. */
  readonly twoSided?: ArrayLike<number>;
  /** xyz, 3 numbers a vertex. */
  readonly normals?: ArrayLike<number>;
  /** RGBA from 0 to 255, 4 numbers a vertex. Without it, faces take the fill colour. */
  readonly colors?: ArrayLike<number>;
  /** Red, green and blue that stand for the fill: faces that have them in `colors` take the fill instead. */
  readonly fillKey?: readonly number[];
  /** 2 numbers a vertex. */
  readonly uvs?: ArrayLike<number>;
  /** Edge lines. */
  readonly lines?: Segments;
  /** Lines drawn only where they are an outline: when both control points fall on one side. */
  readonly conditionalLines?: Segments;
  readonly sourceOf?: (face: number) => FaceSource;
}

/** What the maths on faces needs of a Mesh. */
export interface Triangles {
  readonly positions: Float32Array;
  readonly indices: Uint32Array;
  readonly twoSided: Uint8Array;
  readonly normals?: Float32Array;
  readonly faceCount: number;
}
