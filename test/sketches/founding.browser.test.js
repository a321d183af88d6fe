import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { hasSharedData, sharedData } from '../support/shared-data.js';
import { picture, readout, sketchFrame, startStudio } from '../support/studio.js';
import { colorAt, difference, drag, patiently } from '../studio/sketches.js';

let studio;
let page;
beforeAll(async () => (studio = await startStudio({ live: false })));
afterEach(() => page?.close());
afterAll(() => studio.close());

const small = { viewport: { width: 800, height: 300 } };
const choose = (mode) => page.check(`[name=cull][value=${mode}]`);
const faces = async () =>
  (await readout(page))['Faces submitted'].replaceAll(',', '').split(' of ').map(Number);

test.each([
  [20, [255, 128, 128], 'false'],
  [300, [128, 255, 128], 'true'],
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
  }
  expect((await readout(page))['visible()']).toBe(seen);
  const product = -1600 * 50 * Math.cos(frame / 100);
  expect(await (await sketchFrame(page)).innerText('.side')).toContain(product.toFixed(0));
});

test('the sphere submits under half of its faces, looks the same, and is open from the side', async () => {
  page = await studio.open('culled-sphere', { cull: 'none', 'p.triangles': 10_000 }, small);
  const pinkPixels = ({ data }) => data.filter((red, at) => at % 4 === 0 && red > data[at + 1] + 40).length;
  // Antialiasing lets a trace of the backs through at the silhouette.
  expect(pinkPixels(await picture(page))).toBeLessThan(30);
  await choose('manual');
  expect(pinkPixels(await picture(page))).toBeGreaterThan(1000);

  await page.uncheck('[name=secondView]');
  const [submitted, asked] = await faces();
  expect(asked).toBe(10_000);
  expect(submitted).toBeLessThan(asked / 2);
  const culled = await picture(page);
  await choose('none');
  expect(difference(culled, await picture(page))).toBeLessThan(0.01);
});

test.each([false, true])(
  'the static test runs again only when the camera moves (by hand: %s)',
  async (byHand) => {
    page = await studio.open('static-camera', { paused: 0, 'p.knots': 2, 'p.byHand': byHand }, small);
    const runs = async () => Number((await readout(page))['Times the test ran']);
    await expect.poll(async () => (await readout(page)).fps, patiently).not.toBe('still');
    expect(await runs()).toBe(1);
    await drag(page, 30, 0);
    await expect.poll(runs, patiently).toBeGreaterThan(1);
  },
);

test.each([
  ['tetrahedron', 4, () => 'v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n'],
  ...(hasSharedData
    ? [['bunny', 69_451, () => readFileSync(join(sharedData, 'meshes/stanford-bunny.obj'), 'utf8')]]
    : []),
])('the static camera shows a dropped %s', async (name, count, read) => {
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
  await expect.poll(async () => (await faces())[1], patiently).toBe(count);
  expect((await faces())[0]).toBeLessThan(count);
});
