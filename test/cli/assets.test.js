import { mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { Site } from '../../cli/site.ts';
import { buildCommand } from '../../cli/studio-commands.ts';

const home = join(import.meta.dirname, '../..');
const folder = mkdtempSync(join(tmpdir(), 'p5-cull-'));
const [app, own] = [join(folder, 'app'), join(folder, 'sketches')];
const subfile = (name) => `1 16 0 0 0 1 0 0 0 1 0 0 0 1 ${name}\r\n`;

const blank = `pic.jpg pic.psd pic.private-notes.txt pic.jpg.bak words cat.png dog.png 7.png .env .git/config
  tile0.png tile12.png tiles.png tile-private.png tile3.png.txt frames/001.png frames/notes.txt frames/.DS_Store
  frames/raw/002.png frames/make.js frames-old/001.png m/chair.blend m/chair.mtl m/skin/Oak.PNG m/bumps.png m/old.png
  b/s/stud.dat b/door.dat b/inner.ldr b/other.ldr g/data.bin notes.md`;
const files = {
  ...Object.fromEntries(blank.split(/\s+/).map((path) => [path, ''])),
  'my pic.png': '',
  'm/chair.obj': '\uFEFFmtllib C:\\Users\\me\\my wood.mtl ../../secret.txt\r\n# mtllib chair.mtl\r\nv 0 0 0',
  'm/my wood.mtl':
    'map_Kd -s 1 1 1 -clamp on skin\\oak.png\n\tBUMP -bm 0.5 bumps.png\n# map_Ks old.png\nmap_d ../.env',
  'b/house.mpd': `0 FILE a\n${subfile('S\\Wall.dat')}${subfile('inner.ldr')}0 ${subfile('other.ldr')}0 FILE inner.ldr`,
  'b/s/wall.dat': subfile('stud.dat') + subfile('door.dat') + subfile('wall.dat'),
  'g/scene.gltf': '{ "buffers": [{ "uri": "data.bin", "name": "../pic.psd" }] }',
  'list.json': '{ "pets": ["cat"], "more": ["dog.png"] }',
  '_helper.js': "// Traced from pic.psd\nexport const path = 'pic.jpg';",
  '_any.js': 'export const load = (name) => import(`./${name}.json`);',
  'node_modules/lib/index.js': "export default ['notes.md', 'frames/'];",
  '../secret.txt': 'secret',
  '../app/studio/runtime.js': '',
};
for (const [path, text] of Object.entries(files)) {
  mkdirSync(dirname(join(own, path)), { recursive: true });
  writeFileSync(join(own, path), text);
}
const links = {
  'out.png': '../secret.txt',
  'env.png': '.env',
  'alias.png': 'cat.png',
  'frames/up.png': '../pic.psd',
  all: '.',
  up: '..',
};
for (const [path, target] of Object.entries(links)) symlinkSync(target, join(own, path));
afterAll(() => rmSync(folder, { recursive: true }));

function sketchOf(code) {
  writeFileSync(join(own, 'it.js'), `${code}\nfunction draw() {}`);
  return new Site({ home, app, own, onlyOwn: true }).sketch('it');
}

test.each([
  ["loadImage('pic.jpg')", 'pic.jpg'],
  ["loadImage('./my%20pic.png?v=' + Date.now())", 'my pic.png'],
  ["const pets = ['cat.png', `dog.png`]", 'cat.png, dog.png'],
  ["loadStrings('words')", 'words'],
  ["let label = 'words', all = ['', '.', '/', './', '../', 'frames', 'pic', 'pic.']", ''],
  ["// 'pic.psd'\n/* loadImage('pic.jpg') */ let note = 'from pic.psd'", ''],
  ["save('pic.jpg'); saveStrings([], `tile${i}.png`); text('pic.psd', 0, 0)", ''],
  [
    "['.env', '.git/', '../secret.txt', 'out.png', 'env.png', 'up/', 'all/', 'up/secret.txt'].map(loadBytes)",
    '',
  ],
  ["loadImage('alias.png')", 'alias.png'],

  ['for (let i = 0; i < 9; i++) loadImage(`tile${i}.png`); let key = "s"', 'tile0.png, tile12.png'],
  ["loadImage('tile' + floor(random(20)) + '.png')", 'tile0.png, tile12.png'],
  ["for (const pet of 'cat emu'.split(' ')) loadImage(pet + '.png')", '7.png, cat.png'],
  ["loadImage(`${big ? 'cat' : 'dog'}.png`)", 'cat.png, dog.png'],
  [
    'loadImage(name); loadImage(`${a}${b}`); loadImage(`${a}/${b}`); loadImage(`./${a}`); loadImage(`pic.${a}`)',
    '',
  ],
  ["const dir = 'frames/'; loadImage(dir + nf(i, 3) + '.png')", 'frames/001.png'],
  ["loadImage('frames/' + name)", ''],
  ["loadImage(['frames', 'raw', '002.png'].join('/'))", 'frames/raw/002.png'],
  [
    "const alsoPublish = ['./words', 'frames/']",
    'frames/001.png, frames/notes.txt, frames/raw/002.png, words',
  ],
  ["loadMesh(file, { library: 'b/s' })", 'b/s/stud.dat, b/s/wall.dat'],

  ["loadModel('m/chair.obj')", 'm/bumps.png, m/chair.obj, m/my wood.mtl, m/skin/Oak.PNG'],
  ["loadMesh('b/house.mpd')", 'b/door.dat, b/house.mpd, b/s/stud.dat, b/s/wall.dat'],
  ["fetch('g/scene.gltf')", 'g/data.bin, g/scene.gltf'],
  ["loadJSON('list.json')", 'list.json'],
  ["loadJSON('list.json', ({ more }) => loadImage(more[0]))", 'dog.png, list.json'],
  ["import list from './list.json'; loadImage(`${list.pets[0]}.png`)", '7.png, cat.png'],
  ["import { path } from './_helper.js'; import lib from 'lib'; loadImage(path, lib)", 'pic.jpg'],
])('%s', (code, expected) => {
  const { assets, buildError } = sketchOf(code);
  expect([buildError, assets.toSorted().join(', ')]).toEqual([undefined, expected]);
});

test('an import by a computed name is refused, as it would bundle every match', () => {
  const { imports, buildError } = sketchOf("import { load } from './_any.js'; load('list');");
  expect([imports, buildError]).toEqual(['', expect.stringMatching(/_any\.js imports .*by its name/)]);
});

test.each([[[]], [['--mine']]])(
  'build %j writes what is named, removes what no longer is, and lists the rest',
  (flags) => {
    const out = join(folder, `out${flags.length}`);
    const log = vi.spyOn(console, 'log').mockImplementation(() => {});
    vi.spyOn(process, 'cwd').mockReturnValue(folder);
    for (const code of ["loadBytes('pic.psd')", "import { path } from './_helper.js'; loadImage(path)"]) {
      sketchOf(code);
      expect(buildCommand(['--out', out, ...flags], { home, app })).toBe(0);
    }
    const [notice] = log.mock.lastCall;
    vi.restoreAllMocks();

    const written = readdirSync(out, { recursive: true });
    expect([...Object.keys(files), ...Object.keys(links)].filter((path) => written.includes(path))).toEqual([
      'pic.jpg',
    ]);
    expect(notice).toMatch(/_any\.js.*frames\/notes\.txt.*out\.png.*pic\.psd.*alsoPublish/s);
    expect(notice).not.toMatch(/pic\.jpg\n|_helper|it\.js/);
  },
);
