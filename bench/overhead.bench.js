// What the library costs and gains beside p5 without it, with p5's own shader throughout.
//
// npm run bench -- overhead [options]
//   --model FILE   an OBJ or STL of about 70k triangles, in place of the generated scan
//   --only LIST    facing, model, boxes, grid
//   --line LIST    2.x, 1.x
//   --rounds N     pairs of frames; more of them narrow the intervals
import { basename } from 'node:path';
import { parseArgs } from 'node:util';
import { keepFacing, planesOf } from '../lib/mesh/planes.js';
import { frontFaces } from '../lib/index.js';
import { readMeshFile } from '../cli/index.js';
import { count, ms, times } from '../studio/compare/figures.js';
import { median } from '../studio/compare/race.js';
import { bricks, placed, scan } from '../studio/compare/scenes.js';
import { meshFiles } from './support/fetch-mesh.js';
import { chosen, positive, printTable, verdict } from './support/report.js';
import { openSession } from './support/session.js';

const option = (value) => ({ type: 'string', default: value });
const { values } = parseArgs({
  options: {
    model: option(),
    only: option('facing,model,boxes,grid'),
    line: option('2.x,1.x'),
    rounds: option(),
  },
});
const only = chosen(values, 'only', ['facing', 'model', 'boxes', 'grid']);
const lines = chosen(values, 'line', ['2.x', '1.x']);
const rounds = positive(values, 'rounds');
const model = values.model ? placed(await readMeshFile(values.model), 'y') : scan(70_000);
const modelName = values.model ? basename(values.model) : 'scan';

const added = (ratio) => `${ratio < 1 ? '−' : '+'}${Math.abs(ratio * 100 - 100).toFixed(1)}%`;

/** `show` writes our time over plain p5's, and `most` is the goal for it. */
const SCENES = {
  model: {
    title: `model() of a p5.Geometry: ${modelName}, ${count(model.faceCount)} triangles, still camera`,
    names: ['plain', 'manual', 'static'],
    rounds: 15,
    most: 1 / 1.8,
    show: (ratio) => times(1 / ratio),
  },
  boxes: {
    title: '2,000 box() calls, the library loaded and idle',
    names: ['plain', 'idle', 'control'],
    // Small, so that a software renderer's pixels do not hide the cost of our script.
    size: { width: 160, height: 120 },
    rounds: 300,
    most: 1.03,
    show: added,
  },
  grid: {
    title: 'A 40×40 grid of box() calls, orbiting camera',
    names: ['plain', 'auto', 'builtin'],
    rounds: 25,
    most: 1.1,
    show: added,
  },
};

if (only.includes('facing')) {
  const meshes = [
    [modelName, model],
    ['scan', scan(1e6, 2)],
    ['bricks', await bricks(1e6)],
  ];
  printTable(
    `The facing test in Node ${process.versions.node}, million faces a second (goal: 100)`,
    ['Mesh', 'Triangles', 'Each frame', 'frontFaces()', ''],
    meshes.map(([name, mesh]) => {
      const out = new Uint32Array(mesh.faceCount);
      const rates = [
        facesPerSecond(mesh, ({ x, y, z }) => keepFacing(planesOf(mesh), mesh.twoSided, [x, y, z, 1], out)),
        facesPerSecond(mesh, (eye) => frontFaces(mesh, eye).length),
      ];
      return [
        name,
        count(mesh.faceCount),
        ...rates.map((rate) => (rate / 1e6).toFixed(0)),
        verdict(Math.min(...rates) >= 1e8),
      ];
    }),
  );
}

const scenes = only.filter((name) => name in SCENES);
if (scenes.length > 0) {
  const session = await openSession('bench/support/overhead-page.js');
  const files = { ...meshFiles('model', model), '/model.obj': asObj(model) };
  try {
    let renderer;
    for (const scene of scenes) {
      const { title, names, most, show, rounds: usual, size = { width: 800, height: 600 } } = SCENES[scene];
      const rows = [];
      for (const line of lines) {
        const race = await session.call(
          'run',
          { scene, names, size, rounds: rounds ?? usual },
          { line, files },
        );
        const [plain, ...others] = race.results;
        renderer = race.renderer;
        for (const { name, median: time, rounds: own, differing } of others) {
          const [low, ratio, high] = interval(own.map((frame, i) => frame / plain.rounds[i]));
          const judgement =
            name === 'control'
              ? ''
              : low <= most && most < high
                ? 'too close to call'
                : verdict(ratio <= most);
          rows.push([
            line,
            name,
            ms(plain.median),
            ms(time),
            show(ratio),
            `${show(low)} to ${show(high)}`,
            count(differing),
            judgement,
          ]);
        }
      }
      const head = [
        'p5',
        'With',
        'Plain p5, ms',
        'ms',
        'Against plain',
        '95% interval',
        'Pixels that differ',
        '',
      ];
      printTable(`${title}, ${size.width}×${size.height} (goal: ${show(most)})`, head, rows, 2);
    }
    console.log(`\n${renderer}; ${session.machine}. Antialiasing off, every frame waited for.`);
    console.log('The sides take turns frame by frame, and a ratio is the median over those pairs.');
    if (scenes.includes('boxes')) console.log('"control" is a second plain p5: what it shows is noise.');
  } finally {
    await session.close();
  }
}

/** The median over cameras all around the mesh, once its planes are made. */
function facesPerSecond(mesh, test) {
  const seconds = Array.from({ length: 60 }, (_, i) => {
    const start = performance.now();
    const kept = test({ x: 300 * Math.sin(i), y: -100, z: 300 * Math.cos(i) });
    const time = (performance.now() - start) / 1000;
    if (kept === 0 || kept === mesh.faceCount) throw new Error('The facing test told no faces apart.');
    return time;
  });
  return mesh.faceCount / median(seconds.slice(20));
}

/**
 * The median between its 95% bounds. How many of n samples fall below the true median is binomial, with a
 * standard deviation of √n / 2, so the bounds lie 1.96 of those either side of the middle rank.
 */
function interval(samples) {
  const sorted = samples.toSorted((a, b) => a - b);
  const outside = Math.max(0, Math.floor(sorted.length / 2 - 0.98 * Math.sqrt(sorted.length)) - 1);
  return [sorted[outside], median(sorted), sorted.at(-1 - outside)];
}

/** For p5's own `loadModel`. */
function asObj({ positions, normals, indices }) {
  const records = (tag, array, write) =>
    Array.from(
      { length: array.length / 3 },
      (_, i) => `${tag} ${Array.from(array.subarray(i * 3, i * 3 + 3), write).join(' ')}\n`,
    ).join('');
  return (
    records('v', positions, String) +
    records('vn', normals, String) +
    records('f', indices, (i) => `${i + 1}//${i + 1}`)
  );
}
