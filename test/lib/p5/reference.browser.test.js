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
      const scripts = {
        p5: readFileSync(p5Lines[line], 'utf8'),
        library: await bundle('addons/script-tag.ts', 'Cull'),
        player: await bundle('test/lib/p5/example-player.js', 'Player'),
      };
      await page.addScriptTag({ content: scripts.player });
      await page.evaluate((scripts) => void (window.tryExample = Player.createTrial(scripts)), scripts);
      const examples = examplesOf(line);
      const faults = [];
      let [played, changed] = [0, 0];
      for (const [number, code] of examples.entries()) {
        const result = await page
          .evaluate((code) => tryExample(code), code)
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
