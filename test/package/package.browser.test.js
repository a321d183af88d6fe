// Builds and installs the package as a user gets it. It needs npm, git and the registry or its cache.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { launchBrowser } from '../support/browser.js';
import { drawn, picture } from '../support/studio.js';
import { colorAt, flat } from '../studio/sketches.js';

const home = join(import.meta.dirname, '../..');
const folder = mkdtempSync(join(tmpdir(), 'p5-cull-'));
const [clone, tarball] = [join(folder, 'clone'), join(folder, 'from-tarball')];
// Under `npm test`, these would send the inner npm to the outer project.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^npm_(config_local_prefix|package_|lifecycle_)/i.test(name),
  ),
);
let browser;
let opened;

async function run(cwd, command, ...args) {
  try {
    return (await promisify(execFile)(command, args, { cwd, env, shell: process.platform === 'win32' }))
      .stdout;
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}

async function install(project, ...packages) {
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
  await run(project, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', ...packages);
}

beforeAll(async () => {
  // The working tree as a repository of its own, so that what is tested need not be committed.
  const ignored = /^(\.git|node_modules|dist|site|test|bench)$/;
  cpSync(home, clone, { recursive: true, filter: (path) => !ignored.test(path.slice(home.length + 1)) });
  await run(clone, 'git', 'init', '--quiet');
  await run(clone, 'git', 'add', '.');
  await run(
    clone,
    'git',
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@example.invalid',
    '-c',
    'commit.gpgsign=false',
    'commit',
    '-qm',
    'Snapshot',
  );
  symlinkSync(join(home, 'node_modules'), join(clone, 'node_modules'), 'junction');
  const packed = (await run(clone, 'npm', 'pack', '--silent')).trim().split('\n').at(-1);
  await install(tarball, join(clone, packed));
  browser = await launchBrowser();
});
afterAll(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true, force: true });
});

async function firstFrame(url) {
  const page = await (opened ??= browser.newPage({ viewport: { width: 800, height: 300 } }));
  page.setDefaultTimeout(120_000);
  await page.goto(`${url}#paused=1`);
  await drawn(page);
  return picture(page).finally(() => page.goto('about:blank'));
}

/** `npx p5.cull new`, then `npx p5.cull`, then a look at the gallery and the new sketch. */
async function expectStudioToRun(project) {
  await run(project, 'npx', '--no', 'p5.cull', 'new', 'first');
  await expect(run(project, 'npx', '--no', 'p5.cull', 'new', 'first')).rejects.toThrow(/exists already/);
  const server = spawn(process.execPath, ['node_modules/p5.cull/dist/cli.js', '--port', '0'], {
    cwd: project,
  });
  try {
    const [url] = /http\S+/.exec(String(await once(server.stdout, 'data')));
    const { cards } = await (await fetch(`${url}studio/sketches.json`)).json();
    expect(cards.map(({ title }) => title)).toEqual(expect.arrayContaining(['First', 'Orbiting triangle']));
    const { data } = await firstFrame(`${url}sketch.html?sketch=first`);
    expect(data.filter((red, at) => at % 4 === 0 && red > data[at + 1] + 40).length).toBeGreaterThan(1000);
  } finally {
    server.kill();
  }
}

describe('from a tarball', () => {
  test('the studio runs', () => expectStudioToRun(tarball));

  test('the built site works under a sub-path', async () => {
    mkdirSync(join(tarball, 'sketches'), { recursive: true });
    writeFileSync(
      join(tarball, 'sketches/knot.js'),
      `let knot;\n${flat('0, 0, knot.faceCount')}`.replace(
        'function setup() {',
        "async function setup() { knot = await loadMesh('models/knot.obj');",
      ),
    );
    await run(tarball, 'npx', '--no', 'p5.cull', 'build', '--out', 'www/some/where');
    const types = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };
    const server = createServer(({ url }, response) => {
      const file = join(tarball, 'www', url.split('?')[0]);
      if (!existsSync(file)) return response.writeHead(404).end();
      response
        .writeHead(200, { 'content-type': types[extname(file)] ?? 'text/plain' })
        .end(readFileSync(file));
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    try {
      const url = `http://127.0.0.1:${server.address().port}/some/where/sketch.html?sketch=knot`;
      expect(colorAt(await firstFrame(url))).toEqual([0, 0, 255]);
    } finally {
      server.close();
    }
  });

  test('every entry loads in Node, and they share one Mesh', async () => {
    const script = `import { Mesh } from 'p5.cull';
      import { readMesh } from 'p5.cull/models';
      import { readMeshFile } from 'p5.cull/node';
      import 'p5.cull/lines';
      import 'p5.cull/studio';
      const meshes = [await readMesh('v 0 0 0\\nv 1 0 0\\nv 0 1 0\\nf 1 2 3', 'a.obj'), await readMeshFile('node_modules/p5.cull/public/models/knot.obj')];
      console.log(meshes.every((mesh) => mesh instanceof Mesh));`;
    writeFileSync(join(tarball, 'entries.js'), script);
    expect((await run(tarball, process.execPath, 'entries.js')).trim()).toBe('true');
  });

  test('check reads a model', async () => {
    const pawn = 'node_modules/p5.cull/public/models/pawn.stl';
    expect(await run(tarball, 'npx', '--no', 'p5.cull', 'check', pawn)).toContain('pawn.stl');
  });

  test.each([
    ['2.x', { p5: 'p5' }],
    ['1.x', { p5: 'p5-v1', '@types/p5': '@types/p5' }],
  ])('a TypeScript sketch compiles against p5 %s', async (line, packages) => {
    const project = join(folder, `typed-${line}`);
    cpSync(join(tarball, 'node_modules/p5.cull'), join(project, 'node_modules/p5.cull'), { recursive: true });
    for (const [name, ours] of Object.entries(packages)) {
      const filter = (path) => !/[\\/](lib|dist|translations)$/.test(path);
      cpSync(join(home, 'node_modules', ours), join(project, 'node_modules', name), {
        recursive: true,
        filter,
      });
    }
    cpSync(join(import.meta.dirname, '../fixtures/studio/consumer.ts'), join(project, 'sketch.mts'));
    const tsc = join(home, 'node_modules/typescript/bin/tsc');
    const options = ['--noEmit', '--strict', '--target', 'es2022', '--module', 'preserve'];
    expect(await run(project, process.execPath, tsc, ...options, 'sketch.mts')).toBe('');
  });
});

test('from a git URL, the package builds itself and the studio runs', { timeout: 600_000 }, async () => {
  const project = join(folder, 'from-git');
  await install(project, `git+${pathToFileURL(clone).href}`);
  await expectStudioToRun(project);
});
