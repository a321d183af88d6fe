import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { afterAll, afterEach, beforeAll, expect, test, vi } from 'vitest';
import { hasSharedData, sharedData } from '../../support/shared-data.js';
import { startStudio } from '../../support/studio.js';
import { cubeObj, cubePart, openViewer, reference } from './support.js';

vi.setConfig({ testTimeout: 180_000, hookTimeout: 120_000 });

let studio;
let viewer;
beforeAll(async () => (studio = await startStudio()));
afterAll(() => studio?.close());
afterEach(async () => {
  expect(viewer.page.errors).toEqual([]);
  await viewer.page.close();
});

const model = reference('cube.dat', -2) + reference('Other.DAT', 2);
const library = {
  'parts/cube.dat': cubePart(),
  'parts/other.dat': reference('box.dat', 0, 16),
  'p/box.dat': cubePart(),
};

test('it opens on a model of our own, which the parameter changes', async () => {
  viewer = await openViewer(studio, { 'p.model': '' });
  expect(await viewer.text()).toContain('clock-tower.mpd');
  expect((await viewer.hues()).any).toBeGreaterThan(5000);
  await viewer.drop({ 'cube.obj': cubeObj() });
  await viewer.says('cube.obj Triangles 12');
  expect(await viewer.page.inputValue('[name=model]')).toBe('Your file');
  await viewer.page.selectOption('[name=model]', 'Knot');
  await viewer.says('Triangles 2,880');
  await viewer.page.selectOption('[name=model]', 'Your file');
  await viewer.says('Triangles 12');
});

test('an OBJ takes its colours from an MTL that comes with it or after it', async () => {
  viewer = await openViewer(studio);
  const obj = `mtllib Paint.mtl\nusemtl paint\n${cubeObj()}`;
  await viewer.drop({ 'paint.mtl': 'newmtl paint\nKd 1 0 1\n', 'cube.obj': obj });
  await viewer.says('Triangles 12');
  expect((await viewer.hues()).magenta).toBeGreaterThan(10_000);
  await viewer.drop({ 'PAINT.MTL': 'newmtl paint\nKd 0 1 0\n' });
  await expect.poll(async () => (await viewer.hues()).green, { timeout: 60_000 }).toBeGreaterThan(10_000);
});

test('bad input is named, as text, and the model on show stays', async () => {
  viewer = await openViewer(studio);
  await viewer.pick({ 'cube.obj': cubeObj() });
  await viewer.says('Triangles 12');
  const shown = await viewer.hues();
  for (const [name, data, words] of [
    ['<b>index.obj', `${cubeObj()}f 1 2 99\n`, '<b>index.obj:16: '],
    ['page.stl', '<!doctype html><html></html>', 'page.stl:1: this is an HTML page'],
    ['empty.obj', '', 'empty.obj:'],
    ['scene.glb', 'glTF', 'scene.glb is not a model'],
    ['parts.zip', 'not a zip at all, whatever its name', 'parts.zip: the zip is damaged'],
    ['loop.mpd', `0 FILE a.ldr\n${reference('a.ldr')}`, 'loop.mpd:2: '],
  ]) {
    await viewer.pick({ [name]: data });
    await viewer.says(words);
    expect(await viewer.frame.innerText('[role=alert]')).toContain(words);
  }
  expect(await viewer.hues()).toEqual(shown);
});

test('missing parts are listed, the rest is drawn on request, and a zip completes it', async () => {
  viewer = await openViewer(studio);
  await viewer.pick({ 'model.ldr': model });
  await viewer.says('model.ldr needs 2 files that the viewer lacks: cube.dat other.dat');
  await viewer.pick({ 'cube.dat': cubePart() });
  await viewer.says('model.ldr needs 1 file that the viewer lacks: other.dat');
  await viewer.press('Draw the rest');
  expect(await viewer.text()).toMatch(/Triangles 12 .* Drawn without 1 file/);
  expect((await viewer.hues()).magenta).toBeGreaterThan(10_000);
  expect(await viewer.frame.isDisabled('button[name="Mend all"]')).toBe(true);

  const entries = Object.entries(library).map(([path, text]) => [`ldraw/${path}`, strToU8(text)]);
  await viewer.pick({ 'complete.zip': zipSync(Object.fromEntries(entries)) });
  await viewer.says('Triangles 24');
  expect(await viewer.text()).not.toContain('Drawn without');
});

test('a library folder serves the waiting model, and a folder of submodels opens its main file', async () => {
  const pickFolder = (name, files) => {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(studio.folder, name, path)), { recursive: true });
      writeFileSync(join(studio.folder, name, path), text);
    }
    return viewer.page.setInputFiles('input[webkitdirectory]', join(studio.folder, name));
  };
  viewer = await openViewer(studio);
  await viewer.pick({ 'model.ldr': model });
  await viewer.says('needs 2 files');
  await pickFolder('LDraw', { ...library, 'models/sample.ldr': reference('cube.dat') });
  await viewer.says('Triangles 24');
  expect(await viewer.frame.innerText('h2')).toBe('model.ldr');

  // Its own parts folder adds to the library, and does not replace it.
  const main = reference('arm.ldr') + reference('own.dat', 6);
  await pickFolder('robot', { 'arm.ldr': model, 'robot.ldr': main, 'parts/own.dat': cubePart() });
  await viewer.says('Triangles 36');
  expect(await viewer.frame.innerText('h2')).toBe('robot.ldr');
});

test('a library at an address shows progress, can be cancelled, and loads', async () => {
  let held = [];
  const server = createServer((request, response) => {
    const text = library[request.url.replace('/ldraw/', '')];
    const answer = () =>
      response.writeHead(text ? 200 : 404, { 'access-control-allow-origin': '*' }).end(text);
    if (held) held.push(answer);
    else answer();
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  try {
    viewer = await openViewer(studio, { 'p.model': 'Knot' });
    await viewer.frame.fill('[name=address]', `http://127.0.0.1:${server.address().port}/ldraw`);
    await viewer.press('Use');
    await viewer.pick({ 'model.ldr': model });
    await expect.poll(() => held.length, { timeout: 60_000 }).toBeGreaterThan(0);
    expect(await viewer.frame.innerText('.progress')).toContain('Loading model.ldr');

    // The model on show can be inspected meanwhile.
    await viewer.page.selectOption('[name=colours]', 'Orientation');
    expect((await viewer.hues()).green).toBeGreaterThan(5000);
    await viewer.press('Cancel');
    for (const answer of held) answer();
    held = undefined;
    await viewer.idle();
    expect(await viewer.text()).toMatch(/^knot\.obj .* Cancelled\./);

    await viewer.frame.selectOption('[name=file]', 'model.ldr');
    await viewer.says('Triangles 24');
  } finally {
    server.closeAllConnections();
    server.close();
  }
});

test.skipIf(!hasSharedData)('the Death Star loads while the page keeps painting, and draws', async () => {
  const name = '10143-1 - Death Star II.mpd';
  viewer = await openViewer(studio);
  await viewer.page.setInputFiles('input[webkitdirectory]', join(sharedData, 'ldraw'));
  await viewer.says('Parts library ldraw');
  await viewer.frame.evaluate(() => {
    const painted = (window.painted = new Set());
    const look = () => {
      painted.add(document.querySelector('.progress progress')?.value);
      requestAnimationFrame(look);
    };
    look();
  });
  await viewer.pick({ [name]: readFileSync(join(sharedData, 'ldraw/models', name)) });
  await viewer.says('Triangles 3,081,184');
  expect(await viewer.frame.evaluate(() => window.painted.size)).toBeGreaterThan(4);
  expect((await viewer.hues()).any).toBeGreaterThan(10_000);
});
