// Generated scenes of any size. Each is centred, upright in p5, and about 200 across.
import { stepsToP5Axes, type Up, type ReadOptions, readMesh } from '../../addons/models/index.js';
import { seededRandom } from '../bricks/stud-grid.js';
import { brickTown } from '../bricks/town.js';
import { Mesh } from '../../lib/mesh/mesh.js';
import { withNormals } from '../../addons/geometry/index.js';
import { cross, dot, Vector3f, type Point } from '../../lib/hack/vector.js';

export async function bricks(triangles: number, options?: ReadOptions): Promise<Mesh> {
  return placed(await readMesh(brickTown({ triangles }), 'town.mpd', options), '-y');
}

export function sphere(triangles: number): Mesh {
  return solid(triangles, () => 1);
}

/** Stands in for a scan: closed, evenly meshed, rough, and with lobes that hide one another. */
export function scan(triangles: number, seed = 1): Mesh {
  const random = seededRandom(seed);
  const direction = () => unit(new Vector3f(random() - 0.5, random() - 0.5, random() - 0.5));
  const waves = Array.from({ length: 24 }, (_, i) => ({
    along: direction(),
    frequency: 3 * 1.17 ** i,
    phase: random() * 2 * Math.PI,
  }));
  return solid(triangles, (toward) => {
    let radius = 1;
    for (const { along, frequency, phase } of waves) {
      radius += (0.42 / frequency ** 1.15) * Math.sin(frequency * dot(along, toward) + phase);
    }
    return radius;
  });
}

/** Turns and scales, in place, a mesh that has just been read. */
export function placed(mesh: Mesh, up: Up): Mesh {
  for (const step of stepsToP5Axes(mesh, up, true)) step();
  return mesh;
}

/** A cube's six grids, blown up to this radius in each direction. Unlike a globe it has no crowded poles. */
function solid(triangles: number, radiusToward: (direction: Point) => number): Mesh {
  const cells = Math.max(1, Math.round(Math.sqrt(triangles / 12)));
  const row = cells + 1;
  const positions = new Float32Array(6 * row * row * 3);
  const indices = new Uint32Array(6 * cells * cells * 6);
  // The tangent evens out the cells. The ends are exact, so that neighbouring sides meet.
  const steps = Array.from({ length: row }, (_, i) =>
    Math.fround(Math.tan(((2 * i - cells) / cells) * (Math.PI / 4))),
  );
  const axis = (k: number, sign = 1) => new Vector3f(...[0, 1, 2].map((i) => (i === k % 3 ? sign : 0)));
  for (let side = 0, vertex = 0, at = 0; side < 6; side++) {
    const u = axis(side);
    const v = axis(side + 1, side < 3 ? 1 : -1);
    const out = cross(u, v);
    steps.forEach((t, j) =>
      steps.forEach((s, i) => {
        const along = (k: keyof Point) => out[k] + s * u[k] + t * v[k];
        const toward = unit(new Vector3f(along('x'), along('y'), along('z')));
        const radius = radiusToward(toward);
        positions.set([toward.x * radius, toward.y * radius, toward.z * radius], vertex * 3);
        if (i < cells && j < cells) {
          indices.set([vertex, vertex + 1, vertex + row, vertex + 1, vertex + row + 1, vertex + row], at);
          at += 6;
        }
        vertex++;
      }),
    );
  }
  return placed(withNormals(new Mesh({ positions, indices }), { creaseAngle: 180 }), 'y');
}

function unit({ x, y, z }: Point): Point {
  const length = Math.sqrt(x * x + y * y + z * z);
  return new Vector3f(x / length, y / length, z / length);
}
