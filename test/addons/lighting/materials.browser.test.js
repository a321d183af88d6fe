import { expect, test } from 'vitest';
import { bundle } from '../../support/browser.js';
import { onEachLine } from '../../support/each-line.js';
import { files } from '../../lib/p5/files.js';

onEachLine(
  ({ open, run }) => {
    test('the materials agree with cullFace about fronts and backs, for every shape in every context', async () => {
      const page = await open();
      await page.addScriptTag({ content: await bundle('test/lib/p5/scenes.js', 'Scenes') });
      const faults = await page.evaluate(async () => {
        const p = await Kit.sketch();
        const { solids, fronts, backs } = await Scenes.createScenes(p);
        const { 'with strokes': _, ...contexts } = Scenes.createContexts(p);
        const count = (pixels, is) =>
          pixels.filter((_, i) => i % 4 === 0 && is(...pixels.subarray(i, i + 3))).length;
        const red = (pixels) => count(pixels, (r, g, b) => r > 100 && r > 3 * g && r > 3 * b);
        const green = (pixels) => count(pixels, (r, g, b) => g > 90 && g > 2 * r && g > 2 * b);
        const materials = {
          orientation: () => p.orientationMaterial(),
          backFill: () => [p.noLights(), p.fill(0, 255, 0), p.backFill(255, 0, 0)],
        };
        const faults = [];
        for (const [shape, isBack] of [...Object.entries(solids), ...Object.entries(fronts)]
          .map((entry) => [entry, false])
          .concat(Object.entries(backs).map((entry) => [entry, true]))) {
          for (const [where, context] of Object.entries(contexts)) {
            for (const [how, material] of Object.entries(materials)) {
              if (/texture|normal material|shiny|flattened/.test(shape[0])) continue;
              const pixels = await p.frame(() =>
                context(() => {
                  material();
                  // Some scenes call fill(), which would end the orientation material.
                  p.fill = () => {};
                  shape[1](p);
                  delete p.fill;
                }),
              );
              // Built geometry has colours of its own, which backFill leaves on its fronts.
              const right = isBack
                ? red(pixels) > 30 && green(pixels) === 0
                : red(pixels) <= 3 && (how === 'backFill' || green(pixels) > 30);
              if (!right)
                faults.push(`${shape[0]}, ${where}, ${how}: ${green(pixels)} green, ${red(pixels)} red`);
            }
          }
        }
        return faults;
      });
      expect(faults).toEqual([]);
    });

    test('orientationMaterial shows unknown faces blue, has a second palette, and ends as normalMaterial does', async () => {
      const seen = await run(async () => {
        const p = await Kit.sketch();
        const mesh = new Cull.Mesh({
          positions: [-30, -10, 10].flatMap((x) => [x, -20, 0, x + 20, -20, 0, x + 10, 40, 0]),
          indices: [0, 1, 2, 3, 5, 4, 6, 8, 7],
          twoSided: [0, 0, 1],
        });
        const look = async (prepare) => {
          const pixels = await p.frame(() => [prepare(), p.model(mesh)]);
          return [-20, 0, 20]
            .map((x) => Kit.rgbAt(pixels, x))
            .map((rgb) => (Math.max(...rgb) < 50 ? '-' : 'rgb'[rgb.indexOf(Math.max(...rgb))]))
            .join('');
        };
        const result = { plain: await look(() => p.orientationMaterial()) };
        for (const method of ['builtin', 'manual', 'static', 'auto']) {
          result[method] = await look(() => [
            p.orientationMaterial(),
            p.cullFace('back'),
            p.cullMethod(method),
          ]);
        }
        result.ccw = await look(() => [p.orientationMaterial(), p.frontFace('ccw')]);
        result.colorblind = (await look(() => p.orientationMaterial('colorblind'))).slice(0, 2);
        result.afterFill = await look(() => [p.orientationMaterial(), p.fill(255, 0, 0)]);
        result.afterNormal = (await look(() => [p.orientationMaterial(), p.normalMaterial()]))[0];
        return result;
      });
      expect(seen).toEqual({
        plain: 'grb',
        builtin: 'g-b',
        manual: 'g-b',
        static: 'g-b',
        auto: 'g-b',
        ccw: 'rgb',
        colorblind: 'br',
        afterFill: 'rrr',
        afterNormal: 'b',
      });
    });

    test('twoSidedLighting lights a back as p5 lights a front, with textures, highlights and metal', async () => {
      const wrong = await run(async () => {
        const p = await Kit.sketch();
        const image = Kit.picture(p);
        const materials = [
          () => p.fill(255, 200, 90),
          () => p.texture(image),
          () => p.specularMaterial(200),
          () => [p.specularMaterial(200), p.metalness(2)],
        ];
        const counts = [];
        for (const material of materials) {
          for (const fast of [false, true]) {
            const scene = () => [Kit.light(p), material(), p.rotateY(0.4)];
            const front = await p.frame(() => [scene(), p.plane(40)]);
            const back = (on) =>
              p.frame(() => [
                p.fastLighting(fast),
                p.twoSidedLighting(on),
                scene(),
                p.scale(1, 1, -1),
                p.plane(40),
              ]);
            counts.push([
              Kit.differing(front, await back(true)),
              Kit.differing(front, await back(false)) > 500,
            ]);
          }
        }
        return counts;
      });
      expect(wrong).toEqual(Array.from({ length: 8 }, () => [0, true]));
    });

    test("backs are painted and lit under the sketch's own material shader, which keeps its hooks and uniforms", async () => {
      const page = await open();
      const colors = await page.evaluate(async () => {
        const p = await Kit.sketch();
        const own = p.baseMaterialShader().modify({
          declarations: 'uniform float green;',
          'float half_': '(float x) { return x / 2.; }',
          'Inputs getPixelInputs': '(Inputs i) { i.color.rgb = vec3(0, half_(green), 0); return i; }',
        });
        p.push();
        p.shader(own);
        own.setUniform('green', 2);
        p.pop();
        const mesh = Cull.Mesh.from(p.buildGeometry(() => p.plane(40)));
        const look = async (turn, set = () => {}, shape = () => p.plane(40)) =>
          Kit.rgbAt(
            await p.frame(() => [
              p.shader(own),
              p.directionalLight(255, 255, 255, 0, 0, -1),
              set(),
              p.rotateY(turn),
              shape(),
            ]),
          ).join();
        const painted = () => p.backFill(255, 0, 0);
        return [
          await look(p.PI, painted, () => p.model(mesh)),
          await look(p.PI, painted),
          await look(0, painted),
          await look(p.PI, () => p.twoSidedLighting()),
          await look(p.PI),
          await look(0, () => [painted(), own.setUniform('green', 1)]),
        ];
      });
      expect(colors).toEqual(['186,0,0', '186,0,0', '0,186,0', '0,186,0', '0,0,0', '0,93,0']);
    });

    test('backFill is lit like a fill of that colour, leaves fronts textured, and ends with noBackFill', async () => {
      const wrong = await run(async () => {
        const p = await Kit.sketch();
        const image = Kit.picture(p);
        const plane = (z, material) =>
          p.frame(() => [Kit.light(p), material(), p.scale(1, 1, z), p.plane(40)]);
        const textured = () => [p.texture(image), p.backFill('#ff8020')];
        return [
          [await plane(-1, textured), await plane(1, () => p.fill('#ff8020'))],
          [await plane(1, textured), await plane(1, () => p.texture(image))],
          [await plane(-1, () => p.backFill(0, 255, 0, 100)), await plane(1, () => p.fill(0, 255, 0, 100))],
          [await plane(-1, () => [textured(), p.noBackFill()]), await plane(-1, () => p.texture(image))],
        ].map(([a, b]) => Kit.differing(a, b));
      });
      expect(wrong).toEqual([0, 0, 0, 0]);
    });
  },
  { files },
);
