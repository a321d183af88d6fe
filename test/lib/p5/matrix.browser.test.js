import { expect, test } from 'vitest';
import { bundle } from '../../support/browser.js';
import { onEachLine } from '../../support/each-line.js';
import { files } from './files.js';

/** Draws each scene of a group in each context, and lists the cases where `expected` does not hold. */
async function sweep({ group, expected }) {
  const p = await Kit.sketch();
  const scenes = (await Scenes.createScenes(p))[group];
  const contexts = Scenes.createContexts(p);
  const faults = [];
  let cases = 0;
  for (const [contextName, context] of Object.entries(contexts)) {
    for (const [sceneName, scene] of Object.entries(scenes)) {
      const stroked = contextName === 'with strokes';
      // p5's light shader takes a software renderer most of the time, so each scene meets it in every third context.
      p.fastLighting(
        Object.keys(contexts).indexOf(contextName) % 3 !== Object.keys(scenes).indexOf(sceneName) % 3,
      );
      const render = (face, method, draw = scene) =>
        p.frame(() => {
          if (face) p.cullFace(face);
          if (method) p.cullMethod(method);
          context(draw);
        });
      const plain = await render();
      const empty = await render(undefined, undefined, stroked ? (p) => [p.noFill(), scene(p)] : () => {});
      const name = `${sceneName}, ${contextName}`;
      if (!stroked && Kit.differing(plain, empty) < 40) faults.push(`${name}: nothing was drawn`);

      for (const [face, outcome] of Object.entries(expected)) {
        // A scene that sets its own fill has no picture of strokes alone to compare with.
        if (stroked && outcome !== 'same') continue;
        const builtin = await render(face, 'builtin');
        for (const method of face === 'both' ? ['builtin'] : ['builtin', 'manual', 'static', 'auto']) {
          const picture = method === 'builtin' ? builtin : await render(face, method);
          const wrong = Kit.differing(picture, { same: plain, gone: empty, inside: builtin }[outcome]);
          if (wrong > 3) faults.push(`${name}, ${face}, ${method}: ${wrong} pixels are not ${outcome}`);
          cases++;
        }
        if (outcome === 'inside' && Kit.differing(builtin, plain) < 20) faults.push(`${name}: fronts remain`);
      }
    }
  }
  return { faults, cases };
}

onEachLine(
  ({ open }) => {
    test.each([
      [
        'closed solids look the same without backs, and differ without fronts',
        'solids',
        { back: 'same', front: 'inside', both: 'gone' },
      ],
      ['flat shapes that face the camera are fronts', 'fronts', { back: 'same', both: 'gone' }],
      ['flat shapes whose corners run anticlockwise are backs', 'backs', { back: 'gone', front: 'same' }],
      [
        'text, images, strokes, filters and masks are never culled',
        'exempt',
        { back: 'same', front: 'same', both: 'same' },
      ],
    ])('%s', async (_, group, expected) => {
      const page = await open();
      await page.addScriptTag({ content: await bundle('test/lib/p5/scenes.js', 'Scenes') });
      const { faults, cases } = await page.evaluate(sweep, { group, expected });
      expect(faults).toEqual([]);
      expect(cases).toBeGreaterThan(500);
    });
  },
  { files },
);
