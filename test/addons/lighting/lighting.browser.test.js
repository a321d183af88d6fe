import { expect, test } from 'vitest';
import { onEachLine } from '../../support/each-line.js';

onEachLine(({ run }) => {
  test.each([2, 1])(
    'fastLighting is within 2/255 of p5 under every light and material, in WebGL %i',
    async (version) => {
      const { faults, cases } = await run(async (version) => {
        const p = await Kit.sketch({ version });
        const image = Kit.picture(p, 120);
        const coloured = p.buildGeometry(() => [
          p.fill(255, 60, 0),
          p.box(24),
          p.fill(0, 90, 255, 150),
          p.sphere(17),
        ]);
        const spot = () => p.spotLight(255, 255, 120, 10, -20, 90, -0.1, 0.2, -1, 0.2, 30);
        const lights = {
          none: () => {},
          ambient: () => [p.ambientLight(40, 80, 20), p.ambientLight(60)],
          directional: () => p.directionalLight(255, 200, 150, 1, 2, -2),
          'lights()': () => p.lights(),
          point: () => [p.lightFalloff(0.5, 0.004, 0.00002), p.pointLight(200, 255, 255, 40, -50, 80)],
          spot,
          coloured: () => [p.specularColor(255, 40, 200), Kit.light(p), spot()],
          'more than five': () =>
            [1, 2, 3, 4, 5, 6, 7].map((i) => [
              i < 6 && p.ambientLight(9),
              p.pointLight(40, 9 * i, 20, 30 * i - 99, 0, 70),
            ]),
        };
        const materials = {
          fill: () => p.fill(200, 160, 255),
          translucent: () => [p.fill(200, 160, 255, 130), p.specularMaterial(255), p.shininess(8)],
          ambient: () => p.ambientMaterial(255, 0, 90),
          specular: () => [p.specularMaterial(250, 200, 90), p.shininess(40)],
          emissive: () => p.emissiveMaterial(10, 60, 90),
          texture: () => p.texture(image),
          tinted: () => [
            p.specularMaterial(90),
            p.ambientMaterial(90, 200, 0),
            p.texture(image),
            p.tint(255, 128, 60, 200),
          ],
        };
        const shapes = {
          torus: () => [p.scale(1, -1.3, 0.8), p.torus(16, 7)],
          'vertex colours': () => p.model(coloured),
          Mesh: () => p.model(Cull.Mesh.from(coloured)),
          immediate() {
            p.beginShape(p.TRIANGLES);
            p.normal(0.3, 0, 1);
            for (const [x, y] of [
              [-25, -25],
              [25, -25],
              [0, 25],
            ])
              p.vertex(x, y, 0, x / 25 + 1, y / 25 + 1);
            p.endShape();
          },
        };
        const faults = [];
        let cases = 0;
        for (const [a, light] of Object.entries(lights)) {
          for (const [b, material] of Object.entries(materials)) {
            for (const [c, shape] of Object.entries(shapes)) {
              const shaders = [];
              const render = (fast) =>
                p.frame(() => {
                  p.fastLighting(fast);
                  p.camera(30, -20, 110);
                  p.perspective(0.6, 1, 10, 500);
                  light();
                  material();
                  p.rotateY(0.4);
                  shape();
                  shaders.push(p._renderer._curShader);
                });
              const wrong = Kit.differing(await render(false), await render(true));
              if (wrong > 0) faults.push(`${a}, ${b}, ${c}: ${wrong} pixels`);
              if (a !== 'none' && shaders[0] === shaders[1])
                faults.push(`${a}, ${b}, ${c}: p5's shader was used`);
              cases++;
            }
          }
        }
        return { faults, cases };
      }, version);
      expect(faults).toEqual([]);
      expect(cases).toBe(224);
    },
  );

  test("fastLighting leaves to p5 what it cannot do, and a sketch's own shader alone", async () => {
    const wrong = await run(async () => {
      const p = await Kit.sketch();

      const image = Kit.picture(p);
      const own = p
        .baseMaterialShader()
        .modify({ 'Inputs getPixelInputs': '(Inputs i) { i.color.g = 0.; return i; }' });
      const cases = [
        [p, () => [p.specularMaterial(255), p.metalness(50)]],
        [p, () => p.imageLight(image)],
        [p, () => p.shader(own)],
        [p, () => [1, 2, 3, 4, 5, 6].map(() => p.ambientLight(20))],
        [p, () => p.normalMaterial()],
      ];
      const counts = [];
      for (const [target, material] of cases) {
        const render = (fast) =>
          target.frame(() => [target.fastLighting(fast), Kit.light(target), material(), target.sphere(25)]);
        const fast = await render(true);
        counts.push(Kit.covered(fast) > 1000 ? Kit.differing(fast, await render(false), 0) : 'blank');
      }
      return counts;
    });
    expect(wrong).toEqual([0, 0, 0, 0, 0]);
  });
});
