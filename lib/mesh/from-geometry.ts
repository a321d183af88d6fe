import type { MeshData } from './mesh-data.js';
import type { Point } from '../hack/vector.js';

type Corners = readonly number[];

/** The part of a p5.Geometry that `Mesh.from` reads. It is all optional because @types/p5 declares none. */
export interface GeometryLike {
  readonly vertices?: readonly Point[];
  readonly faces?: readonly Corners[];
  readonly edges?: readonly Corners[];
  readonly vertexNormals?: readonly Point[];
  readonly vertexColors?: readonly number[];
  readonly uvs?: readonly (number | Corners)[];
  computeNormals?(): unknown;
}

/** p5 lists this face's corners in the reverse of the order that its author gave. */
export const REVERSED = 1;
/** This face came from a two-sided face of a Mesh. */
export const TWO_SIDED = 2;

/** What a p5.Geometry cannot say about a face, kept on the side. The key is the face's array of corners. */
export const faceNotes = new WeakMap<Corners, number>();

export function readGeometry(geometry: GeometryLike): MeshData {
  const { vertices, faces, edges, vertexNormals, vertexColors, uvs } = geometry ?? {};
  if (!vertices || !faces) throw new TypeError('p5.cull: Mesh.from() needs a p5.Geometry.');
  const perVertex = <T extends ArrayLike<unknown>>(values: T | undefined, size: number): T | undefined =>
    values?.length === vertices.length * size ? values : undefined;

  // Without faces, p5 draws the vertices three at a time.
  const indices = new Uint32Array((faces.length || Math.floor(vertices.length / 3)) * 3);
  for (let i = 0; i < indices.length; i++) indices[i] = faces.length ? faces[Math.floor(i / 3)][i % 3] : i;
  const normals = perVertex(vertexNormals, 1);
  const colors = perVertex(vertexColors, 4);
  return {
    positions: flatten(vertices),
    ...applyNotes(indices, faces),
    normals: normals && flatten(normals),
    colors: colors?.some((c) => c >= 0) ? colorBytes(colors) : undefined,
    uvs: perVertex(uvs?.flat(), 2),
    lines: edges?.length ? { positions: edgePositions(vertices, edges) } : undefined,
  };
}

/** The indices in their author's order, and the two-sided faces. `indices` is copied if it has to change. */
export function applyNotes(
  indices: Uint32Array,
  faces: readonly Corners[],
): Pick<MeshData, 'indices' | 'twoSided'> {
  const twoSided = new Uint8Array(indices.length / 3);
  let mended = indices;
  for (let face = 0; face < twoSided.length; face++) {
    const note = faceNotes.get(faces[face]) ?? 0;
    if (note & TWO_SIDED) twoSided[face] = 1;
    if (note & REVERSED) {
      if (mended === indices) mended = indices.slice();
      mended[face * 3 + 1] = indices[face * 3 + 2];
      mended[face * 3 + 2] = indices[face * 3 + 1];
    }
  }
  return { indices: mended, twoSided };
}

/** From p5's 0 to 1. Its −1, for a vertex that takes the fill colour, comes out white. */
export function colorBytes(colors: ArrayLike<number>): Uint8Array {
  const bytes = new Uint8Array(colors.length);
  for (let i = 0; i < colors.length; i++) bytes[i] = Math.min(Math.abs(colors[i]), 1) * 255 + 0.5;
  return bytes;
}

/** xyz of both ends of each edge. */
export function edgePositions(vertices: readonly Point[], edges: readonly Corners[]): Float32Array {
  const ends = edges.flatMap(([from, to]) =>
    vertices[from] && vertices[to] ? [vertices[from], vertices[to]] : [],
  );
  return flatten(ends);
}

function flatten(points: readonly Point[]): Float32Array {
  const numbers = new Float32Array(points.length * 3);
  for (let i = 0; i < points.length; i++) {
    numbers[i * 3] = points[i].x;
    numbers[i * 3 + 1] = points[i].y;
    numbers[i * 3 + 2] = points[i].z;
  }
  return numbers;
}
