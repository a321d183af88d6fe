import { afterAll, describe, expect, test } from 'vitest';
import { brickTown } from '../../../studio/bricks/town.js';
import { once, openP5Page, sharedBrowser } from '../../support/browser.js';
import { CERTIFY, cube, file, PART, use } from './support.js';

// One triangle in each format's own convention: it faces the viewer and fills the top right of its square.
const files = {
  '/a.obj': 'mtllib a.mtl\nusemtl red\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3',
  '/a.mtl': 'newmtl red\nKd 1 0 0',
  '/a.stl':
    'solid\nfacet normal 0 -1 0\nouter loop\nvertex 1 0 -1\nvertex 1 0 1\nvertex -1 0 1\nendloop\nendfacet\nendsolid',
  '/sets/a.ldr': file(use('Wing.ldr')),
  '/sets/Wing.ldr': file(use('1.dat', undefined, '0x2FF0000')),
  '/ldraw/parts/1.dat': file(PART, CERTIFY, '3 16 1 1 0 1 -1 0 -1 -1 0'),
  '/square.obj': 'v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4',
  '/bare.obj': 'mtllib none.mtl\nusemtl red\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3',
  '/far.obj': 'v 5400000.1 5400000 0\nv 5400000.1 5400000.1 0\nv 5400000 5400000.1 0\nf 1 2 3',
  '/town.mpd': brickTown({ triangles: 2e6 }),
};

const pages = [];
const open = async (line) => pages[pages.push(await openP5Page(await sharedBrowser(), { line, files })) - 1];
const shared = once(open);
afterAll(() => Promise.all(pages.map((page) => page.close())));

/** Which of the top, right, bottom and left of the canvas are red. */
const redSides = () =>
  [
    [32, 8],
    [56, 32],
    [32, 56],
    [8, 32],
  ]
    .map(([x, y]) => +(sketch.get(x, y)[0] > 200))
    .join('');

describe.each(['2.x', '1.x'])('p5 %s', (line) => {
  async function draw(page, url, isTextured) {
    await page.evaluate(
      async ([url, isTextured]) => {
        const p = await new Promise((resolve) => new p5((p) => (p.setup = () => resolve(p))));
        const mesh = await p.loadMesh(url, { library: 'ldraw', normalize: true });
        window.sketch = p;
        p.createCanvas(64, 64, p.WEBGL);
        p.background(0);
        p.noStroke();
        p.fill(255, 0, 0);
        p.scale(0.32);
        if (isTextured) {
          const picture = p.createGraphics(32, 32);
          picture.background(0);
          picture.fill(255, 0, 0);
          picture.triangle(0, 0, 32, 0, 32, 32);
          p.texture(picture);
        }
        p.cullFace('back');
        p.model(mesh);
      },
      [url, isTextured],
    );
    return page.evaluate(redSides);
  }

  test.each(['a.obj?v=1', 'a.stl', 'sets/a.ldr', 'far.obj'])(
    '%s is upright, not mirrored, and shows its front',
    async (url) => {
      expect(await draw(await shared(line), url)).toBe('1100');
    },
  );

  test('without its MTL a model takes the fill, and the console says why', async () => {
    const page = await shared(line);
    const warning = page.waitForEvent('console', (message) => message.text().includes('none.mtl'));
    expect(await draw(page, 'bare.obj')).toBe('1100');
    expect((await warning).text()).toBe('bare.obj:1: cannot find none.mtl, so its colours are left out.');
  });

  test('a texture is the right way up', async () => {
    expect(await draw(await shared(line), 'square.obj', true)).toBe('1100');
  });

  test('a global-mode sketch has its mesh in setup', async () => {
    const page = await open(line);
    await page.addScriptTag({
      content:
        line === '1.x'
          ? `let a, b; function preload() { a = loadMesh('a.obj'); loadMesh('a.stl').then((mesh) => (b = mesh)); }
             function setup() { createCanvas(8, 8, WEBGL); model(a); window.result = [a, b]; } new p5();`
          : `async function setup() { window.result = [await loadMesh('a.obj'), await loadMesh('a.stl')]; } new p5();`,
    });
    await page.waitForFunction('window.result');
    expect(
      await page.evaluate(() => result.map((mesh) => mesh instanceof Cull.Mesh && mesh.flip().faceCount)),
    ).toEqual([1, 1]);
    expect(page.errors).toEqual([]);
  });
});

test('a File, a p5.File and a dropped folder load, and a missing URL is named', async () => {
  const page = await shared('2.x');
  const result = await page.evaluate(
    async ([obj, model, part]) => {
      const { root } = await new Promise((resolve, reject) =>
        webkitRequestFileSystem(0, 1e5, resolve, reject),
      );
      await new Promise((resolve) => root.getDirectory('parts', { create: true }, resolve));
      const entry = await new Promise((resolve) => root.getFile('parts/a.dat', { create: true }, resolve));
      await new Promise((onwriteend) =>
        entry.createWriter((writer) => Object.assign(writer, { onwriteend }).write(new Blob([part]))),
      );
      const loads = [
        [new File([obj], 'a.obj')],
        [{ file: new File([obj], 'a.obj') }],
        [new File([model], 'a.ldr'), { library: root }],
        ['none.obj'],
      ];
      return Promise.all(
        loads.map((args) =>
          Cull.loadMesh(...args).then(
            (mesh) => mesh.faceCount,
            (error) => error.message,
          ),
        ),
      );
    },
    [cube.obj, file(use('A.dat')), cube.ldraw],
  );
  expect(result).toEqual([12, 12, 12, 'p5.cull: none.obj: not found.']);
});

test('timers run while a large set is being built', async () => {
  const page = await shared('2.x');
  const seen = await page.evaluate(async () => {
    const fractions = new Set();
    let fraction = 0;
    const timer = setInterval(() => fractions.add(fraction), 0);
    await Cull.loadMesh('town.mpd', { onProgress: (value) => (fraction = value) });
    clearInterval(timer);
    return [...fractions];
  });
  expect(seen.some((fraction) => fraction > 0.4 && fraction < 1)).toBe(true);
});
