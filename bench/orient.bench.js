// The accuracy and speed of orient() and exterior(), judged by rays that share no code with them.
// `npm run bench orient [--part=parts,orient,exterior] [--only=Beetle,town] [--cameras=24]`
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { brickTown } from '../studio/bricks/town.js';
import { exterior } from '../addons/mending/exterior.js';
import { orient } from '../addons/mending/orient.js';
import { readMesh } from '../addons/index.js';
import {
  agreement,
  backShare,
  certifiedParts,
  mean,
  missingShares,
  numbered,
  readShared,
  scramble,
} from '../test/addons/mending/measures.js';
import { camerasAround } from '../test/addons/mending/rays.js';
import { torus } from '../test/addons/mending/shapes.js';
import { hasSharedData, sharedData } from '../test/support/shared-data.js';

const { values } = parseArgs({
  options: {
    part: { type: 'string', default: 'parts,orient,exterior' },
    only: { type: 'string', default: '' },
    cameras: { type: 'string', default: '24' },
  },
});
const cameraCount = Number(values.cameras);
const percent = (share, digits) => `${(share * 100).toFixed(digits)}%`;
const town = (triangles) => () => readMesh(brickTown({ triangles }), 'town.mpd');
const filesIn = (folder) =>
  (hasSharedData ? readdirSync(join(sharedData, folder)) : []).map((file) => [
    file,
    () => readShared(join(folder, file)),
  ]);

const models = [
  ['town 100k', town(100_000)],
  ['town 1M', town(1_000_000)],
  ['ridged torus 100k', () => torus(320, 160, 0.08)],
  ['ridged torus 1M', () => torus(1000, 500, 0.08)],
  ...filesIn('meshes'),
  ...filesIn('ldraw/models'),
].filter(([name]) => values.only.split(',').some((word) => name.includes(word)));

function timed(work) {
  globalThis.gc?.();
  const start = performance.now();
  return [work(), `${((performance.now() - start) / 1000).toFixed(2)} s`];
}

async function table(title, columns, measure) {
  console.log(`\n${title}\n| Model | Triangles | ${columns.join(' | ')} |`);
  for (const [name, load] of models) {
    const mesh = await load();
    const cells = measure(mesh);
    if (cells)
      console.log(`| ${String(name)} | ${mesh.faceCount.toLocaleString('en')} | ${cells.join(' | ')} |`);
  }
}

const parts = {
  async parts() {
    if (!hasSharedData) return;
    const [backs, authors, agreed, untouched] = [[], [], [], []];
    for (const path of certifiedParts()) {
      const part = await readShared(path);
      const { mesh } = orient(scramble(part, 2));
      const cameras = camerasAround(part, cameraCount, 2);
      backs.push(backShare(mesh, cameras).any);
      authors.push(backShare(part, cameras).any);
      agreed.push(agreement(part, mesh));
      untouched.push(agreement(part, orient(part).mesh));
    }
    const summary = (shares) =>
      `${shares.filter((share) => share < 1e-3).length} under 0.1%, mean ${percent(mean(shares), 4)}`;
    console.log(`\n${backs.length} certified parts, a random half of the faces reversed`);
    console.log(`Back-facing pixels: ${summary(backs)}. As the authors wound them: ${summary(authors)}`);
    console.log(
      `Area wound as by the authors: mean ${percent(mean(agreed), 3)}, least ${percent(Math.min(...agreed), 2)}`,
    );
    console.log(
      `Unscrambled: ${untouched.filter((share) => share === 1).length} untouched, least area kept ${percent(Math.min(...untouched), 3)}`,
    );
  },

  orient: () =>
    table('orient()', ['Area as authored', 'Back pixels', 'Author’s', 'Undecided', 'Time'], (original) => {
      if (original.faceCount > 1.1e6) return undefined;
      const scrambled = scramble(original, 2);
      const [{ mesh, undecided }, time] = timed(() => orient(scrambled));
      const backs = [mesh, original].map((one) => backShare(one, camerasAround(one, cameraCount, 2)).any);
      return [
        percent(agreement(original, mesh), 2),
        ...backs.map((share) => percent(share, 3)),
        undecided.length,
        time,
      ];
    }),

  exterior: () =>
    table('exterior()', ['Kept', 'Mean error', 'Worst view', 'Time'], (mesh) => {
      const whole = numbered(mesh);
      const [kept, time] = timed(() => exterior(whole));
      const errors = missingShares(mesh, kept, camerasAround(mesh, cameraCount, 2), 600);
      return [
        percent(kept.faceCount / mesh.faceCount, 1),
        percent(mean(errors), 4),
        percent(Math.max(...errors), 4),
        time,
      ];
    }),
};

console.log(`${cpus()[0].model}, Node ${process.versions.node}, ${cameraCount} cameras a model.`);
for (const part of values.part.split(',')) await parts[part]();
