import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { drawn, startStudio } from '../support/studio.js';
import { flat, patiently } from './sketches.js';

const files = {
  'a-red.js': `// <b>Red</b> all over. And more.\n${flat('255, 0, 0')}`,
  'b-broken.js': flat('nothing()'),
  'c-stores.js': flat('0, 0, 255', "storeItem('seen', true);"),
};

let studio;
let page;
beforeAll(async () => (studio = await startStudio({ files, onlyOwn: true })));
afterEach(() => page?.close());
afterAll(() => studio.close());

/** Which of red, green and blue are on in the middle of a sketch's thumbnail. */
const thumbnailOf = (name) =>
  page.locator(`a[href$="${name}"] img`).evaluate(async (image) => {
    await image.decode();
    const context = new OffscreenCanvas(1, 1).getContext('2d');
    context.drawImage(image, 0, 0, 1, 1);
    return context
      .getImageData(0, 0, 1, 1)
      .data.slice(0, 3)
      .map((value) => Math.round(value / 255))
      .join('');
  });

test('thumbnails are real, follow the files, and are drawn once', async () => {
  page = await studio.visit('', { viewport: { width: 1200, height: 1400 } });
  expect(await thumbnailOf('a-red')).toBe('100');
  expect(await thumbnailOf('c-stores')).toBe('001');
  expect(await page.innerText('a[href$=broken]')).toContain('No preview');
  expect(await page.innerText('.plates p')).toBe('<b>Red</b> all over.');

  studio.write('b-broken.js', flat('0, 255, 0'));
  studio.write('d-new.js', flat('255, 255, 0'));
  expect([await thumbnailOf('b-broken'), await thumbnailOf('d-new')]).toEqual(['010', '110']);

  await expect
    .poll(
      () => page.evaluate(async () => (await (await caches.open('p5.cull thumbnails')).keys()).length),
      patiently,
    )
    .toBe(4);
  let frames = 0;
  page.on('frameattached', () => frames++);
  await page.reload();
  expect([await thumbnailOf('d-new'), frames]).toEqual(['110', 0]);
});

test('it fits a phone, opens a sketch by keyboard, and starts it paused for reduced motion', async () => {
  page = await studio.visit('', { viewport: { width: 340, height: 700 }, reducedMotion: 'reduce' });
  const overflow = () => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  await page.waitForSelector('.plates');
  expect(await overflow()).toBe(0);
  // Past the mark and the two downloads.
  for (const key of ['Tab', 'Tab', 'Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
  await page.waitForURL(/sketch=a-red/);
  await drawn(page);
  expect(await page.isVisible('text=Play')).toBe(true);
  expect(await overflow()).toBe(0);
});

test('without WebGL, the gallery and a sketch say so', async () => {
  page = await studio.visit('icon.svg', { fresh: true });
  await page.addInitScript(() => {
    const getContext = Reflect.get(HTMLCanvasElement.prototype, 'getContext');
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      return kind.includes('webgl') ? null : getContext.call(this, kind, ...rest);
    };
  });
  await page.goto(studio.url);
  await expect.poll(() => page.innerText('#notice'), patiently).toMatch(/no WebGL/);
  await page.click('.plates a');
  await expect(drawn(page)).rejects.toThrow(/no WebGL/);
});
