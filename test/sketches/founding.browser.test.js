import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { hasSharedData, sharedData } from '../support/shared-data.js';
import { picture, readout, sketchFrame, startStudio } from '../support/studio.js';
import { colorAt, difference, drag, patiently } from '../studio/sketches.js';
import { count, isBlue, isDrawn, isGreen, isRed } from './lesson.js';

let studio;
let page;
const founding = ['orbiting-triangle', 'culled-sphere', 'static-camera'];
/** A user's copy of each, whose test passes every face. */
const files = Object.fromEntries(
  founding.map((name) => [
    `blind-${name}.ts`,
    readFileSync(new URL(`../../sketches/${name}.ts`, import.meta.url), 'utf8').replace(
      'if (visible(camera, face))',
      'if (face)',
    ),
  ]),
);
beforeAll(async () => (studio = await startStudio({ files, live: false })));
afterEach(() => page?.close());
afterAll(() => studio.close());

const small = { viewport: { width: 800, height: 300 } };
const choose = (mode) => page.check(`[name=cull][value=${mode}]`);
const faces = async () =>
  (await readout(page))['Faces submitted'].replaceAll(',', '').split(' of ').map(Number);

test.each([
  [628, [255, 128, 128], 'false'],
  [260, [128, 255, 128], 'true'],
])('at frame %i, visible() and every method agree on the triangle', async (frame, color, seen) => {
  page = await studio.open('orbiting-triangle', { frame });
  for (const mode of ['none', 'manual', 'static', 'builtin', 'auto']) {
    await choose(mode);
    const shown = await picture(page);
    expect([mode, shown.width, colorAt(shown, 200, 240), colorAt(shown, 2, 2)]).toEqual([
      mode,
      400,
      color,
      [0, 0, 0],
    ]);
    if (mode !== 'auto') expect(await faces()).toEqual([/manual|static/.test(mode) ? 1 : 2, 2]);
  }
  expect((await readout(page))['visible()']).toBe(seen);
  const product = -1600 * 50 * Math.cos(frame / 100);
  const table = await (await sketchFrame(page)).innerText('.side');
  expect(table).toContain(product.toFixed(0).replace('-', '−'));
  // At frame 628 the camera's x is −0.16.
  expect(table).not.toMatch(/[-−]0\b/);
});

test('the triangle’s normal is plain to see, on the side where the diagram has it', async () => {
  page = await studio.open('orbiting-triangle', { frame: 230 });
  const shown = await picture(page);
  const [left, right] = [-1, 1].map((side) =>
    count(shown, (r, g, b, x) => isBlue(r, g, b) && side * (x - 0.5) > 0.02),
  );
  expect(Math.max(left, right)).toBeGreaterThan(1000);

  const [middle, normal, camera] = await (
    await sketchFrame(page)
  ).$$eval('svg > circle, text', (marks) =>
    marks
      .map((mark) => mark.getBoundingClientRect())
      .map(({ x, y, width, height }) => [x + width / 2, y + height / 2]),
  );
  // With y down the page, the right hand of someone who looks along (x, y) points along (−y, x).
  const [x, y] = [middle[0] - camera[0], middle[1] - camera[1]];
  const toTheRight = -y * (normal[0] - middle[0]) + x * (normal[1] - middle[1]);
  expect(Math.sign(toTheRight)).toBe(Math.sign(right - left));
});

test.each(founding)(
  'in %s, nothing but the sketch’s own test culls under Manual and Static',
  async (name) => {
    page = await studio.open(`blind-${name}`, { cull: 'manual', 'p.triangles': 1000, 'p.knots': 1 }, small);
    const total = { 'orbiting-triangle': '2', 'culled-sphere': '1,000', 'static-camera': '2,880' }[name];
    for (const mode of ['manual', 'static', 'builtin']) {
      await choose(mode);
      const rows = await readout(page);
      expect([rows['Faces submitted'], rows['GL decides on']]).toEqual([
        `${total} of ${total}`,
        mode === 'builtin' ? total : undefined,
      ]);
    }
  },
);

test('the sphere submits under half of its faces, looks the same, and is open from the side', async () => {
  page = await studio.open('culled-sphere', { cull: 'none', 'p.triangles': 10_000 }, small);
  const pinkPixels = ({ data }) => data.filter((red, at) => at % 4 === 0 && red > data[at + 1] + 40).length;
  // Antialiasing lets a trace of the backs through at the silhouette.
  expect(pinkPixels(await picture(page))).toBeLessThan(30);
  await choose('manual');
  expect(pinkPixels(await picture(page))).toBeGreaterThan(1000);

  const [submitted, asked] = await faces();
  await page.uncheck('[name=secondView]');
  expect(await faces()).toEqual([submitted, asked]);
  expect(asked).toBe(10_000);
  expect(submitted).toBeLessThan(asked / 2);
  const culled = await picture(page);
  await choose('none');
  expect(difference(culled, await picture(page))).toBeLessThan(0.01);
});

test('the sphere’s two views keep to their halves, however it is turned or zoomed', async () => {
  page = await studio.open('culled-sphere', { 'p.triangles': 2000, camera: '0_1.5_3_0_0_0' }, small);
  const shown = await picture(page);
  const within = (from, to, accepts) => count(shown, (r, g, b, x) => x >= from && x < to && accepts(r, g, b));
  // From so near, the first view fills its half, and the second stays clear of both its borders.
  expect(within(0, 0.495, isGreen)).toBe(within(0, 0.495, () => true));
  expect(within(0.505, 0.53, isDrawn) + within(0.97, 1, isDrawn)).toBe(0);
  expect(within(0.5, 1, isRed)).toBeGreaterThan(500);

  // What covers the second half on the canvas must not hide it in a line drawing.
  await page.click('button:text("Reset view")');
  await page.click('#export');
  const [download] = await Promise.all([page.waitForEvent('download'), page.click('button[value=svg]')]);
  const svg = readFileSync(await download.path(), 'utf8');
  const [, width] = /viewBox="\S+ \S+ (\S+)/.exec(svg);
  const xs = [...svg.matchAll(/[ML] ?([\d.]+)/g)].map(([, x]) => x / width);
  expect(xs.filter((x) => x > 0.55 && x < 0.9).length).toBeGreaterThan(20);
});

test('the static test runs again only when the camera moves, and the manual one in every frame', async () => {
  page = await studio.open('static-camera', { paused: 0, 'p.knots': 2 }, small);
  const runs = async () => Number((await readout(page))['Times the test ran']);
  await expect.poll(async () => (await readout(page)).fps, patiently).not.toBe('still');
  expect(await runs()).toBe(1);
  await drag(page, 30, 0);
  await expect.poll(runs, patiently).toBeGreaterThan(1);
  await choose('manual');
  const before = await runs();
  await expect.poll(runs, patiently).toBeGreaterThan(before + 2);
});

test.each([
  ['tetrahedron', 4, () => 'v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n'],
  ...(hasSharedData
    ? [['bunny', 69_451, () => readFileSync(join(sharedData, 'meshes/stanford-bunny.obj'), 'utf8')]]
    : []),
])('the static camera shows a dropped %s, and then the knots again', async (name, total, read) => {
  page = await studio.open('static-camera', { 'p.knots': 1 }, small);
  await (
    await sketchFrame(page)
  ).evaluate(
    ([name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], `${name}.obj`));
      document.querySelector('canvas').dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
    },
    [name, read()],
  );
  await expect.poll(async () => (await faces())[1], patiently).toBe(total);
  expect((await faces())[0]).toBeLessThan(total);

  await page.click('button:text("Show the knots")');
  await expect.poll(async () => (await faces())[1], patiently).toBe(2880);
});
