import { Mesh } from '../../lib/mesh/mesh.js';
import { normalsOf } from '../../lib/mesh/vertex-normals.js';
import type { Dropped, AnyStudio } from '../definition.js';

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const BALL_RADIUS = 165;
/** How much a model is enlarged when it has the stage to itself. */
const ALONE = 1.7;

/** Copies of a model on a ball, as one Mesh. A file that the user drops takes their place. */
export class ModelBall {
  #model!: Mesh;
  #dropped?: Mesh;
  #count?: number;

  /** Spread these into `sketch({…})`. */
  readonly callbacks: {
    setup(studio: AnyStudio): Promise<void>;
    files: { accept: string; open(studio: AnyStudio, files: Dropped[]): Promise<void> };
    buttons: Record<string, () => void>;
  };

  /** `backLabel` names the button that puts a dropped file away. */
  constructor(path: string, backLabel: string) {
    this.callbacks = {
      setup: async ({ p }) => void (this.#model = await p.loadMesh(path, { normalize: true })),
      files: { accept: '.obj,.stl,.mpd,.ldr', open: (studio, files) => this.#open(studio, files) },
      buttons: { [backLabel]: () => (this.#dropped = undefined) },
    };
  }

  /** The dropped model, or else `count` copies. Another count brings the copies back. */
  mesh({ memo }: AnyStudio, count: number): Mesh {
    if (count !== this.#count) this.#dropped = undefined;
    this.#count = count;
    return this.#dropped ?? memo('ModelBall', [count], () => spread(this.#model, count));
  }

  async #open({ p, progress }: AnyStudio, files: Dropped[]): Promise<void> {
    const { file } = files.find(({ path }) => /\.(obj|stl|mpd|ldr)$/i.test(path)) ?? files[0];
    const mesh = await p.loadMesh(file, { normalize: true, onProgress: progress }).finally(() => progress());
    this.#dropped = mesh.with({
      positions: mesh.positions.map((value) => value * ALONE),
      // Fixed now, so that a part of the mesh is lit as the whole is.
      normals: normalsOf(mesh),
      lines: undefined,
      conditionalLines: undefined,
    });
  }
}

/** Spreads the copies evenly, as seeds are over a sunflower. */
function spread(model: Mesh, count: number): Mesh {
  const { vertexCount, faceCount } = model;
  const scale = Math.min(ALONE, 2.9 / Math.sqrt(count));
  const positions = new Float32Array(count * vertexCount * 3);
  const normals = new Float32Array(positions.length);
  const indices = new Uint32Array(count * faceCount * 3);
  for (let copy = 0; copy < count; copy++) {
    const [yaw, pitch] = [copy * GOLDEN_ANGLE, Math.asin((2 * copy + 1) / count - 1)];
    const first = copy * vertexCount;
    positions.set(placed(model.positions, scale, count > 1 ? BALL_RADIUS : 0, yaw, pitch), first * 3);
    normals.set(placed(normalsOf(model), 1, 0, yaw, pitch), first * 3);
    indices.set(
      model.indices.map((vertex) => first + vertex),
      copy * faceCount * 3,
    );
  }
  return new Mesh({ positions, normals, indices });
}

/** Scales xyz triples, moves them out along z, and turns them about x and then about y. */
function placed(points: Float32Array, scale: number, out: number, yaw: number, pitch: number): Float32Array {
  const [cosYaw, sinYaw, cosPitch, sinPitch] = [
    Math.cos(yaw),
    Math.sin(yaw),
    Math.cos(pitch),
    Math.sin(pitch),
  ];
  const result = new Float32Array(points.length);
  for (let at = 0; at < points.length; at += 3) {
    const [x, y, z] = [points[at] * scale, points[at + 1] * scale, points[at + 2] * scale + out];
    const tilted = y * sinPitch + z * cosPitch;
    result[at] = x * cosYaw + tilted * sinYaw;
    result[at + 1] = y * cosPitch - z * sinPitch;
    result[at + 2] = tilted * cosYaw - x * sinYaw;
  }
  return result;
}
