import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { describe, expect, test } from 'vitest';
import { checkCommand } from '../../cli/check-command.js';
import { fixCommand } from '../../cli/fix-command.js';
import { readMeshFile } from '../../cli/index.js';
import { asObj, torus } from '../addons/mending/shapes.js';
import { signedVolume } from '../addons/models/support.js';
import { hasSharedData, sharedData } from '../support/shared-data.js';
import { inTemporaryFolder } from './commands.js';

const { path, read, put } = inTemporaryFolder();

test('200,000 wrong faces are checked and fixed in a heap too small for an object each', () => {
  const entryPoints = [join(import.meta.dirname, '../../cli/cli.ts')];
  buildSync({
    entryPoints,
    outfile: path('cli.mjs'),
    bundle: true,
    format: 'esm',
    platform: 'node',
    external: ['./studio-commands.js'],
  });
  const run = (...args) =>
    spawnSync(process.execPath, ['--max-old-space-size=16', path('cli.mjs'), ...args], {
      maxBuffer: Infinity,
    }).status;
  const ring = torus(400, 250);
  expect(run('check', '--json', put('a.obj', asObj(ring.flip())))).toBe(1);
  expect(run('fix', '--write', path('a.obj'))).toBe(0);
  expect(read('a.obj') === asObj(ring)).toBe(true);
});

describe.skipIf(!hasSharedData)('on real parts', () => {
  const library = join(sharedData, 'ldraw');
  const part = (name) => join(library, 'parts', `${name}.dat`);

  test.each(['681', '5306', '2846'])(
    'the uncertified %s comes out certified, outward and clean',
    async (name) => {
      const out = path('out.dat');
      expect(await fixCommand([part(name), '-o', out, '--library', library])).toBe(0);
      const mesh = await readMeshFile(out, { library });
      expect([mesh.twoSided.includes(1), signedVolume(mesh) > 0]).toEqual([false, true]);
      expect(await checkCommand([out, '--library', library])).toBe(0);
    },
  );

  test('certified parts draw no errors', async () => {
    const { parts: all } = JSON.parse(readFileSync(join(library, 'expected.json'), 'utf8'));
    const certified = Object.keys(all).filter(
      (name, i) => i % 6 === 0 && all[name].certification.endsWith('CW'),
    );
    expect(await checkCommand([...certified.map((name) => join(library, name)), '--library', library])).toBe(
      0,
    );
  });
});
