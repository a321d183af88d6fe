// traceLines' geometry beside @lnjs/core, on the same wireframes, camera and canvas.
// `npm run bench lines [--only=spot,bunny,beetle] [--step=0.01]`
import { cpus } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import * as ln from '@lnjs/core';
import { boundsOf } from '../lib/mesh/bounds.js';
import { traceDraws } from '../addons/plotting/tracing/trace.js';
import { toP5Axes } from '../addons/index.js';
import { readMeshFile } from '../cli/index.js';
import {
  cameraAt,
  drawOf,
  identity,
  inkOf,
  sphere,
  STROKES_ONLY,
  torus,
  wireframe,
} from '../test/addons/plotting/scenes.js';
import { hasSharedData, sharedData } from '../test/support/shared-data.js';

const SIZE = 1024;
const EYE = [2, -1.5, 3.2];
/** Half the canvas spans this much at the origin. */
const HALF = 1.4;

const { values } = parseArgs({
  options: { only: { type: 'string' }, step: { type: 'string', default: '0.01' } },
});
const camera = cameraAt(EYE, { size: HALF * 2, near: 0.1, far: 100 });
const read = async (file, up) =>
  toP5Axes(await readMeshFile(join(sharedData, file), { library: join(sharedData, 'ldraw') }), up);

const models = {
  sphere: () => sphere(24, 16),
  torus: () => torus(100, 50),
  ...(hasSharedData && {
    spot: () => read('meshes/spot.obj', 'y'),
    fandisk: () => read('meshes/fandisk.obj', 'y'),
    bunny: () => read('meshes/stanford-bunny.obj', 'y'),
    beetle: () => read('ldraw/models/10252 - Volkswagen Beetle.mpd', '-y'),
  }),
};

console.log(`${cpus()[0].model}, Node ${process.versions.node}, ${SIZE} px square. Median ms (least–most).`);
for (const name of values.only?.split(',') ?? Object.keys(models)) {
  const loaded = await models[name]();
  console.log(`\n${name}: ${loaded.faceCount} triangles`);
  // A new Mesh each run, so that nothing that is cached for a mesh is left out of the time.
  const trace = (mesh, model, options, ...more) =>
    traceDraws([drawOf(mesh.with({}), model, camera), ...more], SIZE, SIZE, options).paths;
  const model = fitting(loaded);
  const runs = loaded.faceCount > 200_000 ? 3 : loaded.faceCount > 20_000 ? 5 : 15;

  if (!loaded.conditionalLines) {
    const mesh = loaded.with({
      positions: loaded.positions.map((x, i) => x * model[0] + model[12 + (i % 3)]),
    });
    const edges = drawOf(wireframe(mesh), identity, camera);
    const ours = time('wireframe', runs, () => trace(mesh, identity, STROKES_ONLY, edges));
    const theirs = time('wireframe, @lnjs/core', mesh.faceCount > 20_000 ? 1 : 5, () => traceWithLn(mesh));
    console.log(`  ${(theirs / ours).toFixed(1)} times as fast`);
  }
  time('outline', runs, () => trace(loaded, model));
  time('outline and hatching', runs, () => trace(loaded, model, { hatch: true }));
}

/** The matrix that centres a mesh in the cube from −1 to 1. */
function fitting({ positions }) {
  const box = boundsOf(positions);
  const k = 2 / Math.max(...[0, 1, 2].map((axis) => box[axis + 3] - box[axis]));
  const centre = [0, 1, 2].map((axis) => (-k * (box[axis] + box[axis + 3])) / 2);
  return [k, 0, 0, 0, 0, k, 0, 0, 0, 0, k, 0, ...centre, 1];
}

function traceWithLn(mesh) {
  const point = ({ x, y, z }) => new ln.Vector(x, y, z);
  const faces = Array.from(
    { length: mesh.faceCount },
    (_, face) => new ln.Triangle(...mesh.face(face).map(point)),
  );
  const scene = new ln.Scene();
  scene.add(new ln.Mesh(faces));
  const fovy = (Math.atan(HALF / Math.hypot(...EYE)) * 360) / Math.PI;
  const view = [EYE, [0, 0, 0], [0, 1, 0]].map((xyz) => new ln.Vector(...xyz));
  return scene.render(...view, SIZE, SIZE, fovy, 0.1, 100, Number(values.step));
}

/** Prints the time and, as a check, how much was drawn. ln draws each edge once for each of its two faces. */
function time(label, runs, run) {
  let paths;
  const times = Array.from({ length: runs }, () => {
    const start = performance.now();
    paths = run();
    return performance.now() - start;
  }).sort((a, b) => a - b);
  const ink = inkOf(paths.map((path) => path.map((p) => (Array.isArray(p) ? p : [p.x, p.y]))));
  const [least, median, most] = [0, runs >> 1, runs - 1].map((i) => times[i].toFixed(times[i] < 10 ? 1 : 0));
  const spread = `(${least}–${most})`.padEnd(14);
  console.log(
    `  ${label.padEnd(22)}${median.padStart(6)} ${spread}${paths.length} paths, ${ink.toFixed(0)} px of ink`,
  );
  return times[runs >> 1];
}
