// One studio for a test file, and ways to read a lesson's picture.
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { readout, startStudio } from '../support/studio.js';

export const phone = { viewport: { width: 390, height: 700 }, hasTouch: true };

/** Returns `open(fields, pageOptions)` for this lesson. A test fails if its page had an error. */
export function lesson(name) {
  let studio;
  const pages = [];
  beforeAll(async () => void (studio = await startStudio({ live: false })));
  afterAll(() => studio?.close());
  afterEach(async () => {
    const used = pages.splice(0);
    await Promise.all(used.map((page) => page.close()));
    expect(used.flatMap((page) => page.errors)).toEqual([]);
  });
  return async (fields, options = { viewport: { width: 1000, height: 460 } }) => {
    pages.push(await studio.open(name, fields, options));
    return pages.at(-1);
  };
}

export const isGreen = (r, g, b) => g > r + 40 && g > b + 40;
export const isRed = (r, g, b) => r > g + 40 && r > b + 40;
export const isBlue = (r, g, b) => b > r + 40 && b > g + 25;
export const isDrawn = (r, g, b) => r !== 16 || g !== 17 || b !== 16;

/** The number of pixels for which `accepts(r, g, b, x)` holds, with x from 0 at the left to 1. */
export function count({ width, data }, accepts) {
  let found = 0;
  for (let at = 0; at < data.length; at += 4) {
    if (accepts(data[at], data[at + 1], data[at + 2], ((at / 4) % width) / width)) found++;
  }
  return found;
}

/** The share of the pixels drawn in `a` that are clearly different in `b`. */
export function changed(a, b) {
  let found = 0;
  for (let at = 0; at < a.data.length; at += 4) {
    if ([0, 1, 2].some((channel) => Math.abs(a.data[at + channel] - b.data[at + channel]) > 24)) found++;
  }
  return found / count(a, isDrawn);
}

export async function figure(page, label) {
  return Number((await readout(page))[label].replaceAll(',', ''));
}

/** Sets controls of the panel, by name. */
export async function set(page, values) {
  for (const [name, value] of Object.entries(values)) {
    const control = page.locator(`[name=${name}]`).first();
    if (typeof value === 'boolean') await control.setChecked(value);
    else if (typeof value === 'number') await control.fill(String(value));
    else await control.selectOption(value);
  }
}
