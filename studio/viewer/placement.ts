import type p5 from 'p5';
import { toP5Axes, type Up } from '../../addons/models/index.js';
import { boundsWithoutOutliers } from '../../addons/geometry/index.js';
import { memo } from '../../lib/mesh/memo.js';
import { Mesh } from '../../lib/mesh/mesh.js';
import { dot, Vector3f, type Point } from '../../lib/hack/vector.js';

/** The orbit camera's default. */
export const RADIUS = 200;

/** The middle of the mesh's box, half the box's size, and the sphere around that middle. */
export const extentOf = memo((mesh: Mesh) => {
  const { positions } = [mesh, mesh.lines, mesh.conditionalLines].find((each) => each?.positions.length)!;
  const box = boundsWithoutOutliers(positions);
  const [x, y, z] = [0, 1, 2].map((axis) => (box[axis] + box[axis + 3]) / 2);
  const half = new Vector3f(box[3] - x, box[4] - y, box[5] - z);
  // A point beyond the box's corners is an outlier.
  const most = 1.001 * dot(half, half);
  let squared = 0;
  for (let at = 0; at < positions.length; at += 3) {
    const distance = (positions[at] - x) ** 2 + (positions[at + 1] - y) ** 2 + (positions[at + 2] - z) ** 2;
    if (distance > squared && distance <= most) squared = distance;
  }
  return { center: new Vector3f(x, y, z), half, radius: Math.sqrt(squared) || 1 };
});

/**
 * Stands a mesh upright in the middle of the stage. It does with a matrix what `toP5Axes` does to a copy, so a
 * large model is in memory once. The matrix is a mirror, and culling follows mirrors.
 */
export class Placement {
  /** The y of the model's lowest point. */
  readonly floor: number;
  /** The file's x, y and z in p5's axes. */
  readonly #axes: Vector3f[];
  readonly #center: Vector3f;
  readonly #scale: number;

  constructor(mesh: Mesh, up: Up) {
    const { center, half, radius } = extentOf(mesh);
    const basis = new Mesh({ positions: [1, 0, 0, 0, 1, 0, 0, 0, 1], indices: [0, 0, 0] });
    const { positions } = toP5Axes(basis, up);
    this.#axes = [0, 3, 6].map((at) => new Vector3f(...positions.subarray(at, at + 3)));
    this.#center = center;
    this.#scale = RADIUS / radius;
    this.floor = (up === 'z' ? half.z : half.y) * this.#scale;
  }

  apply(p: p5): void {
    const columns = this.#axes.flatMap(({ x, y, z }) => [x, y, z, 0]);
    p.applyMatrix([...columns, 0, 0, 0, 1]);
    p.scale(this.#scale);
    p.translate(-this.#center.x, -this.#center.y, -this.#center.z);
  }

  /** A point of the stage in the file's coordinates. */
  toModel(point: Point): Vector3f {
    return new Vector3f(...this.#axes.map((axis) => dot(axis, point) / this.#scale)).add(this.#center);
  }
}
