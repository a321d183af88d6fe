import { expect, test } from 'vitest';
import { picture, readout, settled } from '../support/studio.js';
import { changed, count, isBlue, isDrawn, isGreen, isRed, lesson, phone, set } from './lesson.js';

const open = lesson('bfc');
const colors = async (page) => {
  const image = await picture(page);
  return { green: count(image, isGreen), red: count(image, isRed), blue: count(image, isBlue) };
};

test('a tap on INVERTNEXT in the source turns the hollow from red to green', async () => {
  const page = await open({}, phone);
  const frame = await settled(page);
  const before = await colors(page);
  for (const pixels of Object.values(before)) expect(pixels).toBeGreaterThan(150);
  await frame.tap('button:text("0 // BFC INVERTNEXT")');
  const after = await colors(page);
  expect(after.red).toBe(0);
  expect(after.green).toBeGreaterThan(before.green + 0.9 * before.red);
  expect(await frame.innerText('pre')).toContain('\n0 BFC INVERTNEXT\n');
  expect(await page.isChecked('[name=invertNext]')).toBe(true);
});

test('CW reverses the part’s own polygons alone, and NOCERTIFY leaves all unknown', async () => {
  const page = await open({ 'p.invertNext': true });
  const header = (await settled(page)).locator('button:has-text("CERTIFY")');
  expect((await readout(page))['Two-sided faces']).toBe('192');
  await header.press('Enter');
  const { green, red } = await colors(page);
  expect(await header.innerText()).toBe('0 BFC CERTIFY CW');
  expect(red).toBeGreaterThan(1000);
  expect(green).toBeGreaterThan(2 * red);

  await page.keyboard.press('Enter');
  expect(await colors(page)).toMatchObject({ green: 0, red: 0 });
  expect(await readout(page)).toMatchObject({
    'Two-sided faces': '1,212',
    'Faces submitted': '1,212 of 1,212',
  });
});

test('a mirror moves the unknown stud and turns nothing red, and the key names the colours', async () => {
  const page = await open({ 'p.invertNext': true });
  const before = await picture(page);
  await set(page, { mirror: true });
  const after = await picture(page);
  expect(count(after, isRed)).toBe(0);
  expect(count(after, isBlue)).toBeGreaterThan(150);
  expect(changed(before, after) * count(before, isDrawn)).toBeGreaterThan(1.5 * count(before, isBlue));

  // The words follow the palette.
  const key = async () => (await (await settled(page)).innerText('.overlay')).match(/\w+: \w+/g);
  expect(await key()).toEqual(['green: front', 'red: back', 'blue: unknown']);
  await set(page, { palette: 'colorblind' });
  expect(await key()).toEqual(['blue: front', 'orange: back', 'grey: unknown']);
  expect(count(await picture(page), isBlue)).toBeGreaterThan(0.6 * count(after, isGreen));
  const description = await page.innerText('#description');
  expect(description).toContain('back-face culling');
  expect(description).not.toMatch(/\b(green|red|blue)\b/);
});

test('culling removes what was red and keeps what was blue', async () => {
  const page = await open({ 'p.header': 'CW' });
  const [before, whole] = [await colors(page), count(await picture(page), isDrawn)];
  await page.locator('[name=cull][value=builtin]').check({ force: true });
  expect(await colors(page)).toMatchObject({ red: 0 });
  expect((await colors(page)).blue).toBeGreaterThanOrEqual(before.blue * 0.95);
  expect(count(await picture(page), isDrawn)).toBeLessThan(whole);
});
