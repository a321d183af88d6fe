// Sets of faces, as lists of their numbers and as a mark for each face. Both are typed arrays: a model may
// have 20 million faces, which is more than a Set can hold.
import type { FaceList, Mesh } from '../../lib/mesh/mesh.js';

/** The numbers below `count` that pass the test. TypedArray's own `filter` collects them on the heap. */
export function numbersWhere(count: number, test: (number: number) => unknown): Uint32Array {
  const numbers = new Uint32Array(count);
  let found = 0;
  for (let number = 0; number < count; number++) if (test(number)) numbers[found++] = number;
  return numbers.slice(0, found);
}

/** 1 for each of these faces, and 0 for the others. */
export function marks(mesh: Mesh, faces: FaceList): Uint8Array {
  const marked = new Uint8Array(mesh.faceCount);
  for (let i = 0; i < faces.length; i++) marked[checked(mesh, faces[i])] = 1;
  return marked;
}

/** The faces whose mark is not 0. */
export function markedFaces(marked: Uint8Array): Uint32Array {
  return numbersWhere(marked.length, (face) => marked[face]);
}

export function checked(mesh: Mesh, face: number): number {
  if (face >>> 0 === face && face < mesh.faceCount) return face;
  throw new RangeError(`p5.cull: there is no face ${face}: the mesh has ${mesh.faceCount}, counted from 0.`);
}
