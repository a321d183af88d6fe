import { createHash } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { picture, startStudio } from '../support/studio.js';

/** Another value for each parameter. */
const changes = {
  dunlins: { birds: '500', folds: '5', thickness: '50' },
  'second-eye': { moons: '5', spacing: '12', nearness: '-200' },
  'inside-out': { rooms: '2', sunHeight: '1', twist: '20', remove: 'back' },
  'still-life': { vessels: '3', nesting: '1', density: '0.5', palette: 'moss' },
  'hill-town': { hill: '100', turn: '70', hatching: '10' },
};

let studio;
beforeAll(async () => void (studio = await startStudio({ live: false })));
afterAll(() => studio.close());

const open = (name, fields) => studio.open(name, fields, { viewport: { width: 800, height: 200 } });
const digest = async (page) =>
  createHash('sha1')
    .update((await picture(page)).data)
    .digest('hex');

async function set(page, name, value) {
  await page.$eval(
    `[name=${name}]`,
    (control, next) => {
      control.value = next;
      for (const type of ['input', 'change']) control.dispatchEvent(new Event(type, { bubbles: true }));
    },
    value,
  );
}

describe.each(Object.keys(changes))('%s', (name) => {
  test('the seed and each parameter change the picture, and its link gives it again', async () => {
    const page = await open(name, { seed: 1 });
    const seen = [await digest(page)];
    for (const [control, value] of Object.entries({ ...changes[name], seed: '2' })) {
      await set(page, control, value);
      await expect.poll(() => digest(page), { message: control, timeout: 60_000 }).not.toBeOneOf(seen);
      seen.push(await digest(page));
    }
    const fields = Object.entries(changes[name]).map(([param, value]) => [`p.${param}`, value]);
    await page.close();
    const again = await open(name, { seed: 2, ...Object.fromEntries(fields) });
    expect(await digest(again)).toBe(seen.at(-1));
    expect([...page.errors, ...again.errors]).toEqual([]);
    await again.close();
  }, 180_000);
});
