import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test, vi } from 'vitest';
import { startStudio } from '../../support/studio.js';
import { cubeObj, cubePart, openViewer, QUADS, reference } from './support.js';

vi.setConfig({ testTimeout: 120_000, hookTimeout: 120_000 });

let studio;
let viewer;
beforeAll(async () => (studio = await startStudio()));
afterAll(() => studio?.close());
afterEach(async () => {
  expect(viewer.page.errors).toEqual([]);
  await viewer.page.close();
});

const painted = (quads) => `mtllib material.mtl\nusemtl paint\n${cubeObj(quads)}`;
const paint = (color) => ({ 'material.mtl': `newmtl paint\nKd ${color}\n` });
const wrongQuads = QUADS.with(0, '1 4 3 2');
const downloaded = async () => (await viewer.download()).bytes.toString();

test('flips, their undo history and every model outlast an edit and a lost context', async () => {
  viewer = await openViewer(studio);
  const onDisk = join(studio.folder, 'one.obj');
  writeFileSync(onDisk, painted(wrongQuads));
  await viewer.page.setInputFiles('input[type=file][multiple]', onDisk);
  await viewer.says('one.obj Triangles 12');
  await viewer.press('Mend all');
  expect(await viewer.text()).toContain('one.obj:1: cannot find material.mtl');
  await viewer.pick(paint('1 0 1'));
  await viewer.shows('magenta');
  expect(await viewer.text()).toContain('2 faces flipped');
  // As when a download is saved over the original.
  writeFileSync(onDisk, '');

  await viewer.drop({ 'two.obj': painted(), ...paint('0 1 0') });
  await viewer.says('two.obj one.obj (changed)');
  await viewer.click();
  for (let i = 0; i < 3; i++) await viewer.press('Flip');

  await viewer.page.click('#remix');
  await viewer.restart(async () => {
    await viewer.page.click('.cm-content');
    await viewer.page.keyboard.press('Control+End');
    await viewer.page.keyboard.press('Enter');
  });
  await viewer.page.click('#remix');
  await viewer.says('two.obj:12');
  expect(await viewer.text()).toContain('2 faces flipped');
  await viewer.press('Undo');
  expect(await viewer.text()).toContain('0 faces flipped');

  await viewer.restart(() =>
    viewer.frame.evaluate(() => {
      const canvas = document.querySelector('canvas');
      const loss = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
      canvas.addEventListener('webglcontextlost', () => setTimeout(() => loss.restoreContext()));
      loss.loseContext();
    }),
  );
  await viewer.says('0 faces flipped');
  await viewer.shows('green');
  await viewer.press('Undo');
  expect(await downloaded()).toBe(painted(wrongQuads));

  await viewer.choose('one.obj (changed)');
  await viewer.shows('magenta');
  expect(await viewer.asksBeforeLeaving()).toBe(true);
  expect(await downloaded()).toBe(painted());
  expect(await viewer.asksBeforeLeaving()).toBe(false);
  await viewer.press('Undo');
  expect(await downloaded()).toBe(painted(wrongQuads));

  // A demo's changes count too, and here the browser itself is asked.
  await viewer.page.selectOption('[name=model]', 'Knot with wrong faces');
  await viewer.says('wrong-knot.obj');
  await viewer.press('Mend all');
  const [flips] = /\d+ faces flipped/.exec(await viewer.text());
  await viewer.restart(() => viewer.page.evaluate(() => document.getElementById('restart').click()));
  await viewer.says(flips);
  const [dialog] = await Promise.all([
    viewer.page.waitForEvent('dialog'),
    viewer.page.evaluate(() => void setTimeout(() => location.reload())),
  ]);
  expect(dialog.type()).toBe('beforeunload');
  await dialog.dismiss();
});

test('files that come late, or come again corrected, lose nothing', async () => {
  viewer = await openViewer(studio);
  await viewer.pick({ 'cube.obj': painted(wrongQuads), ...paint('1 ? 0') });
  await viewer.says('material.mtl:2');
  await viewer.pick(paint('0 1 0'));
  await viewer.frame.waitForSelector('text=material.mtl', { state: 'detached' });
  await viewer.press('Mend all');
  await viewer.shows('green');

  await viewer.pick({ 'cube.obj': painted(QUADS.slice(0, 5)) });
  await viewer.says('Another version of this file has your changes. It is in the list above. Triangles 10');
  await viewer.shows('green');
  await viewer.choose('cube.obj (earlier, changed)');
  expect(await downloaded()).toBe(painted());

  // The parts that the panel asks for, and theirs, go to the model that waits, even after a restart.
  const main = `0 BFC CERTIFY CCW\n4 16 -1 1 -3 1 1 -3 1 -1 -3 -1 -1 -3\n${reference('s\\half.dat', 4)}`;
  await viewer.pick({ 'main.ldr': main });
  await viewer.says('main.ldr needs 1 file that the viewer lacks: s/half.dat');
  await viewer.restart(() => viewer.page.evaluate(() => document.getElementById('restart').click()));
  await viewer.says('main.ldr needs 1 file');
  await viewer.pick({ 'half.dat': reference('box.dat', 0, 16) });
  await viewer.says('main.ldr needs 1 file that the viewer lacks: box.dat');
  await viewer.pick({ 'box.dat': cubePart() });
  await viewer.says('Triangles 14');
  expect(await viewer.frame.innerText('h2')).toBe('main.ldr');

  // A part with other faces renumbers the model's, and a bad one does not hide the work.
  await viewer.click(-0.36);
  await viewer.press('Flip');
  const flipped = await downloaded();
  expect(flipped).not.toBe(main);
  await viewer.pick({ 'box.dat': '3 16 oops\n' });
  await viewer.says('box.dat:1');
  expect(await downloaded()).toBe(flipped);
  await viewer.pick({ 'box.dat': '3 16 0 0 0 1 0 0 0 1 0\n' });
  await viewer.says('Triangles 3');
  expect(await downloaded()).toBe(flipped);
  await viewer.choose('main.ldr (earlier, changed)');
  await viewer.press('Undo');
  expect(await downloaded()).toBe(main);
});
