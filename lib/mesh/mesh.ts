import { gather } from './arrays.js';
import type { Color } from './color.js';
import { acceptedFaces, cornerColors, walkFaces, type FaceInfo } from './faces.js';
import { readGeometry, type GeometryLike } from './from-geometry.js';
import { memo } from './memo.js';
import type { FaceSource, MeshData, Segments } from './mesh-data.js';
import { normalsOf } from './vertex-normals.js';
import { Vector3f, type Point } from '../hack/vector.js';

export type { FaceSource, MeshData, Segments };

/** Face numbers, in any array. */
export type FaceList = ArrayLike<number>;

/** Triangles in typed arrays. Read-only: operations return a new Mesh that shares the vertex arrays. */
export class Mesh implements MeshData {
  readonly positions: Float32Array;
  readonly indices: Uint32Array;
  readonly twoSided: Uint8Array;
  readonly normals?: Float32Array;
  readonly colors?: Uint8Array;
  readonly fillKey?: readonly number[];
  readonly uvs?: Float32Array;
  readonly lines?: Segments;
  readonly conditionalLines?: Segments;
  readonly sourceOf?: (face: number) => FaceSource;
  readonly faceCount: number;
  readonly vertexCount: number;

  /** Arrays of the right type are kept, not copied. */
  constructor(data: MeshData) {
    if (!data?.positions || !data.indices)
      throw new TypeError('p5.cull: a Mesh needs positions and indices.');
    const vertices = (this.vertexCount = Math.floor(data.positions.length / 3));
    const faces = (this.faceCount = Math.floor(data.indices.length / 3));
    this.positions = typed(Float32Array, 'positions', data.positions, vertices * 3);
    this.indices = typed(Uint32Array, 'indices', data.indices, faces * 3);
    this.twoSided = typed(
      Uint8Array,
      'twoSided',
      data.twoSided ? flags(data.twoSided) : new Uint8Array(faces),
      faces,
    );
    this.normals = data.normals && typed(Float32Array, 'normals', data.normals, vertices * 3);
    this.colors = data.colors && typed(Uint8Array, 'colors', clamped(data.colors), vertices * 4);
    this.fillKey = data.colors && data.fillKey;
    this.uvs = data.uvs && typed(Float32Array, 'uvs', data.uvs, vertices * 2);
    this.lines = data.lines && typedSegments(data.lines);
    this.conditionalLines = data.conditionalLines && typedSegments(data.conditionalLines);
    this.sourceOf = data.sourceOf;
    checkRange('vertex', data.indices, vertices);
  }

  /** A copy of a p5.Geometry, its faces wound as their author wound them. */
  static from(geometry: GeometryLike): Mesh {
    return new Mesh(readGeometry(geometry));
  }

  /** This mesh with some of its arrays replaced. */
  with(changes: Partial<MeshData>): Mesh {
    return new Mesh(Object.assign({}, this, changes));
  }

  /** The three corners of a face, as `visible` takes them. */
  face(face: number): Vector3f[] {
    checkRange('face', [face], this.faceCount);
    const { positions, indices } = this;
    return [0, 1, 2].map((corner) => {
      const at = indices[face * 3 + corner] * 3;
      return new Vector3f(positions[at], positions[at + 1], positions[at + 2]);
    });
  }

  /** Swaps front and back of these faces, or of all. Vertex normals are shared and stay as they are. */
  flip(faces: FaceList = countUpTo(this.faceCount)): Mesh {
    checkRange('face', faces, this.faceCount);
    const indices = this.indices.slice();
    for (let i = 0; i < faces.length; i++) {
      const at = faces[i] * 3;
      indices[at + 1] = this.indices[at + 2];
      indices[at + 2] = this.indices[at + 1];
    }
    return this.with({ indices });
  }

  /** Only these faces, in this order. Lines are kept. */
  select(faces: FaceList): Mesh {
    checkRange('face', faces, this.faceCount);
    const indices = new Uint32Array(faces.length * 3);
    const twoSided = new Uint8Array(faces.length);
    copyFaces(this.indices, faces, faces.length, indices);
    for (let i = 0; i < faces.length; i++) twoSided[i] = this.twoSided[faces[i]];
    return this.with({ indices, twoSided, sourceOf: this.sourceOf && renumbered(this.sourceOf, faces) });
  }

  /** Visits the faces in order. `point` is what their `facing` looks toward: the origin, unless given. */
  forEachFace(visit: (face: FaceInfo) => void, point?: Point): void {
    walkFaces(this, visit, point);
  }

  /** Only the faces that `keep` accepts. Lines are kept. */
  filter(keep: (face: FaceInfo) => unknown, point?: Point): Mesh {
    return shaded(this).select(acceptedFaces(this, keep, point));
  }

  /** Each face in one colour, given as to `fill()`. Numbers are RGB from 0 to 255, whatever the colour mode. */
  paint(colorOf: (face: FaceInfo) => Color, point?: Point): Mesh {
    return unwelded(this).with({ colors: cornerColors(this, colorOf, point) });
  }
}

/** 0, 1, … count − 1: the numbers of all faces, say. */
export function countUpTo(count: number): Uint32Array {
  const faces = new Uint32Array(count);
  for (let face = 0; face < count; face++) faces[face] = face;
  return faces;
}

/** Writes the indices of the first `count` of `faces` to `out`. */
export function copyFaces(indices: Uint32Array, faces: FaceList, count: number, out: Uint32Array): void {
  for (let i = 0, to = 0; i < count; i++, to += 3) {
    const from = faces[i] * 3;
    out[to] = indices[from];
    out[to + 1] = indices[from + 1];
    out[to + 2] = indices[from + 2];
  }
}

function renumbered(sourceOf: (face: number) => FaceSource, faces: FaceList): (face: number) => FaceSource {
  const original = Uint32Array.from(faces);
  return (face) => sourceOf(original[face]);
}

function typed<T>(
  Type: new (values: ArrayLike<number>) => T,
  name: string,
  values: ArrayLike<number>,
  length: number,
): T {
  if (values.length !== length) {
    throw new RangeError(`p5.cull: a Mesh's ${name} should hold ${length} numbers, not ${values.length}.`);
  }
  return values instanceof Type ? values : new Type(values);
}

/** A Uint8Array alone would wrap 256 round to 0. */
function clamped(colors: ArrayLike<number>): Uint8Array {
  return colors instanceof Uint8Array ? colors : new Uint8Array(new Uint8ClampedArray(colors).buffer);
}

/** The facing test adds these bytes to a count, so "any truthy value" will not do. */
function flags(values: ArrayLike<number>): Uint8Array {
  if (values instanceof Uint8Array && greatest(values) < 2) return values;
  return Uint8Array.from(values, (value) => (value ? 1 : 0));
}

function typedSegments(segments: Segments): Segments {
  const { positions, colors } = segments;
  if (positions instanceof Float32Array && (!colors || colors instanceof Uint8Array)) return segments;
  return { positions: Float32Array.from(positions), colors: colors && clamped(colors) };
}

function greatest(bytes: Uint8Array): number {
  let most = 0;
  for (let i = 0; i < bytes.length; i++) if (bytes[i] > most) most = bytes[i];
  return most;
}

function checkRange(kind: string, numbers: ArrayLike<number>, count: number): void {
  if (numbers?.length === undefined) throw new TypeError(`p5.cull: expected an array of ${kind} numbers.`);
  for (let i = 0; i < numbers.length; i++) {
    const number = numbers[i];
    if (number >>> 0 !== number || number >= count) {
      throw new RangeError(`p5.cull: there is no ${kind} ${number}: the mesh has ${count}, counted from 0.`);
    }
  }
}

// A sketch calls `filter` and `paint` in every frame, so whatever does not depend on its callback is made once
// a mesh, and the results share it: GL then uploads it only once.

/** A part of a mesh is lit as the whole was. */
const shaded = memo((mesh: Mesh) => mesh.with({ normals: normalsOf(mesh) }));

/** Colours belong to vertices, so a face that is to have its own needs corners of its own. */
const unwelded = memo((mesh: Mesh) => {
  const { indices } = mesh;
  return mesh.with({
    positions: gather(mesh.positions, 3, indices),
    indices: indices.map((_, corner) => corner),
    normals: gather(normalsOf(mesh), 3, indices),
    colors: undefined,
    uvs: mesh.uvs && gather(mesh.uvs, 2, indices),
  });
});
