// fastDrawing() on sketches of many small calls, beside plain p5 and three.js.
//
// npm run bench -- sketches [options]
//   --only LIST       heavy, unsuited, boxes, hack
//   --name LIST       only these of the sketches in bench/sketches
//   --folder DIR      global-mode sketches of your own, in place of the heavy ones
//   --line LIST       2.x, 1.x
//   --antialias on    or off
//   --model FILE      the hack's model, in place of the bunny or a generated scan
//   --rounds N
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { readMeshFile } from '../cli/index.js';
import { count, ms, times } from '../studio/compare/figures.js';
import { placed, scan } from '../studio/compare/scenes.js';
import { bundle } from '../test/support/browser.js';
import { hasSharedData, sharedData } from '../test/support/shared-data.js';
import { meshFiles } from './support/fetch-mesh.js';
import { chosen, geometricMean, positive, printTable, verdict } from './support/report.js';
import { openSession } from './support/session.js';

const option = (value) => ({ type: 'string', default: value });
const { values } = parseArgs({
  options: {
    only: option('heavy,unsuited,boxes,hack'),
    name: option(),
    folder: option(),
    line: option('2.x,1.x'),
    antialias: option('on'),
    model: option(hasSharedData ? join(sharedData, 'meshes/stanford-bunny.obj') : undefined),
    rounds: option('5'),
  },
});
const only = chosen(values, 'only', ['heavy', 'unsuited', 'boxes', 'hack']);
const lines = chosen(values, 'line', ['2.x', '1.x']);
const antialias = chosen(values, 'antialias', ['on', 'off'])[0] === 'on';
const rounds = positive(values, 'rounds');
const sketchesFolder = join(import.meta.dirname, '../../bench/sketches');

const session = await openSession('bench/support/sketches-page.js');
const files = { '/p5.cull.js': await bundle('addons/script-tag.ts', 'Cull') };
const both = ({ script, median }) => `${ms(script)} / ${ms(median)}`;
let renderer;

async function race(name, options, line, more) {
  const result = await session.call(
    name,
    { ...options, antialias, rounds },
    { line, files: { ...files, ...more } },
  );
  renderer = result.renderer;
  return result.results;
}

/** Each sketch in a folder, unchanged but for one call at the end of its setup(). */
async function sketches(folder, line, calls) {
  const names = readdirSync(resolve(sketchesFolder, folder))
    .map((file) => basename(file, '.js'))
    .filter((name) => values.name?.split(',').includes(name) ?? true);
  const races = [];
  for (const name of names) {
    const code = readFileSync(resolve(sketchesFolder, folder, `${name}.js`), 'utf8');
    races.push([name, await race('sketch', { code, calls }, line)]);
  }
  return races;
}

const parts = {
  async heavy(line) {
    const races = await sketches(values.folder ? resolve(values.folder) : 'heavy', line, [
      'plain',
      'fastDrawing',
    ]);
    if (races.length === 0) return;
    const gains = (key) => races.map(([, [plain, fast]]) => plain[key] / fast[key]);
    const [script, frame] = [gains('script'), gains('median')];
    const mean = (ratios, goal) =>
      `${times(geometricMean(ratios))}, ${goal}× ${verdict(geometricMean(ratios) >= goal)}`;
    printTable(
      `Heavy sketches on p5 ${line}, script / frame ms`,
      ['Sketch', 'Plain p5', 'fastDrawing()', 'Script', 'Frame', 'Pixels that differ'],
      [
        ...races.map(([name, [plain, fast]], i) => [
          name,
          both(plain),
          both(fast),
          times(script[i]),
          times(frame[i]),
          count(fast.differing),
        ]),
        ['Geometric mean', '', '', mean(script, 20), mean(frame, 3), ''],
      ],
    );
  },

  async unsuited(line) {
    const races = await sketches('unsuited', line, ['plain', 'fastLighting', 'fastDrawing']);
    const isBehind = (fast, other) => fast.least > other.most;
    printTable(
      `Small and unsuited sketches on p5 ${line}, script / frame ms (goal: never slower, beyond the spread)`,
      ['Sketch', 'Plain p5', 'fastLighting()', 'fastDrawing()', 'Its frames', 'Pixels that differ', ''],
      races.map(([name, [plain, lit, fast]]) => [
        name,
        ...[plain, lit, fast].map(both),
        `${ms(fast.least)} to ${ms(fast.most)}`,
        count(fast.differing),
        verdict(!isBehind(fast, plain) && !isBehind(fast, lit)),
      ]),
    );
  },

  async boxes(line) {
    const rows = [];
    for (const boxes of [2500, 50_000]) {
      const [ours, meshes, instanced] = await race('boxes', { boxes }, line);
      const gain = meshes.script / ours.script;
      rows.push([
        count(boxes),
        ...[ours, meshes, instanced].map(both),
        times(gain),
        count(meshes.differing),
        boxes === 2500 ? verdict(gain >= 2) : '',
      ]);
    }
    printTable(
      `Moving, turning, coloured boxes on p5 ${line}, script / frame ms (goal: half the script time of a Mesh each)`,
      [
        'Boxes',
        'fastDrawing()',
        'three.js, a Mesh each',
        'InstancedMesh',
        'Script',
        'Pixels that differ',
        '',
      ],
      rows,
    );
  },

  async hack(line) {
    const mesh = values.model ? placed(await readMeshFile(values.model), 'y') : scan(70_000);
    const [plain, fast] = await race('hack', {}, line, meshFiles('model', mesh));
    const [script, frame] = [plain.script / fast.script, plain.median / fast.median];
    printTable(
      `visible() and three vertex() calls a face on p5 ${line}, script / frame ms (goal: 10×)`,
      ['Model', 'Faces', 'Plain p5', 'fastDrawing()', 'Script', 'Frame', 'Pixels that differ', ''],
      [
        [
          basename(values.model ?? 'scan'),
          count(mesh.faceCount),
          both(plain),
          both(fast),
          times(script),
          times(frame),
          count(fast.differing),
          verdict(Math.min(script, frame) >= 10),
        ],
      ],
    );
  },
};

try {
  for (const part of only) for (const line of lines) await parts[part](line);
  console.log(
    `\n${renderer}; ${session.machine}. Antialiasing ${antialias ? 'on' : 'off'}, median of ${rounds} rounds.`,
  );
  console.log('Script time ends with the last GL call, and frame time when a pixel has been read back.');
} finally {
  await session.close();
}
