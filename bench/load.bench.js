// Cold loads beside three.js's loaders: each is the first in a new process, from reading the file to arrays that
// are ready to draw. `--only TEXT` picks cases, and `--runs N` sets how many processes the median is taken of.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { brickTown } from '../studio/bricks/town.js';
import { readMeshFile } from '../cli/index.js';
import { hasSharedData, sharedData } from '../test/support/shared-data.js';

const library = join(sharedData, 'ldraw');
const CREASE = (40 * Math.PI) / 180;

const { values } = parseArgs({
  options: {
    only: { type: 'string' },
    runs: { type: 'string' },
    loader: { type: 'string' },
    file: { type: 'string' },
  },
  strict: false,
});

/** Each does its imports, and returns the work to be timed, which returns a number of triangles. */
const loaders = {
  ours: async (file) => async () => (await readMeshFile(file, hasSharedData ? { library } : {})).faceCount,
  'three.js': (file) => (/\.(obj|stl)$/.test(file) ? threeMesh(file, true) : threeLDraw(file)),
  'three.js, parsing only': (file) => threeMesh(file, false),
};

async function threeMesh(file, withNormals) {
  const { OBJLoader } = await import('three/addons/loaders/OBJLoader.js');
  const { STLLoader } = await import('three/addons/loaders/STLLoader.js');
  const { toCreasedNormals } = await import('three/addons/utils/BufferGeometryUtils.js');
  return () => {
    const geometry = file.endsWith('.obj')
      ? new OBJLoader().parse(readFileSync(file, 'utf8')).children[0].geometry
      : new STLLoader().parse(new Uint8Array(readFileSync(file)).buffer);
    return (withNormals ? toCreasedNormals(geometry, CREASE) : geometry).attributes.position.count / 3;
  };
}

async function threeLDraw(file) {
  const { FileLoader } = await import('three');
  const { LDrawLoader } = await import('three/addons/loaders/LDrawLoader.js');
  const { LDrawConditionalLineMaterial } =
    await import('three/addons/materials/LDrawConditionalLineMaterial.js');
  // It reads from disk as we do, instead of fetching.
  FileLoader.prototype.load = function (url, onLoad, _, onError) {
    void Promise.resolve()
      .then(() => readFileSync(this.path + url, 'utf8'))
      .then(onLoad, onError);
  };
  console.warn = () => {};
  // It cannot find the Beetle's embedded subparts. It goes on without them, but leaves rejections behind.
  process.on('unhandledRejection', () => {});
  return async () => {
    const loader = new LDrawLoader()
      .setConditionalLineMaterial(LDrawConditionalLineMaterial)
      .setPartsLibraryPath(`${library}/`);
    if (hasSharedData) await loader.preloadMaterials(join(library, 'LDConfig.ldr'));
    let triangles = 0;
    (await loader.loadAsync(file)).traverse((object) => {
      if (object.isMesh) triangles += object.geometry.attributes.position.count / 3;
    });
    return triangles;
  };
}

/** A bumpy torus of 500,000 triangles in the three mesh formats, and a brick town. */
function writeGenerated(folder) {
  const size = 500;
  const point = (i, k) => {
    const [u, v] = [i, k].map((step) => (2 * Math.PI * (step % size)) / size);
    const tube = 1 + 0.1 * Math.sin(9 * u) * Math.sin(7 * v);
    return [
      (3 + tube * Math.cos(v)) * Math.cos(u),
      (3 + tube * Math.cos(v)) * Math.sin(u),
      tube * Math.sin(v),
    ];
  };
  const cells = Array.from({ length: size * size }, (_, n) => [Math.floor(n / size), n % size]);
  const points = cells.map(([i, k]) => point(i, k));
  const at = (i, k) => (i % size) * size + (k % size);
  const faces = cells.flatMap(([i, k]) => [
    [at(i, k), at(i + 1, k), at(i + 1, k + 1)],
    [at(i, k), at(i + 1, k + 1), at(i, k + 1)],
  ]);
  const spelled = points.map((xyz) => xyz.map((value) => value.toFixed(6)).join(' '));
  const binary = Buffer.alloc(84 + 50 * faces.length);
  binary.writeUInt32LE(faces.length, 80);
  faces.forEach((face, f) =>
    face.forEach((vertex, c) =>
      points[vertex].forEach((value, k) => binary.writeFloatLE(value, 96 + 50 * f + 12 * c + 4 * k)),
    ),
  );
  const facet = (face) =>
    `facet normal 0 0 0\nouter loop\n${face.map((vertex) => `vertex ${spelled[vertex]}\n`).join('')}endloop\nendfacet\n`;
  const files = {
    'torus.obj': `v ${spelled.join('\nv ')}\n${faces.map(([a, b, c]) => `f ${a + 1} ${b + 1} ${c + 1}\n`).join('')}`,
    'torus-text.stl': `solid\n${faces.map(facet).join('')}endsolid\n`,
    'torus-binary.stl': binary,
    'town.mpd': brickTown({ triangles: 500_000 }),
  };
  return Object.entries(files).map(
    ([name, content]) => (writeFileSync(join(folder, name), content), join(folder, name)),
  );
}

function measure(loader, file, runs) {
  const args = [process.argv[1], '--loader', loader, '--file', file];
  const results = [];
  // Slow loads vary little, so they are not repeated.
  while (results.length < runs && !(results[0]?.ms > 3000)) {
    results.push(JSON.parse(execFileSync(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] })));
  }
  return results.sort((a, b) => a.ms - b.ms)[results.length >> 1];
}

function compare() {
  const folder = mkdtempSync(join(tmpdir(), 'p5-cull-'));
  const isWanted = (name) => new RegExp(values.only ?? '', 'i').test(name);
  const sets = [
    '21022-1 - Lincoln Memorial',
    '10252 - Volkswagen Beetle',
    '10214-1 - Tower Bridge',
    '10143-1 - Death Star II',
  ];
  const real = [
    ...sets.map((name) => join(library, 'models', `${name}.mpd`)),
    ...['spot.obj', 'stanford-bunny.obj', 'Spider_ascii.stl', 'Spider_binary.stl'].map((name) =>
      join(sharedData, 'meshes', name),
    ),
  ];
  const generated = ['torus.obj', 'torus-text.stl', 'torus-binary.stl', 'town.mpd'].some(isWanted)
    ? writeGenerated(folder)
    : [];
  console.log(`${cpus()[0].model}, ${cpus().length} cores, Node ${process.version}`);
  for (const file of [...(hasSharedData ? real : []), ...generated].filter((path) =>
    isWanted(basename(path)),
  )) {
    console.log(basename(file));
    let ours;
    for (const loader of Object.keys(loaders).slice(0, file.endsWith('.mpd') ? 2 : 3)) {
      const { ms, megabytes, triangles } = measure(loader, file, Number(values.runs ?? 5));
      ours ??= ms;
      const figures = [
        `${ms.toFixed(0)} ms`,
        `${(ms / ours).toFixed(1)}×`,
        `${megabytes} MB`,
        `${triangles} triangles`,
      ];
      console.log(`  ${loader.padEnd(24)}${figures.map((figure) => figure.padStart(9)).join('  ')}`);
    }
  }
  rmSync(folder, { recursive: true });
}

if (values.loader) {
  const load = await loaders[values.loader](values.file);
  const start = performance.now();
  const triangles = await load();
  const ms = performance.now() - start;
  console.log(
    JSON.stringify({ ms, triangles, megabytes: Math.round(process.resourceUsage().maxRSS / 1024) }),
  );
} else compare();
