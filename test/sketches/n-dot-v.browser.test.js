import { expect, test } from 'vitest';
import { picture, readout, settled } from '../support/studio.js';
import { changed, count, figure, isBlue, isDrawn, isRed, lesson, phone, set } from './lesson.js';

const open = lesson('n-dot-v');
const mistakes = async (page) =>
  (await figure(page, 'Wrongly dropped')) + (await figure(page, 'Wrongly kept'));

test('in perspective the mistakes are marked, make holes, and go as the lens narrows', async () => {
  const page = await open();
  const marked = await picture(page);
  expect(count(marked, isRed)).toBeGreaterThan(2000);
  expect(count(marked, isBlue)).toBeGreaterThan(2000);
  const kept = async () => Number(/^(\d+) of 192$/.exec((await readout(page))['Faces submitted'])[1]);
  const seen = await kept();

  await set(page, { trust: true });
  expect(await kept()).toBe(
    seen - (await figure(page, 'Wrongly dropped')) + (await figure(page, 'Wrongly kept')),
  );
  const trusted = await picture(page);
  expect(count(trusted, isRed)).toBe(0);
  expect(count(marked, isDrawn) - count(trusted, isDrawn)).toBeGreaterThan(1500);

  const wide = await mistakes(page);
  await set(page, { lens: 5 });
  expect(await mistakes(page)).toBeLessThan(wide / 3);
});

test('under ortho() the shortcut is exact, wherever the camera goes', async () => {
  const page = await open({}, phone);
  const frame = await settled(page);
  await frame.tap('button:text("Try ortho()")');
  let last = await picture(page);
  for (const key of ['ArrowLeft', 'ArrowDown', 'ArrowDown', 'ArrowLeft', '+']) {
    await frame.press('canvas', key);
    const image = await picture(page);
    expect(changed(image, last)).toBeGreaterThan(0.02);
    expect(await mistakes(page)).toBe(0);
    expect(count(image, isRed) + count(image, isBlue)).toBe(0);
    last = image;
  }
});
