// What we return goes into p5's own functions, and what they take, ours do.
import { expect, test } from 'vitest';
import { onEachLine } from '../../support/each-line.js';

onEachLine(({ run, line }) => {
  test("eyePosition() works in p5.Vector's methods, and no method changes it", async () => {
    const results = await run(async () => {
      const p = await Kit.sketch();
      p.camera(0, 30, 40, 0, 0, 0, 0, 1, 0);
      const eye = p.eyePosition();
      const v = () => p.createVector(1, 2, 3);
      const results = {
        sub: v().sub(eye),
        add: v().add(eye),
        dot: v().dot(eye),
        cross: v().cross(eye),
        dist: p.createVector(0, 0, 0).dist(eye),
        lerp: v().lerp(eye, 1),
        set: v().set(eye),
        static: p5.Vector.sub(eye, v()),
        chained: v().add(eye.sub({ x: 0, y: 0, z: 40 }).normalize().mult(2)),
        own: [eye.add(v()), eye.mult(2), eye.mag()],
        theirs: [eye.setMag(5), eye.div(10), eye.copy().limit(5)],
        after: { ...eye },
      };
      const round = (value) =>
        typeof value === 'number'
          ? Math.round(value * 100) / 100 + 0
          : (value.map ? value : [value.x, value.y, value.z]).map(round);
      return Object.fromEntries(Object.entries(results).map(([name, value]) => [name, round(value)]));
    });
    expect(results).toEqual({
      sub: [1, -28, -37],
      add: [1, 32, 43],
      dot: 180,
      cross: [-10, -40, 30],
      dist: 50,
      lerp: [0, 30, 40],
      set: [0, 30, 40],
      static: [-1, 28, 37],
      chained: [1, 4, 3],
      own: [[1, 32, 43], [0, 60, 80], 50],
      theirs: [
        [0, 3, 4],
        [0, 3, 4],
        [0, 3, 4],
      ],
      after: [0, 30, 40],
    });
  });

  test('paint() takes what fill() takes', async () => {
    const { wrong, errors } = await run(async () => {
      const p = await Kit.sketch();
      const mesh = Cull.Mesh.from(p.buildGeometry(() => p.plane(40)));
      const colors = [90, [90], [90, 128], [9, 99, 199], [9, 99, 199, 60], 'teal', '#f80', '#ff880080'];
      colors.push('rgba(0, 200, 50, 0.25)', 'hsl(160, 100%, 40%)', p.color(9, 99, 199, 150));
      p.push();
      p.colorMode(p.HSB);
      colors.push(p.color(300, 80, 90));
      p.pop();
      const wrong = [];
      for (const color of colors) {
        const filled = await p.frame(() => [p.fill(color), p.plane(40)]);
        if (Kit.differing(filled, await p.frame(() => p.model(mesh.paint(() => color)))))
          wrong.push(String(color));
      }
      const errors = ['no colour', undefined, {}].map((color) => {
        try {
          return mesh.paint(() => color) && 'fine';
        } catch (error) {
          return error.message.split(', not ')[1];
        }
      });
      return { wrong, errors };
    });
    expect(wrong).toEqual([]);
    expect(errors).toEqual(['"no colour".', 'undefined.', '{}.']);
  });

  test.runIf(line === '2.x')('instances(n).model() takes a Mesh', async () => {
    const { faces, wrong } = await run(async () => {
      const p = await Kit.sketch();
      const geometry = p.buildGeometry(() => p.box(30));
      geometry.clearColors();
      const draw = (model) => p.frame(() => [p.fill(255, 40), p.instances(5).model(model)]);
      const ours = await draw(Cull.Mesh.from(geometry));
      return { faces: ours.stats.faces, wrong: Kit.differing(ours, await draw(geometry)) };
    });
    expect([faces, wrong]).toEqual([60, 0]);
  });
});
