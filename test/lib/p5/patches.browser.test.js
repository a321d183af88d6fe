// A p5 that has lost something that we hook, as a later release may.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { bundle } from '../../support/browser.js';
import { onEachLine } from '../../support/each-line.js';

/** Runs in the page: draws without a call of ours, and then tries each feature. */
async function tryFeatures() {
  const p = await Kit.sketch();
  const geometry = p.buildGeometry(() => p.box(20));
  const picture = await p.frame(() => [p.stroke(0), p.model(geometry), p.triangle(0, 0, 30, 0, 0, 30)]);
  const features = {
    cullFace: () => p.cullFace('back'),
    model: () => p.model(Cull.Mesh.from(geometry)),
    fastLighting: () => p.fastLighting(),
    depthSort: () => p.depthSort(),
    traceLines: () => p.traceLines(() => p.box(9)),
  };
  const errors = {};
  for (const [name, use] of Object.entries(features)) {
    try {
      use();
    } catch (error) {
      errors[name] = error.message;
    }
  }
  return { covered: Kit.covered(picture), errors };
}

onEachLine(({ open, line }) => {
  /** The features that fail when p5's source is edited so, with what they say. */
  async function errorsAfter(edit, library = 'addons/script-tag.ts') {
    const page = await open({ library: false, editP5: edit });
    await page.addScriptTag({ content: await bundle(library, 'Cull') });
    // The kit counts faces in every frame, which would be a use.
    await page.evaluate(() => [Cull.install(p5), (p5.prototype.cullStats = undefined)]);
    const { covered, errors } = await page.evaluate(tryFeatures);
    expect(covered).toBeGreaterThan(600);
    return errors;
  }
  const renaming = (name) => (source) => source.replaceAll(name, `${name}Renamed`);
  const all = ['cullFace', 'model', 'fastLighting', 'depthSort', 'traceLines'];
  const saying = (names, cause) =>
    Object.fromEntries(
      names.map((name) => [
        name,
        expect.stringMatching(`^p5.cull: ${name}\\(\\) cannot drive p5 [\\d.]+, .*${cause}`),
      ]),
    );

  test.each(
    line === '2.x'
      ? ['_drawBuffers', 'freeBuffers', '_triangulate', 'geometryBufferCache', 'addImmediate']
      : ['_drawImmediateFill', 'retainedMode'],
  )(
    'without %s, an idle library lets the sketch draw, and every feature says what is wrong',
    async (name) => {
      const missing = name === 'geometryBufferCache' ? 'freeBuffers' : name;
      expect(await errorsAfter(renaming(name))).toEqual(saying(all, missing));
    },
  );

  test('a hook that only one add-on needs fails only the features that depend on it', async () => {
    const errors = await errorsAfter(renaming('_clearClip'));
    expect(errors).toEqual(saying(['depthSort'], '_clearClip'));
  });

  test.each(['1.9.4', '3.0.0'])('p5 %s is left alone until a feature is used', async (version) => {
    const edit = (source) => `${source}\np5.VERSION = '${version}';`;
    expect(await errorsAfter(edit)).toEqual(saying(all, 'a renderer that we know'));
  });

  test("the core alone culls, and there 'auto' is GL's culling", async () => {
    const page = await open({ library: false });
    await page.addScriptTag({ content: await bundle('lib/index.ts', 'Cull') });
    const result = await page.evaluate(async () => {
      Cull.install(p5);
      const p = await Kit.sketch();
      const mesh = Cull.Mesh.from(p.buildGeometry(() => p.sphere(25, 30, 20)));
      const draw = () => [Kit.light(p), p.model(mesh)];
      const plain = await p.frame(draw);
      const result = { hasAddons: 'depthSort' in p };
      for (const method of ['manual', 'auto', 'auto', 'auto']) {
        const culled = await p.frame(() => [p.cullFace('back'), p.cullMethod(method), draw()]);
        const { faces, submitted, leftToGL } = culled.stats;
        result[method] = [Kit.differing(plain, culled) < 3, submitted < faces / 2, leftToGL === faces];
      }
      return result;
    });
    expect(result).toEqual({ hasAddons: false, manual: [true, true, false], auto: [true, false, true] });
  });
});

onEachLine(({ open }) => {
  test('the add-on that docs/architecture.md shows works', async () => {
    const home = join(import.meta.dirname, '../../..');
    const [, sample] = /```ts\n([^]*?)```/.exec(readFileSync(join(home, 'docs/architecture.md'), 'utf8'));
    const contents = `${sample}
      import { installAddons } from '../../lib/p5/install.js';
      installAddons(p5, [counter]);`;
    const stdin = { contents, loader: 'ts', resolveDir: join(home, 'addons/queue') };
    const page = await open({ library: false });
    await page.addScriptTag({
      content: (await build({ stdin, bundle: true, write: false })).outputFiles[0].text,
    });
    const count = await page.evaluate(async () => {
      const p = await Kit.sketch();
      await p.frame(() => [p.box(9), p.sphere(9), p.box(9)]);
      return p.boxCount();
    });
    expect(count).toBe(2);
  });
});
