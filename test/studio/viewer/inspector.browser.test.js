import { afterAll, afterEach, beforeAll, expect, test, vi } from 'vitest';
import { readMesh } from '../../../addons/index.js';
import { rooms } from '../../addons/mending/scenes.js';
import { asObj, terrain } from '../../addons/mending/shapes.js';
import { picture, readout, startStudio } from '../../support/studio.js';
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

const wrongCube = cubeObj(QUADS.with(0, '1 4 3 2'));

test('the demo with wrong faces is mended, compared, downloaded, opened again and undone', async () => {
  viewer = await openViewer(studio, { 'p.model': 'Pawn' });
  await viewer.press('Try a model with wrong faces');
  expect(await viewer.text()).toContain('Degenerate 3');
  const before = await viewer.hues();
  expect(before.red).toBeGreaterThan(500);
  expect(before.blue).toBeGreaterThan(5);
  const original = await viewer.download();

  await viewer.press('Mend all');
  // What is left is the trace of the backs that antialiasing lets through at silhouettes.
  expect((await viewer.hues()).red).toBeLessThan(before.red / 20);
  const after = await picture(viewer.page);
  await viewer.press('Before');
  expect(await viewer.hues()).toEqual(before);
  await viewer.press('After');
  await viewer.press('Mend all');
  await viewer.says('No face needs flipping.');
  const mended = await viewer.download();
  const rest = ({ bytes }) => bytes.toString().replace(/^f .*/gm, (line) => line.split(' ').sort().join(' '));
  expect(rest(mended)).toBe(rest(original));

  await viewer.press('Undo');
  expect(await viewer.hues()).toEqual(before);
  expect((await viewer.download()).bytes.equals(original.bytes)).toBe(true);

  await viewer.pick({ 'again.obj': mended.bytes });
  await viewer.says('again.obj');
  expect((await picture(viewer.page)).data.equals(after.data)).toBe(true);
});

test('a click names the line, and a flip changes that line alone', async () => {
  viewer = await openViewer(studio, { 'p.colours': 'Orientation' });
  await viewer.pick({ 'cube.obj': wrongCube });
  await viewer.says('Triangles 12');
  expect(await viewer.hues()).toMatchObject({ green: 0, blue: 0 });
  await viewer.page.selectOption('[name=colours]', 'Orientation, colour-blind');
  expect((await viewer.hues()).orange).toBeGreaterThan(10_000);

  await viewer.click(0.1, 0.05);
  expect(await viewer.text()).toContain('cube.obj:10 f 1 4 3 2 Turns 2 faces.');
  await viewer.page.keyboard.press('f');
  await viewer.says('Flipped 2 faces.');
  expect((await viewer.hues()).teal).toBeGreaterThan(10_000);
  const { name, bytes } = await viewer.download();
  expect([name, bytes.toString()]).toEqual(['cube.obj', cubeObj()]);

  // Looking at another model loses nothing.
  await viewer.pick({ 'other.obj': wrongCube });
  await viewer.says('cube.obj (changed)');
  await viewer.frame.selectOption('[name=file]', { label: 'cube.obj (changed)' });
  await viewer.says('2 faces flipped');

  await viewer.click(0.49, 0.49);
  expect(await viewer.text()).toContain('Click a face');
  await viewer.page.keyboard.press('Control+z');
  await viewer.says('Undone.');
  expect((await viewer.download()).bytes.toString()).toBe(wrongCube);
});

test('a wrong face is a hole under culling, and a click on the hole finds it', async () => {
  viewer = await openViewer(studio, { cull: 'manual' });
  await viewer.pick({ 'cube.obj': wrongCube });
  await viewer.says('Triangles 12');
  expect((await readout(viewer.page))['Faces submitted']).toBe('0 of 12');
  expect((await viewer.hues()).any).toBe(0);
  await viewer.click();
  await viewer.press('Flip');
  expect((await readout(viewer.page))['Faces submitted']).toBe('2 of 12');
  expect((await viewer.hues()).any).toBeGreaterThan(10_000);
});

test('clicks follow the camera and the up axis, and normals point out of fronts', async () => {
  viewer = await openViewer(studio, { camera: '0.7_0.6_1_0_0_0' });
  await viewer.pick({ 'cube.obj': cubeObj() });
  await viewer.says('Triangles 12');
  const lines = async () => {
    const found = [];
    for (const at of [
      [-0.15, 0.1],
      [0.15, 0.1],
      [0, -0.2],
    ]) {
      await viewer.click(...at);
      found.push(Number(/cube\.obj:(\d+)/.exec(await viewer.text())[1]));
    }
    return found;
  };
  // Left, right and top: +z, +x, +y; with z up: −y, +x, +z.
  expect(await lines()).toEqual([10, 12, 14]);
  await viewer.page.selectOption('[name=up]', 'z');
  expect(await lines()).toEqual([15, 12, 10]);

  // Those of a cube that is inside out are hidden within it.
  await viewer.page.selectOption('[name=colours]', 'Orientation');
  const pixelsOfNormals = async (name, quads) => {
    await viewer.pick({ [name]: cubeObj(quads) });
    await viewer.says(`${name} cube.obj`);
    await viewer.frame.press('canvas', 'ArrowDown');
    await viewer.page.check('[name=normals]');
    const { data } = await picture(viewer.page);
    await viewer.page.uncheck('[name=normals]');
    const plain = await picture(viewer.page);
    return data.filter((value, at) => at % 4 === 2 && value !== plain.data[at]).length;
  };
  const outward = await pixelsOfNormals('outward.obj', QUADS);
  const inward = await pixelsOfNormals(
    'inward.obj',
    QUADS.map((quad) => quad.split(' ').reverse().join(' ')),
  );
  expect(outward).toBeGreaterThan(20);
  expect(inward).toBeLessThan(outward / 2);
});

test('an uncertified part is blue, and comes back certified', async () => {
  viewer = await openViewer(studio, { 'p.model': 'Uncertified brick', 'p.colours': 'Orientation' });
  expect(await viewer.hues()).toMatchObject({ green: 0, red: 0 });
  await viewer.press('Mend all');
  expect(await viewer.text()).toContain('Orientation unknown 0');
  expect(await viewer.hues()).toMatchObject({ blue: 0, red: 0 });
  const { name, bytes } = await viewer.download();
  expect((await readMesh(bytes, name)).twoSided).not.toContain(1);
  expect(bytes.toString().split('0 FILE')[1]).toMatch(/CERTIFY CCW[^]*INVERTNEXT/);
});

test('a face of another file is traced to that file, and cannot be flipped', async () => {
  viewer = await openViewer(studio);
  const part = cubePart('0 !LDRAW_ORG Part\n0 BFC CERTIFY CCW');
  await viewer.pick({ 'cube.dat': part, 'model.ldr': reference('cube.dat') });
  await viewer.says('Triangles 12');
  await viewer.click(0.1);
  // LDraw's front is −z.
  expect(await viewer.text()).toContain('cube.dat:5 This face belongs to a part outside this file.');
  expect(await viewer.frame.$('button[name=Flip]')).toBeNull();
});

test('a face of a binary STL is named by its record', async () => {
  viewer = await openViewer(studio, { 'p.model': 'Pawn' });
  const original = await viewer.download();
  await viewer.click();
  const record = Number(/pawn\.stl, record (\d+)/.exec(await viewer.text())[1]);
  await viewer.press('Flip');
  const { bytes } = await viewer.download();
  const changed = [...bytes.keys()].filter((at) => bytes[at] !== original.bytes[at]);
  expect(new Set(changed.map((at) => Math.floor((at - 84) / 50) + 1))).toEqual(new Set([record]));
});

test('a model far from the origin keeps its shape, before and after a flip', async () => {
  viewer = await openViewer(studio, { 'p.model': 'Pawn' });
  const small = (offset) =>
    cubeObj().replace(/^v (\S+) (\S+)/gm, (_, x, y) => `v ${x / 8 + offset} ${y / 8 + offset}`);
  await viewer.pick({ 'near.obj': small(0) });
  await viewer.says('near.obj');
  const near = await picture(viewer.page);
  await viewer.pick({ 'far.obj': small(5_400_000).replace(QUADS[0], '1 4 3 2') });
  await viewer.says('far.obj');
  await viewer.press('Mend all');
  expect((await viewer.hues()).any).toBeGreaterThan(0);
  expect((await picture(viewer.page)).data.equals(near.data)).toBe(true);
});

test('a room waits for the choice of where it is seen from, and the strays of a sheet are shown', async () => {
  viewer = await openViewer(studio, { 'p.colours': 'Orientation' });
  const downloaded = async () => (await viewer.download()).bytes.toString();
  const room = rooms['a room with two boxes'];
  await viewer.pick({ 'room.obj': asObj(room.flip([0, 1])) });
  await viewer.says('room.obj');
  await viewer.press('Mend all');
  await viewer.says('No face was flipped. Some faces point inward around others');
  await viewer.press('Seen from outside');
  expect(await downloaded()).toBe(asObj(room.flip()));
  await viewer.press('Seen from inside');
  expect(await downloaded()).toBe(asObj(room));

  await viewer.pick({ 'land.obj': asObj(terrain().flip([40, 100, 101, 200])) });
  await viewer.says('Against their sheet 4');
  await viewer.press('Mend all');
  await viewer.says('Flipped 4 faces.');
  expect(await viewer.text()).not.toContain('Against their sheet');
  expect(await downloaded()).toBe(asObj(terrain()));
});
