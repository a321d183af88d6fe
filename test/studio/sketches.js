// Small sketches, unlit so that they start quickly, and ways to look at them.
import { readFileSync } from 'node:fs';
import { PNG } from 'pngjs';

/** Its picture depends on the parameters, the seed, the camera and the frame. */
export const blocks = `import { sketch } from 'p5.cull/studio';

sketch({
  title: 'Blocks',
  description: 'Some blocks. They turn.',
  size: [120, 80],
  params: {
    count: { value: 5, min: 1, max: 20, step: 1 },
    ground: '#000040',
    outlined: false,
    shape: { value: 'box', options: ['box', 'sphere'] },
  },
  orbit: { radius: 100 },
  seed: 1,
  draw({ p, params, time }) {
    p.background(params.ground);
    p.rotateY(time);
    params.outlined ? p.stroke(255) : p.noStroke();
    for (let i = 0; i < (params.count as number); i++) {
      p.fill(p.random(255), 200, p.random(255));
      p.translate(p.random(-30, 30), p.random(-20, 20), p.random(-30, 30));
      p[params.shape](30);
    }
  },
});
`;

/** A plain sketch in global mode that paints the canvas in one colour, given as code. */
export const flat = (color, more = '') => `function setup() {
  createCanvas(40, 40, WEBGL);
}
function draw() {
  background(${color});
  ${more}
}
`;

export function solidPng(red, green, blue) {
  const png = new PNG({ width: 2, height: 2 });
  for (let at = 0; at < 16; at += 4) png.data.set([red, green, blue, 255], at);
  return PNG.sync.write(png);
}

export function colorAt({ width, height, data }, x = width >> 1, y = height >> 1) {
  return [...data.subarray((y * width + x) * 4, (y * width + x) * 4 + 3)];
}

/** The share of pixels that clearly differ. */
export function difference(a, b) {
  if (a.width !== b.width || a.height !== b.height) return 1;
  let count = 0;
  for (let at = 0; at < a.data.length; at += 4) {
    if ([0, 1, 2].some((channel) => Math.abs(a.data[at + channel] - b.data[at + channel]) > 24)) count++;
  }
  return count / (a.width * a.height);
}

export const patiently = { timeout: 90_000, interval: 20 };

/** Replaces the source in the page's editor. */
export async function type(page, source) {
  if (!(await page.isVisible('.cm-content'))) await page.click('#remix');
  await page.click('.cm-content');
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.insertText(source);
}

export async function drag(page, dx, dy) {
  const { x, y, width, height } = await page.locator('#stage').boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + dx, y + height / 2 + dy, { steps: 3 });
  await page.mouse.up();
}

export async function shareLink(page) {
  await page.click('#share');
  await page.waitForFunction(() => document.querySelector('#share-status').textContent);
  const link = await page.inputValue('#link');
  await page.keyboard.press('Escape');
  return link;
}

/** Clicks an export's button, with these choices, and returns the file. */
export async function exported(page, kind, choices = {}) {
  await page.click('#export');
  for (const [name, value] of Object.entries(choices))
    await page.selectOption(`[name=${name}]`, String(value));
  const [download] = await Promise.all([page.waitForEvent('download'), page.click(`button[value=${kind}]`)]);
  await page.click('#export-dialog form button');
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}
