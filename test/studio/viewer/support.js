import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { picture, settled, sketchFrame } from '../../support/studio.js';

export const CORNERS = ['-1 -1 1', '1 -1 1', '1 1 1', '-1 1 1', '-1 -1 -1', '1 -1 -1', '1 1 -1', '-1 1 -1'];
/** Counter-clockwise from outside. The first faces +z. */
export const QUADS = ['1 2 3 4', '6 5 8 7', '2 6 7 3', '5 1 4 8', '4 3 7 8', '5 6 2 1'];

/** A cube whose faces stand on lines 10 to 15. */
export const cubeObj = (quads = QUADS) =>
  ['# a cube', ...CORNERS.map((corner) => `v ${corner}`), ...quads.map((quad) => `f ${quad}`), ''].join(
    '\r\n',
  );

export const cubePart = (header = '0 BFC CERTIFY CCW') =>
  ['0 Cube', header, ...QUADS.map((quad) => `4 16 ${quad.replace(/\d/g, (n) => CORNERS[n - 1])}`), ''].join(
    '\n',
  );

export const reference = (name, x = 0, color = '0x2FF00FF') =>
  `1 ${color} ${x} 0 0 1 0 0 0 1 0 0 0 1 ${name}\n`;

/** Strong colours, by which of red, green and blue stand out. */
export const HUES = {
  green: (r, g, b) => g > 2 * r && g > 2 * b && g > 60,
  red: (r, g, b) => r > 3 * g && r > 3 * b && r > 60,
  blue: (r, g, b) => b > 2 * r && b > 2 * g && b > 60,
  magenta: (r, g, b) => r > 3 * g && b > 3 * g && r > 60,
  orange: (r, g, b) => r > 1.3 * g && g > 3 * b && g > 40,
  teal: (r, g, b) => b > 1.3 * g && g > 3 * r && g > 30,
  any: (r, g, b) => r + g + b > 110,
};

/** The viewer on a page, as a user drives it. The camera looks straight along −z, and there is no floor. */
export async function openViewer(studio, fields = {}) {
  const start = { 'p.model': 'Your file', 'p.floor': false, camera: '0_0_1_0_0_0', ...fields };
  const page = await studio.open('model-viewer', start, { viewport: { width: 1000, height: 460 } });
  page.setDefaultTimeout(40_000);
  let frame = await sketchFrame(page);
  const idle = async () => {
    await settled(page);
    if (!(await frame.$('.progress'))) return;
    await frame.waitForSelector('.progress', { state: 'detached' });
    await settled(page);
  };
  const text = async () => (await frame.innerText('.side')).replace(/\s+/g, ' ');
  /** Waits until the panel says this and nothing is running. */
  const says = async (words) => {
    await frame.waitForFunction(
      (wanted) => document.querySelector('.side').innerText.replace(/\s+/g, ' ').includes(wanted),
      words,
    );
    await idle();
  };
  const hues = async () => {
    const { data } = await picture(page);
    const count = (test) => {
      let pixels = 0;
      for (let at = 0; at < data.length; at += 4) pixels += +test(data[at], data[at + 1], data[at + 2]);
      return pixels;
    };
    return Object.fromEntries(Object.entries(HUES).map(([name, test]) => [name, count(test)]));
  };
  return {
    page,
    get frame() {
      return frame;
    },
    idle,
    text,
    says,
    /** `files` are contents by name. */
    pick: (files) =>
      page.setInputFiles(
        'input[type=file][multiple]',
        Object.entries(files).map(([name, data]) => ({ name, mimeType: '', buffer: Buffer.from(data) })),
      ),
    drop: (files) =>
      frame.evaluate((entries) => {
        const dataTransfer = new DataTransfer();
        for (const [name, data] of entries) dataTransfer.items.add(new File([data], name));
        document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
      }, Object.entries(files)),
    press: (name) => frame.click(`button[name="${name}"]`).then(idle),
    /** In fractions of the canvas's width from its middle. */
    async click(right = 0, down = 0) {
      const { width, height } = await (await frame.$('canvas')).boundingBox();
      await frame.click('canvas', { position: { x: width * (0.5 + right), y: height / 2 + down * width } });
      await idle();
    },
    async download() {
      const [file] = await Promise.all([page.waitForEvent('download'), frame.click('button[name=Download]')]);
      return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
    },
    /** How many pixels have each hue. */
    hues,
    /** Waits until much of the canvas has this hue. */
    shows: (hue) => expect.poll(async () => (await hues())[hue], { timeout: 20_000 }).toBeGreaterThan(5000),
    choose: (label) => frame.selectOption('[name=file]', { label }).then(idle),
    /** Waits until `cause` has made the page replace the sketch's frame. */
    async restart(cause) {
      const old = await page.$('iframe.shown');
      await cause();
      await page.waitForFunction((iframe) => !iframe.isConnected, old);
      frame = await sketchFrame(page);
    },
    async asksBeforeLeaving() {
      await idle();
      return page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));
    },
  };
}
