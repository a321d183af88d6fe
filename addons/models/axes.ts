import type { Box } from '../../lib/mesh/bounds.js';
import type { Mesh, Segments } from '../../lib/mesh/mesh.js';
import { boxAround, centerOf, longestSide, NO_SHIFT } from './origin.js';

/** Which way is up in a file's right-handed axes. */
export type Up = 'y' | '-y' | 'z';

/**
 * p5's axes are left-handed: x right, y down, z toward the viewer. Each row gives p5's y and z from the
 * file's y and z, so that the side which the file's own convention calls the front faces the viewer.
 */
const AXES = { y: [-1, 0, 0, 1], '-y': [1, 0, 0, -1], z: [0, -1, -1, 0] };

/** The mesh upright and not mirrored in p5, with textures the right way up. Fronts and face numbers are kept. */
export function toP5Axes(mesh: Mesh, up: Up): Mesh {
  const copy = (segments?: Segments): Segments | undefined =>
    segments && { ...segments, positions: segments.positions.slice() };
  const turned = mesh.with({
    positions: mesh.positions.slice(),
    indices: mesh.indices.slice(),
    normals: mesh.normals?.slice(),
    uvs: mesh.uvs?.slice(),
    lines: copy(mesh.lines),
    conditionalLines: copy(mesh.conditionalLines),
  });
  for (const step of stepsToP5Axes(turned, up)) step();
  return turned;
}

/**
 * The same in place, for a mesh that nobody else has yet, in steps between which a page can draw.
 * `normalize` centres it and makes its longest side 200, as p5's `loadModel` does.
 */
export function stepsToP5Axes(mesh: Mesh, up: Up, normalize = false): (() => void)[] {
  if (!Object.hasOwn(AXES, up)) throw new TypeError(`p5.cull: up is 'y', '-y' or 'z', not ${up}.`);
  const [yy, yz, zy, zz] = AXES[up];
  const box = normalize ? boxOf(mesh) : undefined;
  const center = box ? centerOf(box) : NO_SHIFT;
  const scale = box ? 200 / (longestSide(box) || 200) : 1;
  const turn = (xyz: Float32Array = new Float32Array(), [cx, cy, cz] = center, factor = scale): void => {
    for (let at = 0; at < xyz.length; at += 3) {
      const y = (xyz[at + 1] - cy) * factor;
      const z = (xyz[at + 2] - cz) * factor;
      xyz[at] = (xyz[at] - cx) * factor;
      // Adding 0 turns −0 into 0.
      xyz[at + 1] = yy * y + yz * z + 0;
      xyz[at + 2] = zy * y + zz * z + 0;
    }
  };
  return [
    () => turn(mesh.positions),
    () => turn(mesh.normals, NO_SHIFT, 1),
    () => turn(mesh.lines?.positions),
    () => turn(mesh.conditionalLines?.positions),
    () => {
      // A change of handedness is a reflection of the numbers, which alone would turn every face inward.
      const { indices, uvs = [] as number[] } = mesh;
      for (let at = 1; at < indices.length; at += 3) {
        const second = indices[at];
        indices[at] = indices[at + 1];
        indices[at + 1] = second;
      }
      // Files count v up from the bottom of the picture, and p5 down from its top.
      for (let at = 1; at < uvs.length; at += 2) uvs[at] = 1 - uvs[at];
    },
  ];
}

/** Around all that is drawn, which the two control points of a conditional line are not. */
function boxOf({ positions, lines, conditionalLines }: Mesh): Box {
  const box = boxAround([positions, lines?.positions ?? []]);
  return box[0] <= box[3]
    ? box
    : boxAround([conditionalLines?.positions.filter((_, at) => at % 12 < 6) ?? []]);
}
