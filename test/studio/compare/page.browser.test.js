import { readFileSync } from 'node:fs';
import { strToU8, zipSync } from 'fflate';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { ALL_METHODS } from '../../../studio/compare/methods.js';
import { startStudio, until } from '../../support/studio.js';

const TETRAHEDRON = 'v 1 1 1\nv 1 -1 -1\nv -1 1 -1\nv -1 -1 1\nf 1 2 3\nf 1 4 2\nf 1 3 4\nf 2 4 3\n';

let studio;
let page;
const elsewhere = [];
beforeAll(async () => {
  studio = await startStudio();
  page = await studio.visit('icon.svg', { viewport: { width: 360, height: 640 }, fresh: true });
  // A race runs for set times, and no test looks at how long a frame took.
  await page.addInitScript(
    () =>
      (performance.now = (
        (now) => () =>
          4 * now()
      )(performance.now.bind(performance))),
  );
  // The page starts on the scene that its form has, and the usual one takes seconds to build and draw.
  await page.route('**/compare.html', async (route) => {
    const response = await route.fetch();
    const body = (await response.text())
      .replaceAll(' selected>', '>')
      .replace(/value="sphere"/, '$& selected')
      .replace('No sweep</option>', '$&<option value="1000">Two steps</option>');
    await route.fulfill({ response, body });
  });
  await page.goto(`${studio.url}compare.html`);
  page.on('request', (request) => request.url().includes(studio.url) || elsewhere.push(request.url()));
  await choose({ size: '160x120', triangles: '10000', scene: 'sphere' });
});
afterEach(() => expect([...page.errors, ...elsewhere]).toEqual([]));
afterAll(() => studio.close());

const rested = () => until(page, () => /idle|failed/.test(document.body.dataset.status));

async function choose(choices) {
  for (const [name, value] of Object.entries(choices)) await page.selectOption(`[name=${name}]`, value);
  await rested();
}

async function pick(name, contents) {
  await page.setInputFiles('[name=model]', { name, mimeType: '', buffer: Buffer.from(contents) });
  await rested();
}

async function downloaded(id) {
  const [download] = await Promise.all([page.waitForEvent('download'), page.press(id, 'Enter')]);
  return readFileSync(await download.path(), 'utf8');
}

test('the keyboard starts a run and cancels it', async () => {
  expect(await page.innerText('#caption')).toBe('Sphere, 10,092 triangles');
  await page.press('#run', 'Enter');
  await page.waitForFunction(() => document.querySelector('progress').value > 0);
  expect(await page.innerText(':focus')).toBe('Cancel');
  expect(await page.isDisabled('[name=scene]')).toBe(true);
  await page.keyboard.press('Escape');
  await rested();
  expect(await page.innerText('#status')).toBe('Cancelled.');
  expect(await page.innerText(':focus')).toBe('Run');
  expect(await page.isEnabled('[name=scene]')).toBe(true);
});

test('a dropped model is raced and swept, shown on a phone, and downloaded', async () => {
  await page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], '<b>four.obj'));
    dispatchEvent(new DragEvent('drop', { dataTransfer }));
  }, TETRAHEDRON);
  await page.waitForSelector('#caption:has-text("<b>four.obj, 4 triangles")');
  await choose({ camera: 'still', sweep: '1000' });
  await page.click('#run');
  await rested();
  expect(await page.innerText('#problem')).toBe('');

  const { version, main, sweep, renderer, verdict } = JSON.parse(await downloaded('#json'));
  expect([version, main.triangles]).toEqual([1, 4]);
  expect(main.results.map(({ name, rounds }) => [name, rounds.length])).toEqual(
    ALL_METHODS.map((name) => [name, 5]),
  );
  expect([sweep.length, sweep[0].triangles]).toEqual([2, 108]);
  expect(await page.innerText('#verdict')).toBe(verdict);
  expect(await page.innerText('#renderer')).toBe(renderer);
  expect(await page.innerText('#conditions')).toContain('<b>four.obj, 4 triangles, still camera, 160 × 120');
  expect(await page.locator('#gains li').count()).toBe(4);
  expect(await page.locator('#bars .check.same').count()).toBe(ALL_METHODS.length - 1);
  expect(await page.locator('#figures tr').count()).toBe(sweep.length + 1);
  expect(await page.isVisible('#plot canvas')).toBe(true);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

  const rows = (await downloaded('#csv')).trimEnd().split('\r\n');
  expect(rows).toHaveLength(1 + [main, ...sweep].flatMap(({ results }) => results).length);
  expect(rows[1]).toContain(`main,<b>four.obj,4,plain,${+main.results[0].median.toFixed(3)},`);
});

test('the scene of many calls comes in small sizes only, and is the same picture by every method', async () => {
  await choose({ scene: 'sphere', triangles: '100000' });
  await choose({ scene: 'boxes', camera: 'orbit', sweep: '0' });
  expect(await page.innerText('#caption')).toBe('Field of boxes, 30,000 triangles');
  await choose({ triangles: '10000' });
  await page.click('#run');
  await rested();
  const { main, gains } = JSON.parse(await downloaded('#json'));
  expect(Object.keys(gains)).toEqual(['shader', 'batching', 'culling', 'best']);
  expect(await page.locator('#bars .check.same').count()).toBe(ALL_METHODS.length - 1);
  const submitted = Object.fromEntries(main.results.map((result) => [result.name, result.submitted]));
  expect([submitted.plain, submitted.none]).toEqual([main.triangles, main.triangles]);
  expect(submitted.manual).toBeLessThanOrEqual(main.triangles / 2);
});

test('a bad file is named with its fault, and the page goes on', async () => {
  await pick('notes.txt', 'hello');
  expect(await page.innerText('#problem')).toMatch(/^notes\.txt is not a model/);
  await pick('torn.obj', 'v 0 0 0\nf 1 2 3\n');
  expect(await page.innerText('#problem')).toMatch(/^torn\.obj:2: /);
  await choose({ scene: 'scan' });
  expect(await page.innerText('#problem')).toBe('');
  expect(await page.innerText('#caption')).toMatch(/^Rough stone/);
});

test('an LDraw model asks for its parts, and opens once they come', async () => {
  await pick('house.ldr', '1 4 0 0 0 1 0 0 0 1 0 0 0 1 wall.dat\n');
  expect(await page.innerText('#problem')).toMatch(/wall\.dat.*parts library/s);
  await pick('complete.zip', zipSync({ 'ldraw/parts/wall.dat': strToU8('4 16 0 0 0 9 0 0 9 9 0 0 9 0\n') }));
  expect(await page.innerText('#caption')).toBe('house.ldr, 2 triangles');
});
