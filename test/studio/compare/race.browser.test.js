import { afterAll, expect, test } from 'vitest';
import { meshFiles } from '../../../bench/support/fetch-mesh.js';
import { ALL_METHODS } from '../../../studio/compare/methods.js';
import { isSame } from '../../../studio/compare/pictures.js';
import { scan } from '../../../studio/compare/scenes.js';
import { bundle, loadP5, once, sharedBrowser } from '../../support/browser.js';

const plain = scan(1200);
const colors = Uint8Array.from({ length: plain.vertexCount * 4 }, (_, i) =>
  i % 4 === 3 ? 255 : (i * 37) % 256,
);
const mesh = plain.with({ colors });

const pages = [];
const pageFor = once(async (line) => {
  const page = await (await sharedBrowser()).newPage();
  pages.push(page);
  await loadP5(page, { line, library: false, files: { '/en-US.json': '{}' } });
  await page.addScriptTag({ content: await bundle('bench/support/frames-page.js', 'Bench') });
  return page;
});
afterAll(() => Promise.all(pages.map((page) => page.close())));

async function run(methods, { line = '2.x', ours, ...path } = {}) {
  const pathOptions = { width: 96, height: 72, camera: 'orbit', antialias: false, ...path };
  const page = await pageFor(line);
  const results = await page.evaluate(
    async ([files, options]) => {
      window.fetch = async (path) => new Response(files[path], { status: files[path] ? 200 : 404 });
      return (await Bench.run(options)).results;
    },
    [
      { ...meshFiles('whole', mesh), ...meshFiles('ours', ours) },
      { methods, pathOptions, raceOptions: { rounds: 2, frames: 2, turnMs: 1 } },
    ],
  );
  expect(page.errors).toEqual([]);
  return Object.fromEntries(results.map((result) => [result.name, result]));
}

test.each(['2.x', '1.x'])('on p5 %s every method, and three.js, does the same job', async (line) => {
  const by = await run(['three', ...ALL_METHODS], { line });
  for (const result of Object.values(by)) {
    expect(result.covered, result.name).toBeGreaterThan(1000);
    expect(isSame(result), `${result.name}: ${result.differing} pixels`).toBe(true);
    expect([result.rounds.length, result.frames]).toEqual([2, 4]);
  }
  for (const name of ['three', 'plain', 'none', 'builtin']) expect(by[name].submitted).toBe(mesh.faceCount);
  expect(by.manual.submitted).toBeLessThan(mesh.faceCount / 2);
  expect([by.hack.submitted, by.static.submitted]).toEqual([by.manual.submitted, by.manual.submitted]);
});

test('a wrong picture fails the check', async () => {
  expect(isSame((await run(['three', 'builtin'], { ours: mesh.flip() })).three)).toBe(false);
});

test('antialiasing reaches both sides', async () => {
  for (const method of ['three', 'builtin']) {
    const off = await run([method]);
    const on = await run([method], { antialias: true });
    expect(on[method].covered).toBeGreaterThan(off[method].covered + 20);
  }
});
