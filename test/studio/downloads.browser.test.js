import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { unzipSync } from 'fflate';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startStudio } from '../support/studio.js';

let studio;
beforeAll(async () => (studio = await startStudio({ onlyOwn: true })));
afterAll(() => studio.close());

test('the gallery offers p5.cull.js, and a starter project with that same file, which runs from a folder', async () => {
  const page = await studio.visit('./', { fresh: true });
  const get = async (label) => {
    const [download] = await Promise.all([page.waitForEvent('download'), page.click(`text=${label}`)]);
    return [download.suggestedFilename(), readFileSync(await download.path())];
  };
  const [[name, library], [, zip]] = [await get('↓ p5.cull.js'), await get('Starter project')];
  const project = unzipSync(zip);
  expect(Object.keys(project)).toEqual(['index.html', 'sketch.js', 'p5.js', name]);
  expect(library.equals(project['p5.cull.js'])).toBe(true);
  expect(studio.site.paths()).toEqual(expect.arrayContaining(['p5.cull.js', 'p5.cull-starter.zip']));

  const folder = join(studio.folder, 'starter');
  mkdirSync(folder);
  for (const [file, bytes] of Object.entries(project)) writeFileSync(join(folder, file), bytes);
  // p5 2 asks the network for a translation of its messages.
  await page.route(/^https:/, (route) => route.abort());
  await page.goto(pathToFileURL(join(folder, 'index.html')).href);
  expect(await page.innerText('#readout div:has-text("Faces submitted")')).toContain('of 9,216');
  expect(page.errors).toEqual([]);
});
