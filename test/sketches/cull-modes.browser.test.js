import { expect, test } from 'vitest';
import { picture, readout, settled } from '../support/studio.js';
import { changed, count, figure, isDrawn, lesson, phone, set } from './lesson.js';

const open = lesson('cull-modes');
const fragments = async (page) => [
  await figure(page, 'Fragments, no culling'),
  await figure(page, 'Fragments, this mode'),
];
const pictureWith = (page, values) => set(page, values).then(() => picture(page));
const patiently = { timeout: 90_000 };

test('frontFace and reversed data each exchange back and front, and together cancel', async () => {
  const page = await open();
  const back = await picture(page);
  // Neither the floor nor the passes that count fragments are among them.
  expect((await readout(page))['Faces submitted']).toMatch(/ of 24$/);
  // Antialiasing lets back faces tint the edges.
  expect(changed(back, await pictureWith(page, { cullFace: 'none' }))).toBeLessThan(0.02);
  const front = await pictureWith(page, { cullFace: 'front' });
  expect(changed(back, front)).toBeGreaterThan(0.3);
  expect(changed(front, await pictureWith(page, { cullFace: 'back', frontFace: 'ccw' }))).toBeLessThan(0.002);
  expect(changed(back, await pictureWith(page, { reversed: true }))).toBeLessThan(0.002);
  expect(changed(back, await pictureWith(page, { exempt: false }))).toBeLessThan(0.002);
  await set(page, { exempt: true });
  expect(changed(front, await pictureWith(page, { frontFace: 'cw' }))).toBeLessThan(0.002);
});

test('the counts match the pixels that the cubes cover, and the floor is exempt', async () => {
  // From here neither cube hides the other, and frontFace('ccw') with 'back' removes the floor.
  const page = await open({ camera: '0_0.6_1_0_0_0', 'p.exempt': false, 'p.frontFace': 'ccw' });
  const covered = count(await picture(page), isDrawn);
  const [all, kept] = await fragments(page);
  expect(kept / covered).toBeCloseTo(0.985, 1.4);
  expect(all / kept).toBeCloseTo(2, 2);

  expect(count(await pictureWith(page, { cullFace: 'both' }), isDrawn)).toBe(0);
  expect(await fragments(page)).toEqual([all, 0]);
  expect(count(await pictureWith(page, { exempt: true }), isDrawn)).toBeGreaterThan(covered);
});

test('Tab steps through the modes, and Esc and Shift+Tab are ways out', async () => {
  const page = await open();
  const frame = await settled(page);
  const focused = () => frame.evaluate(() => document.hasFocus() && document.activeElement.tagName);
  await frame.focus('canvas.p5Canvas');
  for (const mode of ['front', 'both', 'none', 'back']) {
    await page.keyboard.press('Tab');
    await settled(page);
    expect(await frame.innerText('[aria-pressed=true]')).toBe(mode);
    expect(await focused()).toBe('CANVAS');
  }
  await page.keyboard.press('Escape');
  await page.keyboard.press('Tab');
  expect(await focused()).toBe('BUTTON');
  await frame.focus('canvas.p5Canvas');
  await page.keyboard.press('Shift+Tab');
  await expect.poll(focused, patiently).not.toBe('CANVAS');
  expect(await frame.innerText('[aria-pressed=true]')).toBe('back');
});

test('a tap flies into a cube, where every fragment is a back', async () => {
  const page = await open({}, phone);
  const frame = await settled(page);
  await frame.tap('button:text("front")');
  await frame.tap('button:text("Inside a cube")');
  const { width, height } = await picture(page);
  await expect.poll(() => fragments(page), patiently).toEqual([width * height, width * height]);
  await frame.tap('button:text("back")');
  await expect.poll(() => fragments(page), patiently).toEqual([width * height, 0]);
});

test('from below, only its exemption keeps the floor', async () => {
  const page = await open({ 'p.exempt': false }, { ...phone, reducedMotion: 'reduce' });
  const floor = async () => count(await picture(page), (r, g, b) => r === 0x3d && g === 0x42 && b === 0x3b);
  expect(await floor()).toBeGreaterThan(2000);
  await (await settled(page)).tap('button:text("Under the floor")');
  await expect.poll(floor, patiently).toBeLessThan(10);
  await set(page, { exempt: true });
  await page.evaluate(() => scrollTo(0, 0));
  expect(await floor()).toBeGreaterThan(2000);
});
