// Our frame time beside three.js's, by the code of the comparison page. Tables go to stdout as Markdown, and
// each race to stderr as it ends.
//
// npm run bench -- frames [options]
//   --models DIR     every OBJ, STL and LDraw model in a folder, in place of the generated scenes
//   --library DIR    the LDraw parts; by default DIR or DIR/ldraw of --models
//   --only REGEX     the rows with such a name, as in --only 'bricks 1M$' or --only exterior
//   --camera LIST    orbit, still, inside
//   --antialias LIST off, on
//   --methods LIST   three, auto, builtin, manual, static; also none, hack and plain (none, with p5's shader)
//   --rounds N       interleaved rounds
//   --turn MS        how long a method draws for in each round
//   --frames N       frames in each round, in place of --turn
//   --spin RADIANS   how far a moving camera turns in a frame
//   --line 1.x       the p5 line
//   --pictures DIR   saves the last picture of every method
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { REVISION } from 'three';
import { ALL_METHODS } from '../studio/compare/methods.js';
import { count, ms, percent, times } from '../studio/compare/figures.js';
import { meshFiles } from './support/fetch-mesh.js';
import { chosen, geometricMean, positive, printTable, refuse, verdict } from './support/report.js';
import { rows } from './support/rows.js';
import { openSession } from './support/session.js';

const SIZE = { width: 800, height: 600 };

/** How many times three.js's frame rate each kind of row should reach with antialiasing off, by camera. */
const KINDS = {
  scans: { title: 'Scans and dense solids', goals: { orbit: 2, still: 3 } },
  bricks: { title: 'Brick models', goals: { orbit: 2, still: 15 } },
  exterior: { title: 'Brick models after exterior()', goals: { orbit: 5 } },
  inside: { title: 'Camera inside a large scene', goals: { inside: 4 } },
};

const DEFAULTS = {
  models: undefined,
  library: undefined,
  only: undefined,
  camera: 'orbit,still,inside',
  antialias: 'off,on',
  methods: 'three,auto,builtin,manual,static',
  rounds: '3',
  turn: '200',
  frames: undefined,
  spin: '0.01',
  line: '2.x',
  pictures: undefined,
};
const { values } = parseArgs({
  options: Object.fromEntries(
    Object.entries(DEFAULTS).map(([name, value]) => [name, { type: 'string', default: value }]),
  ),
});
const cameras = chosen(values, 'camera', ['orbit', 'still', 'inside']);
const antialiasing = chosen(values, 'antialias', ['off', 'on']);
const methods = chosen(values, 'methods', ['three', ...ALL_METHODS]);
const [line] = chosen(values, 'line', ['2.x', '1.x']);
const [rounds, turnMs, frames, spin] = ['rounds', 'turn', 'frames', 'spin'].map((name) =>
  positive(values, name),
);
if (values.models && !existsSync(values.models)) refuse(`There is no folder ${values.models}.`);
const camerasFor = (kind) => cameras.filter((camera) => camera in KINDS[kind].goals);

const session = await openSession('bench/support/frames-page.js');
const races = [];
try {
  const only = values.only && new RegExp(values.only, 'i');
  const wanted = (kind) => camerasFor(kind).length > 0;
  for await (const row of rows({ folder: values.models, library: values.library, only, wanted })) {
    for (const antialias of antialiasing) {
      for (const camera of camerasFor(row.kind)) races.push(await run(row, camera, antialias));
    }
  }
} finally {
  await session.close();
}
if (races.length === 0) refuse('No scene matches.');

console.log(`${races[0].renderer}; ${session.machine}; p5 ${line}; three.js r${REVISION}.`);
console.log(
  `${SIZE.width}×${SIZE.height}, one ambient and one directional light, the camera turning ${spin} radians a frame.`,
  `Mean ms a frame over ${rounds} interleaved rounds, every frame waited for.`,
  'On both sides glass is opaque, and a two-sided face is given once each way round.',
);
if (methods.includes('three') && methods.includes('auto')) {
  printGoals();
  for (const antialias of antialiasing) printAgainstThree(antialias);
}
for (const antialias of antialiasing) printMethods(antialias);

async function run({ name, kind, whole, ours }, camera, antialias) {
  const { renderer, results } = await session.call(
    'run',
    {
      methods,
      pathOptions: { ...SIZE, camera, spin, antialias: antialias === 'on' },
      raceOptions: { rounds, turnMs, frames },
      pictures: Boolean(values.pictures),
    },
    { line, files: { ...meshFiles('whole', whole), ...meshFiles('ours', ours) } },
  );
  const label = `${name}, ${camera}, antialiasing ${antialias}`;
  console.error(`${label}: ${results.map((result) => `${result.name} ${ms(result.mean)}`).join(', ')}`);
  for (const result of values.pictures ? results : []) {
    mkdirSync(values.pictures, { recursive: true });
    writeFileSync(
      join(values.pictures, `${label} ${result.name}.png`.replace(/,? /g, '-')),
      result.picture,
      'base64',
    );
  }
  const by = Object.fromEntries(results.map((result) => [result.name, result]));
  return { name, kind, camera, antialias, renderer, triangles: whole.faceCount, by };
}

function printGoals() {
  const lines = Object.entries(KINDS).flatMap(([kind, { title, goals }]) =>
    camerasFor(kind).flatMap((camera) => {
      const own = races.filter((race) => race.kind === kind && race.camera === camera);
      if (own.length === 0) return [];
      const [off, on] = ['off', 'on'].map((antialias) =>
        geometricMean(own.filter((race) => race.antialias === antialias).map(lead)),
      );
      const goal = goals[camera];
      return [
        [
          title,
          camera,
          `${goal}×`,
          off ? times(off) : '',
          off ? verdict(off >= goal) : '',
          on ? times(on) : '',
        ],
      ];
    }),
  );
  const head = ['Scenes', 'Camera', 'Goal', 'Measured', '', 'Antialiased'];
  printTable("three.js's frame time over ours, geometric means", head, lines, 2);
}

function printAgainstThree(antialias) {
  printTable(
    `'auto' and three.js, antialiasing ${antialias}`,
    [
      'Scene',
      'Camera',
      'Triangles',
      'three.js',
      'auto',
      'Ratio',
      'Submitted',
      'Longest frame',
      'Longest script',
    ],
    racesWith(antialias).map((race) => {
      const { three, auto } = race.by;
      return [
        race.name,
        race.camera,
        count(race.triangles),
        ...[three, auto].map((result) => `${ms(result.mean)} (${ms(result.least)}–${ms(result.most)})`),
        times(lead(race)),
        percent(auto.submitted / race.triangles),
        ms(auto.longest),
        ms(auto.longestScript),
      ];
    }),
    2,
  );
  console.log(
    '\nIn brackets, the fastest and slowest round. The last two columns cover the warm-up too, but for the',
    'first upload. "Script" leaves out the closing wait for GL, and so bounds the stalls of precomputing',
    "(goal: 100 ms); it includes any wait that 'auto' makes itself, to time a frame.",
  );
}

function printMethods(antialias) {
  const ours = methods.filter((method) => method !== 'three');
  const others = ours.filter((method) => method !== 'auto');
  const judged = others.length > 0 && ours.includes('auto');
  const reference = methods.includes('builtin') ? 'builtin' : methods[0];
  const checked = methods.filter((method) => method !== reference);
  printTable(
    `Our methods, antialiasing ${antialias}`,
    ['Scene', 'Camera', ...ours, ...(judged ? ['auto ÷ best other', 'Within 10%'] : [])],
    racesWith(antialias).map(({ name, camera, by }) => {
      const ratio = judged && by.auto.mean / Math.min(...others.map((method) => by[method].mean));
      const judgement = judged ? [ratio.toFixed(2), verdict(ratio <= 1.1)] : [];
      return [name, camera, ...ours.map((method) => ms(by[method].mean)), ...judgement];
    }),
    2,
  );
  if (checked.length === 0) return;
  printTable(
    `Pixels that differ from ${reference} by more than 2/255, antialiasing ${antialias}`,
    ['Scene', 'Camera', 'Covered', ...checked],
    racesWith(antialias).map(({ name, camera, by }) => [
      name,
      camera,
      count(by[reference].covered),
      ...checked.map((method) => count(by[method].differing)),
    ]),
    2,
  );
}

function racesWith(antialias) {
  return races.filter((race) => race.antialias === antialias);
}

function lead({ by }) {
  return by.three.mean / by.auto.mean;
}
