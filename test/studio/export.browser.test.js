import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { unzipSync } from 'fflate';
import { ALL_FORMATS, BufferSource, Input } from 'mediabunny';
import { PNG } from 'pngjs';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { canvasPicture, picture, startStudio } from '../support/studio.js';
import { blocks, colorAt, difference, exported, flat, patiently, solidPng } from './sketches.js';

const files = {
  'blocks.ts': blocks,
  'still.ts': blocks.replace('seed: 1,', 'seed: 1, animate: false,').replace('Blocks', '</title><b>'),
  'chance.js': flat('random(255), Math.random() * 255, 0', 'noLoop();'),
  'trails.js':
    'function setup() { createCanvas(40, 40); background(0, 255, 0); }\nfunction draw() { point(1, 1); }',
  'counts.js': `let count = 0;\n${flat('4 * count++, 0, millis() / 4')}`,
  'cube.js': flat(0, 'ortho(); stroke(255); rotateX(-0.6); rotateY(0.7); box(20);'),
  'photo.js': `import { path } from './_path.js';
    let img;
    async function setup() { createCanvas(40, 40); img = await loadImage(path); }
    function draw() { image(img, 0, 0, 40, 40); }`,
  '_path.js': "export const path = ['pictures', 'blue' + '.png'].join('/');",
  'pictures/blue.png': solidPng(0, 0, 255),
  'preloads.js': `let img; function preload() { img = loadImage('pictures/blue.png'); }\n${flat('img.get(0, 0)')}`,
};
const settings = { seed: 5, 'p.count': 8, camera: '1_0.4_1.2_0_0_0', frame: 20 };

let studio;
let page;
let offlinePage;
beforeAll(async () => (studio = await startStudio({ files, onlyOwn: true, live: false })));
afterEach(() => page?.close());
afterAll(async () => {
  await (await offlinePage)?.close();
  await studio.close();
});

/** Opens a file from the disk with no network, and waits until its canvas differs from `expected` nowhere. */
async function expectOffline(path, expected) {
  const offline = await (offlinePage ??= studio.browser.newPage({ offline: true }));
  const requests = [];
  offline.on('request', (request) => request.url().startsWith('http') && requests.push(request.url()));
  await offline.goto(pathToFileURL(path).href);
  await expect.poll(async () => difference(expected, await canvasPicture(offline)), patiently).toBe(0);
  expect(requests).toEqual([]);
  const title = await offline.title();
  offline.removeAllListeners('request');
  await offline.goto('about:blank');
  return title;
}

function shrunk(big, { width, height }) {
  const data = new Uint8Array(width * height * 4);
  const scale = big.width / width;
  for (let i = 0; i < width * height; i++) {
    data.set(
      colorAt(
        big,
        Math.floor(((i % width) + 0.5) * scale),
        Math.floor((Math.floor(i / width) + 0.5) * scale),
      ),
      i * 4,
    );
  }
  return { width, height, data };
}

test('a PNG is the frame on show, at its own size or at print size', async () => {
  page = await studio.open('blocks', settings);
  const shown = await picture(page);
  expect(difference(shown, PNG.sync.read((await exported(page, 'png')).bytes))).toBe(0);

  const print = PNG.sync.read((await exported(page, 'png', { 'png-size': 3508 })).bytes);
  expect([print.width, print.height]).toEqual([3508, 2338]);
  // Only the pixels on edges differ.
  expect(difference(shown, shrunk(print, shown))).toBeLessThan(0.04);
  expect(difference(shown, await picture(page))).toBe(0);
});

test('a print of a plain sketch has the same random numbers as the screen', async () => {
  page = await studio.open('chance', { paused: 0 });
  const shown = colorAt(await picture(page));
  const print = PNG.sync.read((await exported(page, 'png', { 'png-size': 2048 })).bytes);
  expect([print.width, colorAt(print)]).toEqual([2048, shown]);
});

test('a sketch that paints over its earlier frames does not lose them to a print', async () => {
  page = await studio.open('trails');
  const print = PNG.sync.read((await exported(page, 'png', { 'png-size': 2048 })).bytes);
  expect([print.width, colorAt(print), colorAt(await picture(page))]).toEqual([40, [0, 255, 0], [0, 255, 0]]);
});

test('a film has 60 frames a second, each drawn by its number', async () => {
  page = await studio.open('counts', { paused: 0 });
  const { bytes } = await exported(page, 'video', { seconds: 1 });
  const track = await new Input({
    source: new BufferSource(bytes),
    formats: ALL_FORMATS,
  }).getPrimaryVideoTrack();
  expect((await track.computePacketStats()).packetCount).toBe(60);

  const colors = await page.evaluate(
    async (bytes) => {
      const video = document.createElement('video');
      video.src = URL.createObjectURL(new Blob([new Uint8Array(bytes)]));
      await new Promise((resolve) => (video.onloadeddata = resolve));
      const context = new OffscreenCanvas(40, 40).getContext('2d');
      const colors = [];
      for (const frame of [10, 50]) {
        video.currentTime = (frame + 0.5) / 60;
        await new Promise((resolve) => (video.onseeked = resolve));
        context.drawImage(video, 0, 0);
        colors.push(...context.getImageData(20, 20, 1, 1).data.slice(0, 3));
      }
      return colors;
    },
    [...bytes],
  );
  [40, 0, 42, 200, 0, 208].forEach((value, i) => expect(Math.abs(colors[i] - value)).toBeLessThan(6));
});

test('an SVG has the nine edges of a cube, in a pen that shows on paper', async () => {
  page = await studio.open('cube');
  const shown = await picture(page);
  const svg = (await exported(page, 'svg')).bytes.toString();
  expect(svg.match(/L[\d-]/g)).toHaveLength(9);
  expect(svg).toContain('stroke="#000000"');
  expect(difference(shown, await picture(page))).toBe(0);
});

test.each(['still', 'photo', 'preloads'])('one HTML file runs offline: %s', async (name) => {
  page = await studio.open(name, settings);
  const { name: fileName, bytes } = await exported(page, 'html');
  writeFileSync(join(studio.folder, fileName), bytes);
  expect(await expectOffline(join(studio.folder, fileName), await picture(page))).toBe(
    await page.innerText('h1'),
  );
});

test('a zip is a p5 project that runs', async () => {
  page = await studio.open('still', settings);
  const project = unzipSync((await exported(page, 'zip')).bytes);
  expect(Object.keys(project).sort()).toEqual(['index.html', 'p5.cull-studio.js', 'p5.js', 'sketch.js']);
  expect(Buffer.from(project['sketch.js']).toString()).not.toMatch(/import| as number/);
  for (const [name, bytes] of Object.entries(project)) {
    const path = join(studio.folder, 'project', name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, bytes);
  }
  await expectOffline(join(studio.folder, 'project/index.html'), await picture(page));
});
