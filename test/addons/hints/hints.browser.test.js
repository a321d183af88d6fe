import { expect, test } from 'vitest';
import { onEachLine } from '../../support/each-line.js';

onEachLine(({ open }) => {
  test('a terrain that is culled whole is explained once, and nothing else is', async () => {
    const page = await open({ fresh: true });
    const said = await page.evaluate(async () => {
      const said = [];
      const terrain = (p, [first, second]) => {
        for (let y = -30; y < 30; y += 10) {
          p.beginShape(p.TRIANGLE_STRIP);
          for (let x = -30; x <= 30; x += 3)
            for (const row of [first, second]) p.vertex(x, y + row, p.noise(x, y + row));
          p.endShape();
        }
      };
      const scenes = {
        'usual order': (p) => terrain(p, [0, 10]),
        gathered: (p) => [p.fastDrawing(), terrain(p, [0, 10])],
        swapped: (p) => terrain(p, [10, 0]),
        ccw: (p) => [p.frontFace('ccw'), terrain(p, [0, 10])],
        'inside a sphere': (p) => p.sphere(2000),
        'the back of a circle': (p) => [p.rotateY(3), p.circle(0, 0, 40)],
      };
      for (const [name, scene] of Object.entries(scenes)) {
        console.log = (text) => said.push([name, text]);
        const p = await Kit.sketch();
        for (let frame = 0; frame < 2; frame++) await p.frame(() => [p.cullFace('back'), scene(p)]);
      }
      return said;
    });
    const advice = expect.stringMatching(/^🌸 p5.cull says: .*frontFace\('ccw'\)/);
    expect(said).toEqual([
      ['usual order', advice],
      ['gathered', advice],
    ]);
  });
});
