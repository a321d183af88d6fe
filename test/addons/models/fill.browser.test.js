import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { bundle, openP5Page, sharedBrowser } from '../../support/browser.js';
import { cube, mpd, PART, use } from './support.js';

// Cubes that overlap on the screen: red at the back, the one under test, and blue glass in front.
const scene = (color, others = true) =>
  `${mpd({
    main: [
      '0 !COLOUR Solid CODE 900 VALUE #00C800 EDGE #333333',
      '0 !COLOUR Glass CODE 901 VALUE #00C800 EDGE #333333 ALPHA 102',
      others ? use('cube', undefined, 33, '1.2 0.3 -1.5') : '',
      use('cube', undefined, color, '0.6 0 0'),
      others ? use('cube', undefined, 4, '0 -0.3 1.5') : '',
    ],
  })}0 FILE cube\n${PART}\n${cube.ldraw}`;

describe.each(['2.x', '1.x'])('colour 16 in p5 %s', (line) => {
  let page;
  beforeAll(async () => {
    page = await openP5Page(await sharedBrowser(), { line });
    await page.addScriptTag({ content: await bundle('test/support/kit.js', 'Kit') });
    await page.evaluate(async () => {
      window.p = await Kit.sketch({ width: 48 });
      window.load = (text) => p.loadMesh(new File([text], 'a.mpd'), { normalize: true });
      window.show = (mesh, fill) => {
        p.scale(0.15);
        p.fill(...fill);
        p.model(mesh);
      };
    });
  });
  afterAll(() => page.close());

  test.each([
    ['alone', '', false],
    ['among other colours', ''],
    ...['builtin', 'manual', 'static', 'auto'].map((method) => [
      `culled by '${method}'`,
      `p.cullFace('back'); p.cullMethod('${method}')`,
    ]),
    ['lit', "p.lights(); p.fastLighting(); p.cullFace('back')"],
    ['under depthSort', 'p.depthSort()'],
    ['translucent, under depthSort', 'p.depthSort()', true, 102],
  ])('%s, it looks as a part of the fill colour does', async (_, settings, others = true, alpha = 255) => {
    const result = await page.evaluate(
      async ([open, fixed, settings, alpha]) => {
        const frame = (mesh, fill) =>
          p.frame(() => {
            // oxlint-disable-next-line no-implied-eval
            new Function('p', settings)(p);
            show(mesh, fill);
          });
        const mesh = await load(open);
        const other = await frame(mesh, [255, 255, 0]);
        const filled = await frame(mesh, [0, 200, 0, alpha]);
        const expected = await frame(await load(fixed), [255, 0, 255]);
        const differing = (a, b) => a.filter((value, i) => Math.abs(value - b[i]) > 1).length;
        return [
          differing(filled, expected),
          differing(filled, other) > 50,
          filled.stats.faces === expected.stats.faces,
        ];
      },
      [scene(16, others), scene(alpha === 255 ? 900 : 901, others), settings, alpha],
    );
    expect([result, page.errors]).toEqual([[0, true, true], []]);
  });

  test('traceLines hatches it with the pen of the fill', async () => {
    const [filled, expected] = await page.evaluate(
      async (texts) => {
        const meshes = await Promise.all(texts.map(load));
        const trace = (mesh, fill) =>
          p.traceLines(() => show(mesh, fill), { hatch: true, pen: 'fill' }).toSVG();
        return [trace(meshes[0], [0, 200, 0]), trace(meshes[1], [255, 0, 255])];
      },
      [scene(16), scene(900)],
    );
    const pens = (svg) => new Set(svg.match(/#[\da-f]{6}/gi));
    expect(pens(filled)).toEqual(pens(expected));
    expect([...pens(filled)]).toEqual(expect.arrayContaining(['#00c800', '#b40000']));
  });
});
