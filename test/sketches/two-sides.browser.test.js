import { expect, test } from 'vitest';
import { picture } from '../support/studio.js';
import { count, isDrawn, isGreen, isRed, lesson, set } from './lesson.js';

const open = lesson('two-sides');
const leaf = (accepts) => (r, g, b, x) => x < 0.5 && accepts(r, g, b);
const vase = (accepts) => (r, g, b, x) => x > 0.5 && accepts(r, g, b);
const isLitGreen = (r, g, b) => isGreen(r, g, b) && g > 90;
const isOchre = (r, g, b) => r > g && g > b + 12;
const isCream = (r, g, b) => r > 130 && b > 110 && r > b + 10;
const isGlaze = (r, g, b) => g > r + 25 && b > g;

test('the leaf’s back is dark in plain p5, and lit, painted or gone as asked', async () => {
  const page = await open();
  const lit = await picture(page);
  const whole = count(lit, leaf(isDrawn));
  const share = async (accepts) => count(await picture(page), leaf(accepts)) / whole;
  expect(await share(isLitGreen)).toBeGreaterThan(0.75);

  await set(page, { backs: 'painted' });
  const back = await share(isOchre);
  expect(back).toBeGreaterThan(0.3);
  expect(back).toBeLessThan(0.7);

  await set(page, { backs: 'plain' });
  expect(await share(isDrawn)).toBeCloseTo(1, 2);
  expect(await share(isLitGreen)).toBeLessThan(1.02 - back);

  await set(page, { cullLeaf: true });
  expect(await share(isDrawn)).toBeLessThan(0.75);
});

test('the cut opens a checkered inside in a glazed outside', async () => {
  const page = await open();
  const cut = await picture(page);
  for (const color of [isRed, isCream, isGlaze]) expect(count(cut, vase(color))).toBeGreaterThan(1500);
  await set(page, { cut: 0 });
  expect(count(await picture(page), vase(isRed))).toBeLessThan(count(cut, vase(isRed)) / 4);
});
