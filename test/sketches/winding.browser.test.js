import { expect, test } from 'vitest';
import { picture, readout, settled } from '../support/studio.js';
import { count, figure, isGreen, isRed, lesson, phone, set } from './lesson.js';

const open = lesson('winding');
const area = (page) => figure(page, 'Signed area');

/** Where a point of the paper is on the page. */
async function spot(page, x, y) {
  const box = await (await settled(page)).locator('canvas').boundingBox();
  const unit = Math.min(box.width, box.height) / 230;
  return { x: box.x + box.width / 2 + x * unit, y: box.y + box.height / 2 + y * unit };
}

/** The painted area in the paper's units, green less red. It includes the outline and the handles. */
async function painted(page) {
  const image = await picture(page);
  const unit = Math.min(image.width, image.height) / 230;
  return (count(image, isGreen) - count(image, isRed)) / unit ** 2;
}

test('dragging a corner across the opposite edge changes the sign, and GL agrees', async () => {
  const page = await open({ 'p.ax': -90, 'p.ay': 0, 'p.bx': 90, 'p.by': 0, 'p.cx': 0, 'p.cy': 90 });
  expect(await area(page)).toBe(8100);
  expect((await readout(page))['Faces submitted']).toBe('1 of 1');
  expect((await painted(page)) / 8100).toBeCloseTo(1.05, 0.7);
  expect(await (await settled(page)).innerText('.side')).toMatch(
    /Clockwise[^]*p5.cull\sfront[^]*WebGL\sback/,
  );

  const [from, to] = [await spot(page, 0, 90), await spot(page, 0, -90)];
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 3 });
  await page.mouse.up();
  expect(await area(page)).toBe(-8100);
  expect((await painted(page)) / -8100).toBeCloseTo(1.05, 0.7);
  expect(await (await settled(page)).innerText('.side')).toMatch(/Anticlockwise[^]*p5.cull\sback/);

  await set(page, { cullBacks: true });
  expect(await painted(page)).toBeGreaterThan(-1500);
});

test('the keys pick a corner and move it, through edge-on and no further than the paper', async () => {
  const page = await open({ 'p.ax': -50, 'p.ay': -10, 'p.bx': 50, 'p.by': 0, 'p.cx': 0, 'p.cy': 0 });
  const canvas = (await settled(page)).locator('canvas');
  expect(await area(page)).toBe(250);
  await canvas.press('1');
  await canvas.press('ArrowDown');
  expect(await area(page)).toBe(0);
  expect(await painted(page)).toBe(0);
  await canvas.press('Shift+ArrowDown');
  expect(await area(page)).toBe(-25);
  for (let i = 0; i < 12; i++) await canvas.press('ArrowDown');
  expect(await area(page)).toBe(-2500);
});

test('a finger drags the nearest corner', async () => {
  const page = await open({}, phone);
  const touch = await page.devtools();
  const send = (type, ...touchPoints) => touch.send('Input.dispatchTouchEvent', { type, touchPoints });
  await send('touchStart', await spot(page, 28, 64));
  await send('touchMove', await spot(page, 0, -90));
  await send('touchEnd');
  await expect.poll(() => area(page), { timeout: 60_000 }).toBe(-3150);
});

test('on a phone the text comes first, and the picture stays in view above each control', async () => {
  const page = await open({}, phone);
  const canvas = (await settled(page)).locator('canvas');
  const [text, first] = [await page.locator('#description').boundingBox(), await canvas.boundingBox()];
  expect(text.y + text.height).toBeLessThanOrEqual(first.y);
  expect(first.y + first.height).toBeLessThan(phone.viewport.height);

  for (const name of ['cy', 'cullBacks']) {
    const control = page.locator(`[name=${name}]`);
    await control.evaluate((control) => control.scrollIntoView());
    const [{ y, height }, box] = [await canvas.boundingBox(), await control.boundingBox()];
    expect(y).toBeCloseTo(0, 0);
    const onTop = await page.evaluate(
      (points) => points.map(([x, y]) => document.elementFromPoint(x, y).tagName),
      [
        [195, y + 2],
        [195, y + height - 2],
        [box.x + 9, box.y + 9],
      ],
    );
    expect(onTop).toEqual(['IFRAME', 'IFRAME', 'INPUT']);
  }
});
