// What docs/architecture.md says of the source's layout and sizes.
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { describe, expect, onTestFinished, test } from 'vitest';
import { buildModules, scriptTag } from '../../build.mjs';

const home = join(import.meta.dirname, '../..');
const read = (path) => readFileSync(join(home, path), 'utf8');
const sourcesIn = (folder) =>
  readdirSync(join(home, folder), { recursive: true })
    .filter((name) => name.endsWith('.ts'))
    .map((name) => read(join(folder, name)));

async function bundled(options) {
  const { outputFiles, metafile } = await build({ ...scriptTag, ...options, write: false, metafile: true });
  return {
    size: gzipSync(outputFiles[0].contents, { level: 9 }).length,
    inputs: Object.keys(metafile.inputs),
  };
}
const asModule = { format: 'esm', globalName: undefined };

test('lib/ is at most 3,000 lines, and 13 kB minified and gzipped', async () => {
  expect(sourcesIn('lib').join('').split('\n').length - 1).toBeLessThanOrEqual(3000);
  const { size, inputs } = await bundled({ ...asModule, entryPoints: ['lib/index.ts'] });
  expect(inputs.filter((path) => !path.startsWith('lib/'))).toEqual([]);
  expect(size).toBeLessThanOrEqual(13_000);
});

test('dist/p5.cull.js is at most 100 kB gzipped', async () => {
  const { size, inputs } = await bundled();
  expect(inputs.filter((path) => /^(studio|cli)\//.test(path))).toEqual([]);
  expect(size).toBeLessThanOrEqual(100_000);
});

test("a user's bundler keeps only what is imported from p5.cull", async () => {
  const folder = mkdtempSync(join(tmpdir(), 'p5-cull-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  await buildModules(join(folder, 'dist'));
  writeFileSync(join(folder, 'package.json'), read('package.json'));
  const sizeOf = async (names) => {
    const stdin = { contents: `export { ${names} } from './dist/index.js';`, resolveDir: folder };
    return (await bundled({ ...asModule, entryPoints: undefined, stdin, logLevel: 'error' })).size;
  };
  expect(await sizeOf('visible, Vector3f, cross')).toBeLessThan(1000);
  expect(await sizeOf('Mesh, frontFaces')).toBeLessThan(4000);
  expect(await sizeOf('readMesh')).toBeLessThan((await sizeOf('install')) / 2);
});

const addons = readdirSync(join(home, 'addons')).filter((name) => !name.includes('.'));
const table = read('docs/architecture.md').split('## The add-ons')[1].split('###')[0];
const declared = Object.fromEntries(
  [...table.matchAll(/^\| `(\w+)` *\|.*\|(.*)\|$/gm)].map(([, name, needs]) => [
    name,
    needs.match(/\w+/g) ?? [],
  ]),
);
const dependsOn = (name, other) => name === other || declared[name].some((need) => dependsOn(need, other));

describe.each(addons)('the add-on %s', (name) => {
  test('imports the add-ons that it declares, and no others', () => {
    const imported = [
      ...sourcesIn(`addons/${name}`)
        .join('')
        .matchAll(/'(?:\.\.\/)+(\w+)\/index\.js'/g),
    ];
    const others = new Set(imported.map(([, other]) => other).filter((other) => addons.includes(other)));
    expect(others).toEqual(new Set(declared[name]));
  });

  test('can be deleted, with its lines in the entry file and those that need it', async () => {
    const gone = addons.filter((other) => dependsOn(other, name)).join('|');
    const contents = read('addons/index.ts')
      .replace(new RegExp(`^(import|export) [^;]*'\\./(${gone})/index\\.js';$`, 'gm'), '')
      .replace(new RegExp(`^ +(${gone}),.*$`, 'gm'), '');
    const stdin = { contents, loader: 'ts', resolveDir: join(home, 'addons') };
    const { inputs } = await bundled({ ...asModule, entryPoints: undefined, stdin });
    expect(inputs.filter((path) => new RegExp(`^addons/(${gone})/`).test(path))).toEqual([]);
    expect(contents.replace(/\/\/.*|\/\*.*/g, '')).not.toMatch(new RegExp(`\\b(${gone})\\b`));
  });
});
