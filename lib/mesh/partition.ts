import { memo } from './memo.js';
import { countUpTo, type Mesh } from './mesh.js';

export const hasTwoSided = memo((mesh: Mesh) => mesh.twoSided.includes(1));

/** The faces whose orientation is known, and the two-sided ones. */
export const splitByOrientation = memo((mesh: Mesh) => partition(mesh, (face) => mesh.twoSided[face] === 1));

/** The faces whose vertex colours are opaque, and the others. */
export const splitByOpacity = memo((mesh: Mesh) => partition(mesh, (face) => isTranslucent(mesh, face)));

/** A mesh with a `fillKey` as meshes without, in the order to draw them: opaque, in the fill colour, translucent. */
export const splitByFillKey = memo((mesh: Mesh) => {
  const { colors, indices, fillKey } = mesh;
  const [colored, filled] = partition(
    mesh.with({ fillKey: undefined, lines: undefined, conditionalLines: undefined }),
    (face) => fillKey!.every((value, channel) => colors![indices[face * 3] * 4 + channel] === value),
  );
  const [opaque, translucent] = splitByOpacity(colored);
  return [opaque, filled.with({ colors: undefined }), translucent];
});

/** How many faces come before the first one with a translucent vertex colour. */
export const leadingOpaqueFaces = memo((mesh: Mesh) => {
  if (!mesh.colors || !hasAlpha(mesh.colors)) return mesh.faceCount;
  let face = 0;
  while (face < mesh.faceCount && !isTranslucent(mesh, face)) face++;
  return face;
});

export const hasAlpha = memo((colors: Uint8Array) => {
  for (let i = 3; i < colors.length; i += 4) if (colors[i] < 255) return true;
  return false;
});

export function isTranslucent({ colors, indices }: Mesh, face: number): boolean {
  if (!colors) return false;
  const at = face * 3;
  return (
    (colors[indices[at] * 4 + 3] & colors[indices[at + 1] * 4 + 3] & colors[indices[at + 2] * 4 + 3]) < 255
  );
}

function partition(mesh: Mesh, isSecond: (face: number) => boolean): [Mesh, Mesh] {
  const faces = countUpTo(mesh.faceCount);
  const second = new Uint32Array(faces.length);
  let seconds = 0;
  for (let face = 0; face < faces.length; face++) {
    if (isSecond(face)) second[seconds++] = face;
    else faces[face - seconds] = face;
  }
  return [mesh.select(faces.subarray(0, faces.length - seconds)), mesh.select(second.subarray(0, seconds))];
}
