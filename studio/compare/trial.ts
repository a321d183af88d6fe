// One press of Run: a race on the chosen scene, and then a sweep of shorter races over triangle count.
import type p5 from 'p5';
import type { ReadOptions } from '../../addons/models/index.js';
import type { Mesh } from '../../lib/index.js';
import { boxField, drawBoxes } from './box-field.js';
import { contenderFor } from './contenders.js';
import { roughly } from './figures.js';
import { cameraPathOf, type PathOptions } from './camera-path.js';
import { ALL_METHODS, METHODS, type Method } from './methods.js';
import { pictureOf } from './pictures.js';
import { dismiss, race, type RaceOptions, type Result } from './race.js';
import { bricks, scan, sphere } from './scenes.js';

export type Generator = 'bricks' | 'boxes' | 'scan' | 'sphere';

interface Recipe {
  title: string;
  /** The range of triangle counts. */
  least: number;
  most?: number;
  make: (triangles: number, options?: ReadOptions) => Mesh | Promise<Mesh>;
  /** In place of one `model()` call. */
  draw?: (p: p5, mesh: Mesh) => void;
}

export const GENERATORS: Record<Generator, Recipe> = {
  bricks: { title: 'Brick town', least: 10_000, make: bricks },
  // With more, one frame of plain p5 would freeze the page.
  boxes: { title: 'Field of boxes', least: 100, most: 30_000, make: boxField, draw: drawBoxes },
  scan: { title: 'Rough stone', least: 100, make: (triangles) => scan(triangles) },
  sphere: { title: 'Sphere', least: 100, make: sphere },
};

export interface Scene {
  title: string;
  mesh: Mesh;
  /** What the sweep draws, as a model comes in one size only. */
  like: Generator;
}

export interface Heat {
  scene: string;
  triangles: number;
  results: (Result & { name: Method })[];
}

export interface Trial extends PathOptions {
  renderer: string;
  p5: string;
  main: Heat;
  sweep: Heat[];
}

export interface TrialOptions extends PathOptions {
  /** The most triangles in the sweep, or 0 for none. */
  sweepTo: number;
}

/** Past this the hack takes seconds a frame, in which the page could not even be cancelled. */
export const HACK_LIMIT = 320_000;
/** A method leaves the sweep once a frame takes this long. */
const HOPELESS_MS = 250;
const SWEEP = [100, 1000, 3000, 10_000, 30_000, 100_000, 300_000, 1e6, 3e6];

/** Yields the trial after its first race, and again after each step of the sweep. */
export async function* runTrial(
  P5: typeof p5,
  { title, mesh, like }: Scene,
  { sweepTo, ...pathOptions }: TrialOptions,
  signal: AbortSignal,
  onProgress: (fraction: number, doing: string) => void,
): AsyncGenerator<Trial> {
  const generator = GENERATORS[like];
  const sizes = SWEEP.filter(
    (size) => size >= generator.least && size <= Math.min(sweepTo, generator.most ?? Infinity),
  );
  // The first race is about as long as three of the sweep's.
  const [firstShare, total] = [3, 3 + sizes.length];

  async function heat(scene: string, mesh: Mesh, methods: Method[], options: RaceOptions) {
    const path = cameraPathOf(mesh, pathOptions);
    const starters = methods
      .filter((method) => method !== 'hack' || mesh.faceCount <= HACK_LIMIT)
      .map((method) => () => contenderFor(P5, method, mesh, path, generator.draw));
    const still = path.camera === 'still';
    const { renderer, results } = await race(starters, { ...options, reference: 'builtin', still, signal });
    return { renderer, heat: { scene, triangles: mesh.faceCount, results } as Heat };
  }

  const first = await heat(title, mesh, ALL_METHODS, {
    onProgress: (fraction, doing, method) =>
      onProgress((fraction * firstShare) / total, `${doing}: ${METHODS[method as Method].label}`),
  });
  const { VERSION } = P5 as unknown as { VERSION: string };
  const trial: Trial = { ...pathOptions, renderer: first.renderer, p5: VERSION, main: first.heat, sweep: [] };
  yield trial;

  let methods = ALL_METHODS;
  for (const [step, size] of sizes.entries()) {
    if (methods.length < 2) break;
    const report = (fraction: number) =>
      onProgress((firstShare + step + fraction) / total, `Sweep: ${roughly(size)} triangles`);
    report(0);
    const model = await generator.make(size, { signal });
    const next = await heat(generator.title, model, methods, { rounds: 3, turnMs: 60, onProgress: report });
    trial.sweep.push(next.heat);
    methods = next.heat.results.filter(({ median }) => median < HOPELESS_MS).map(({ name }) => name);
    yield trial;
  }
}

/** The first frame of the camera path. */
export async function firstPicture(P5: typeof p5, mesh: Mesh, options: PathOptions): Promise<ImageData> {
  const contender = await contenderFor(P5, 'builtin', mesh, cameraPathOf(mesh, options));
  try {
    await contender.draw(0);
    return pictureOf(contender.gl);
  } finally {
    await dismiss(contender);
  }
}
