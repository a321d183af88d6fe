// The WEBGL examples of p5's own reference, read from the installed packages. One in 16 is run, or one in
// EXAMPLE_STRIDE. With EXAMPLE_PICTURES=DIR, those that culling changes are saved there to be looked at.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { bundle, p5Lines } from '../../support/browser.js';
import { onEachLine } from '../../support/each-line.js';
import { files } from './files.js';

const { EXAMPLE_STRIDE = 16, EXAMPLE_PICTURES } = process.env;
const modules = join(import.meta.dirname, '../../../node_modules');

function examplesOf(line) {
  const folder = join(modules, line === '2.x' ? 'p5/dist' : 'p5-v1/lib');
  const text = readdirSync(folder, { recursive: true })
    .filter((name) => /(?<!\.min)\.js$/.test(name))
    .map((name) => readFileSync(join(folder, name), 'utf8'))
    .join('\n')
    .replace(/^[ \t]*\* ?(?!\/)/gm, '');
  const pattern =
    line === '2.x'
      ? /(?<=@example\n)[^]*?(?=^\s*(@\w|\*\/))|(?<=```js example\n)[^]*?(?=```)/gm
      : /(?<=<code>)[^]*?(?=<\/code>)/g;
  const isWanted = (code) =>
    /function setup/.test(code) &&
    /WEBGL\b/.test(code) &&
    !/Capture|Video|Audio|save\w*\(|loadShader|loadFilterShader|WEBGPU/.test(code);
  return [...new Set(text.match(pattern))].filter(isWanted).filter((_, i) => i % EXAMPLE_STRIDE === 0);
}

/** Runs in a new frame, after the example: draws its third frame, with chance and time held still. */
async function play(method) {
  let seed = 1;
  Math.random = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
  p5.prototype.millis = () => 500;
  const getContext = Reflect.get(HTMLCanvasElement.prototype, 'getContext');
  HTMLCanvasElement.prototype.getContext = function (kind, attributes) {
    return getContext.call(this, kind, { ...attributes, antialias: false });
  };
  const { createCanvas } = p5.prototype;
  p5.prototype.createCanvas = function (...args) {
    const canvas = createCanvas.apply(this, args);
    if (method === 'fastDrawing' && args[2] === this.WEBGL) this.fastDrawing();
    else if (method && args[2] === this.WEBGL) {
      this.cullFace('back');
      this.cullMethod(method);
    }
    return canvas;
  };
  const { setup, draw } = window;
  await new Promise((resolve) => {
    window.setup = async () => {
      noLoop();
      await Promise.resolve(setup());
    };
    window.draw = resolve;
  });
  await new Promise((resolve) => setTimeout(resolve));
  window.draw = draw ?? (() => {});
  for (let frame = 0; frame < 3; frame++) {
    Object.assign(p5.instance, { frameCount: 20 + frame, deltaTime: 16 });
    await redraw();
  }
  const context = new OffscreenCanvas(width, height).getContext('2d');
  context.drawImage(p5.instance.canvas, 0, 0);
  drawingContext.getExtension?.('WEBGL_lose_context')?.loseContext();
  return context.getImageData(0, 0, width, height);
}

/** Runs in the page. Undefined if p5 alone cannot play the example, or plays it differently each time. */
async function tryExample({ code, play }) {
  const run = async (scripts, method) => {
    const frame = document.createElement('iframe');
    try {
      return await new Promise((resolve, reject) => {
        Object.assign(window, { resolve, reject });
        setTimeout(() => reject(new Error('It never drew.')), 15_000);
        frame.srcdoc = `<script>onerror = parent.reject; onunhandledrejection = (event) => parent.reject(event.reason);</script>
          ${scripts.map((url) => `<script src="${url}"></script>`).join('')}
          <body><script>${code}</script><script>(${play})(${JSON.stringify(method)}).then(parent.resolve, parent.reject)</script>`;
        document.body.append(frame);
      });
    } finally {
      frame.remove();
    }
  };
  const plain = await run(scripts.slice(0, 1)).catch(() => {});
  if (!plain) return undefined;
  const idle = Kit.differing(plain.data, (await run(scripts)).data, 0);
  if (idle && Kit.differing(plain.data, (await run(scripts.slice(0, 1))).data, 0)) return undefined;
  const batched = Kit.differing(plain.data, (await run(scripts, 'fastDrawing')).data);
  const builtin = await run(scripts, 'builtin');
  let disagreement = 0;
  for (const method of ['manual', 'static', 'auto']) {
    disagreement = Math.max(disagreement, Kit.differing(builtin.data, (await run(scripts, method)).data));
  }
  const isChanged = Kit.differing(plain.data, builtin.data) > 5;
  const pair = isChanged && {
    width: plain.width,
    height: plain.height * 2,
    data: [...plain.data, ...builtin.data],
  };
  return { idle, batched, disagreement, pair };
}

/** The examples' assets are not in the packages, so ours stand in. */
function assetFor(url) {
  const image = new PNG({ width: 32, height: 16 });
  image.data.forEach((_, i) => (image.data[i] = i % 4 === 3 ? 255 : (i * [2, 0.1, 7][i % 4]) % 256));
  if (/\.(jpe?g|png|gif)$/.test(url)) return PNG.sync.write(image);
  return files[/\.[ot]tf$/.test(url) ? '/ring.ttf' : `/cube${url.slice(-4)}`];
}

onEachLine(
  ({ open, line }) => {
    test("the reference's examples are unchanged by the idle library and by fastDrawing(), and the methods agree on them", async () => {
      const page = await open({ library: false });
      await page.route('**/assets/**', (route) =>
        route.fulfill({ body: assetFor(route.request().url()) ?? '' }),
      );
      await page.evaluate(
        (sources) => (window.scripts = sources.map((source) => URL.createObjectURL(new Blob([source])))),
        [readFileSync(p5Lines[line], 'utf8'), await bundle('addons/script-tag.ts', 'Cull')],
      );
      const examples = examplesOf(line);
      const faults = [];
      let [played, changed] = [0, 0];
      for (const [number, code] of examples.entries()) {
        const result = await page
          .evaluate(tryExample, { code, play: String(play) })
          .catch((error) => ({ error: error.message }));
        if (!result) continue;
        const { pair, ...verdict } = result;
        played++;
        changed += pair ? 1 : 0;
        if (verdict.error || verdict.idle > 0 || verdict.batched > 5 || verdict.disagreement > 5)
          faults.push({ ...verdict, code });
        if (!pair || !EXAMPLE_PICTURES) continue;
        const name = join(EXAMPLE_PICTURES, `${line}-${number}`);
        writeFileSync(`${name}.png`, PNG.sync.write({ ...pair, data: Buffer.from(pair.data) }));
        writeFileSync(`${name}.js`, code);
      }
      console.log(
        `p5 ${line}: played ${played} of ${examples.length} examples, and culling changed ${changed}.`,
      );
      // Examples that fail under p5 alone have thrown here too.
      page.errors.length = 0;
      expect(faults).toEqual([]);
      expect(played).toBeGreaterThan(examples.length * 0.8);
    }, 3_600_000);
  },
  { lines: ['2.x', '1.x'] },
);
