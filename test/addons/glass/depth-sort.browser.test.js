import { expect, test } from 'vitest';
import { onEachLine } from '../../support/each-line.js';

/** Runs in the page. */
function prepare() {
  /** Layers of [r, g, b, a], back to front, over the background. */
  window.blend = (...layers) =>
    layers.reduce(
      (under, [r, g, b, a]) => [r, g, b].map((c, k) => (c * a + under[k] * (255 - a)) / 255),
      [20, 20, 40],
    );
  window.distance = (a, b) => Math.max(...a.map((value, k) => Math.abs(value - b[k])));
  window.RED = [255, 0, 0, 100];
  window.GREEN = [0, 255, 0, 140];
  window.BLUE = [0, 0, 255, 180];
  window.pane = (p, z, color) => [
    p.push(),
    p.translate(0, 0, z),
    color && p.fill(...color),
    p.plane(30),
    p.pop(),
  ];
}

onEachLine(({ open }) => {
  const run = async (fn, argument) => {
    const page = await open();
    await page.evaluate(prepare);
    return page.evaluate(fn, argument);
  };

  test('nested boxes have four layers in the right order, from every side and drawn in either order', async () => {
    const worst = await run(async () => {
      const p = await Kit.sketch();
      const framebuffer = p.createFramebuffer({ antialias: false });
      const expected = [blend(RED, BLUE, BLUE, RED), blend(RED, RED), blend()];
      let worst = 0;
      for (let turn = 0; turn < 120; turn++) {
        const boxes = [() => [p.fill(...RED), p.box(34)], () => [p.fill(...BLUE), p.box(26)]];
        const draw = () => {
          p.camera(0, 0, 90);
          p.perspective(0.8, 1, 10, 500);
          p.depthSort();
          p.rotateX(turn * 0.37);
          p.rotateY(turn * 0.61);
          for (const box of turn % 2 ? boxes : boxes.toReversed()) box();
        };
        const buffered = () => [
          framebuffer.draw(() => [p.background(20, 20, 40), draw()]),
          p.image(framebuffer, -32, -32),
        ];
        const pixels = await p.frame(turn % 3 ? draw : buffered);
        worst = Math.max(worst, distance(Kit.rgbAt(pixels), expected[0]));
        for (let i = 0; i < pixels.length; i += 4) {
          worst = Math.max(
            worst,
            Math.min(...expected.map((rgb) => distance(rgb, pixels.subarray(i, i + 3)))),
          );
        }
      }
      return worst;
    });
    expect(worst).toBeLessThanOrEqual(2);
  });

  test('a torus alternates back and front layers through a full turn, also inside a glass box', async () => {
    const wrong = await run(async () => {
      const p = await Kit.sketch();
      const counts = [];
      for (let turn = 0; turn < 24; turn++) {
        const boxed = turn % 2;
        const wrapped = (...layers) => (boxed ? blend(GREEN, ...layers, GREEN) : blend(...layers));
        const expected = [blend(), wrapped(), wrapped(BLUE, RED), wrapped(BLUE, RED, BLUE, RED)];
        const pixels = await p.frame(() => {
          p.depthSort();
          p.rotateX(turn * 0.27);
          p.rotateY((turn * Math.PI) / 12);
          p.fill(...GREEN);
          if (boxed) p.box(50);
          p.fill(...RED);
          p.backFill(...BLUE);
          p.torus(16, 7, turn < 20 ? 24 : 160, turn < 20 ? 16 : 80);
        });
        counts.push(
          pixels.filter(
            (_, i) => i % 4 === 0 && expected.every((rgb) => distance(rgb, pixels.subarray(i, i + 3)) > 3),
          ).length,
        );
      }
      return counts;
    });
    expect(Math.max(...wrong)).toBeLessThanOrEqual(3);
  });

  test('a cone with a mostly clear texture matches its backs drawn before its fronts', async () => {
    const wrong = await run(async () => {
      const p = await Kit.sketch();
      const image = p.createImage(8, 8);
      image.loadPixels();
      for (let i = 0; i < 64; i++)
        image.pixels.set([i * 4, 255 - i * 4, (i % 8) * 30, i % 3 ? (i % 5) * 12 : 255], i * 4);
      image.updatePixels();
      const counts = [];
      for (let turn = 0; turn < 24; turn++) {
        const scene = () => [p.rotateX((turn * Math.PI) / 12 + 0.1), p.rotateY(turn), p.texture(image)];
        const byHand = await p.frame(() => [
          scene(),
          p.cullFace('front'),
          p.cone(22, 44),
          p.cullFace('back'),
          p.cone(22, 44),
        ]);
        counts.push(Kit.differing(byHand, await p.frame(() => [p.depthSort(), scene(), p.cone(22, 44)])));
      }
      return counts;
    });
    expect(Math.max(...wrong)).toBeLessThanOrEqual(2);
  });

  test('sprites, lines, later solids, vertex colours and shader uniforms each blend as worked out by hand', async () => {
    const distances = await run(async () => {
      const p = await Kit.sketch();
      const flat = (color, target = p.createImage(4, 4)) => {
        target.loadPixels();
        for (let i = 0; i < target.pixels.length; i += 4) target.pixels.set(color, i);
        target.updatePixels();
        return target;
      };
      const sprite = (z, image) => [
        p.push(),
        p.translate(0, 0, z),
        p.image(image, -15, -15, 30, 30),
        p.pop(),
      ];
      const [clear, green] = [flat([0, 0, 0, 0]), flat(GREEN)];
      const graphics = p.createGraphics(4, 4);
      const WHITE = [255, 255, 255, 255];
      const own = p.baseColorShader().modify({
        uniforms: { 'float amount': 0 },
        'void afterFragment': '() { outColor.g = amount * outColor.a; }',
      });
      const windows = Cull.Mesh.from(
        p.buildGeometry(() => [pane(p, 20, RED), pane(p, 10, BLUE), pane(p, 0, WHITE), pane(p, -9, GREEN)]),
      );
      const cases = {
        'clear margin first': [() => [p.texture(clear), pane(p, 20), p.texture(green), pane(p, 0)], [GREEN]],
        'image()': [() => [sprite(20, clear), sprite(10, green), pane(p, 0, RED)], [RED, GREEN]],
        'line through a box': [
          () => [p.fill(...RED), p.box(30), p.stroke(255), p.strokeWeight(5), p.line(-30, 0, 0, 30, 0, 0)],
          [WHITE, RED],
        ],
        'solid drawn later': [() => [pane(p, 10, BLUE), pane(p, 0, WHITE)], [WHITE, BLUE]],
        'windows of a Mesh': [() => p.model(windows), [WHITE, BLUE, RED]],
        'culled backs': [
          () => [p.cullFace('back'), p.fill(...RED), p.box(40), p.fill(...BLUE), p.box(20)],
          [BLUE, RED],
        ],
        'coplanar, in order': [
          () => [
            p.rotateY(0.5),
            pane(p, 0, RED),
            p.scale(1.5),
            pane(p, 0, BLUE),
            p.scale(0.4),
            pane(p, 0, GREEN),
          ],
          [RED, BLUE, GREEN],
        ],
        'immediate shapes': [
          () =>
            [RED, BLUE, GREEN].map((color, i) => [
              p.fill(...color),
              p.beginShape(),
              [
                [-9, -9],
                [9, -9],
                [0, 19],
              ].map(([x, y]) => p.vertex(x, y, -i)),
              p.endShape(),
            ]),
          [GREEN, BLUE, RED],
        ],
        'uniforms as they were': [
          () => [
            p.shader(own),
            own.setUniform('amount', 1),
            pane(p, 9, RED),
            own.setUniform('amount', 0),
            pane(p, 0, BLUE),
          ],
          [BLUE, [255, 255, 0, 100]],
        ],
        'a texture as it was': [
          () =>
            [RED, BLUE].map((color, i) => [
              graphics.clear(),
              graphics.background(...color),
              p.texture(graphics),
              pane(p, i * 9),
            ]),
          [RED, BLUE],
        ],
      };
      const result = {};
      for (const [name, [draw, layers]] of Object.entries(cases)) {
        const frames = [
          await p.frame(() => [p.depthSort(), draw()]),
          await p.frame(() => [p.depthSort(), draw()]),
        ];
        result[name] = Math.max(
          ...frames.map((pixels) => distance(Kit.rgbAt(pixels, 1, 1), blend(...layers))),
        );
      }
      return result;
    });
    for (const [name, distance] of Object.entries(distances)) expect(distance, name).toBeLessThanOrEqual(2.5);
  });

  test('what was drawn is there for get, loadPixels, filter, saveCanvas and a p5.Graphics that is shown', async () => {
    const distances = await run(async () => {
      const p = await Kit.sketch();
      const glass = (target = p) => [target.depthSort(), pane(target, 9, RED), pane(target, 0, BLUE)];
      const expected = blend(BLUE, RED);
      const result = {};
      const check = (name, rgb) => (result[name] = distance(expected, rgb));
      await p.frame(() => [glass(), check('get', p.get(32, 32))]);
      await p.frame(() => [glass(), p.loadPixels(), check('loadPixels', p.pixels.slice((32 * 64 + 32) * 4))]);
      check(
        'filter',
        Kit.rgbAt(await p.frame(() => [glass(), p.filter(p.INVERT)])).map((value) => 255 - value),
      );
      p.canvas.toBlob = () => check('saveCanvas', Kit.rgbAt(Kit.pixelsOf(p)));
      await p.frame(() => [glass(), p.saveCanvas('glass')]);

      const graphics = p.createGraphics(64, 64, p.WEBGL);
      const flat = p.createGraphics(64, 64);
      const paint = () => [graphics.background(20, 20, 40), graphics.noStroke(), glass(graphics)];
      check('as a texture', Kit.rgbAt(await p.frame(() => [paint(), p.image(graphics, -32, -32)]), 3, 1));
      await p.frame(() => [paint(), flat.image(graphics, 0, 0), check('on a 2D canvas', flat.get(35, 33))]);
      p.background(20, 20, 40);
      p.noStroke();
      glass();
      await Promise.resolve();
      check('outside draw()', Kit.rgbAt(Kit.pixelsOf(p)));
      return result;
    });
    expect(Object.keys(distances)).toHaveLength(7);
    for (const [name, distance] of Object.entries(distances)) expect(distance, name).toBeLessThanOrEqual(2);
  });
});
