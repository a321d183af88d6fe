import { expect, test } from 'vitest';
import { onEachLine } from '../../support/each-line.js';

onEachLine(({ run }) => {
  test("GL's verdict on random triangles is that of visible() and frontFaces()", async () => {
    const { faults, fronts, backs } = await run(async () => {
      const p = await Kit.sketch();
      const result = { faults: [], fronts: 0, backs: 0 };
      p.randomSeed(3);
      for (let round = 0; round < 160; round++) {
        const numbers = Array.from({ length: 15 }, () => p.random(-1, 1));
        const mesh = new Cull.Mesh({ positions: numbers.slice(0, 9).map((n) => n * 25), indices: [0, 1, 2] });
        let eye;
        const render = (face) =>
          p.frame(() => {
            p.camera(numbers[9] * 70, numbers[10] * 70, 60);
            if (round % 2) p.ortho(-32, 32, -32, 32, 0, 500);
            else p.perspective(1.2, 1, 1, 500);
            p.rotateY(numbers[11] * 3);
            p.shearX(numbers[12] / 2);
            p.scale(Math.sign(numbers[13]), 1 + numbers[14] / 2, 1);
            eye = p.eyePosition();
            p.cullMethod('builtin');
            p.cullFace(face);
            p.model(mesh);
          });
        if (Kit.covered(await render('none')) === 0) continue;
        const drawn = Kit.covered(await render('back')) > 0;
        result[drawn ? 'fronts' : 'backs']++;
        if (Cull.visible(eye, mesh.face(0)) !== drawn || Cull.frontFaces(mesh, eye).length !== +drawn)
          result.faults.push(round);
      }
      return result;
    });
    expect(faults).toEqual([]);
    expect(Math.min(fronts, backs)).toBeGreaterThan(50);
  });

  test('eyePosition() is the camera in model coordinates', async () => {
    const eye = await run(async () => {
      const p = await Kit.sketch();
      let eye;
      await p.frame(() => [
        p.camera(10, 20, 300),
        p.translate(10, 0, 100),
        p.scale(2, -2, 2),
        (eye = p.eyePosition()),
      ]);
      return [eye.x, eye.y, eye.z];
    });
    [0, -10, 100].forEach((expected, i) => expect(eye[i]).toBeCloseTo(expected, 2));
  });

  test('each method reports who culled', async () => {
    const stats = await run(async () => {
      const p = await Kit.sketch();
      const stats = {};
      for (const method of ['builtin', 'manual', 'static']) {
        const draw = () => [p.cullFace('back'), p.cullMethod(method), p.box(20)];
        await p.frame(draw);
        const { faces, submitted, leftToGL, tests } = (await p.frame(draw)).stats;
        stats[method] = [faces, submitted, leftToGL, tests];
      }
      return stats;
    });
    expect(stats).toEqual({ builtin: [12, 12, 12, 0], manual: [12, 2, 0, 1], static: [12, 2, 0, 0] });
  });

  test("'static' tests again just what has changed, also with one geometry drawn many times", async () => {
    const steps = await run(async () => {
      const [p, reference] = await Promise.all([Kit.sketch(), Kit.sketch()]);
      const scene = { eye: 0, turn: 0, face: 'back', order: [0, 1, 2, 3, 4] };
      const render = (p, method) =>
        p.frame(() => {
          p.camera(scene.eye, 0, 800);
          p.cullFace(scene.face);
          p.cullMethod(method);
          p.normalMaterial();
          for (const i of scene.order) {
            p.push();
            p.translate(i * 12 - 24, 0);
            p.rotateY(i === 2 ? scene.turn : i);
            p.box(8);
            p.pop();
          }
        });
      const steps = {};
      for (const [name, change] of Object.entries({
        first: () => {},
        again: () => {},
        reordered: () => scene.order.reverse(),
        'one turned': () => (scene.turn = 2),
        camera: () => (scene.eye = 500),
        side: () => (scene.face = 'front'),
        resized: () => [p, reference].forEach((each) => each.resizeCanvas(80, 64, true)),
        rest: () => {},
      })) {
        change();
        const picture = await render(p, 'static');
        steps[name] = Kit.differing(picture, await render(reference, 'builtin'))
          ? 'wrong'
          : picture.stats.tests;
      }
      return steps;
    });
    expect(steps).toEqual({
      first: 5,
      again: 0,
      reordered: 0,
      'one turned': 1,
      camera: 5,
      side: 5,
      resized: 5,
      rest: 0,
    });
  });

  test('with antialiasing, the methods differ from GL in under 0.2% of covered pixels', async () => {
    const shares = await run(async () => {
      const p = await Kit.sketch({ width: 200, antialias: true });
      const render = (method) =>
        p.frame(() => [
          p.cullFace('back'),
          p.cullMethod(method),
          Kit.light(p),
          p.rotateX(1),
          p.torus(60, 25, 120, 60),
        ]);
      const builtin = await render('builtin');
      const shares = [];
      for (const method of ['manual', 'static', 'auto', 'auto', 'auto'])
        shares.push(Kit.differing(await render(method), builtin) / Kit.covered(builtin));
      return shares;
    });
    expect(Math.max(...shares)).toBeLessThan(0.002);
  });

  test('a shader that moves vertices, and instancing, are left to GL', async () => {
    const results = await run(async () => {
      const p = await Kit.sketch();
      const shader = p.createShader(
        `#version 300 es
        in vec3 aPosition; uniform mat4 uModelViewMatrix, uProjectionMatrix; out vec3 color;
        void main() {
          color = aPosition + .5;
          gl_Position = uProjectionMatrix * (uModelViewMatrix * vec4(aPosition.zxy, 1) + vec4(gl_InstanceID * 12, 0, 0, 0));
        }`,
        '#version 300 es\nprecision highp float; in vec3 color; out vec4 result; void main() { result = vec4(color, 1); }',
      );
      const box = p.buildGeometry(() => p.box(1));
      const results = [];
      for (const copies of p5.VERSION.startsWith('1') ? [1] : [1, 2]) {
        const draw = () => [
          p.shader(shader),
          p.rotateX(0.5),
          p.rotateY(0.5),
          p.scale(20),
          p.model(box, copies),
        ];
        const plain = await p.frame(draw);
        for (const method of ['manual', 'static', 'auto']) {
          const picture = await p.frame(() => [p.cullFace('back'), p.cullMethod(method), draw()]);
          results.push([
            Kit.covered(plain) > 400,
            Kit.differing(picture, plain) <= 3,
            picture.stats.leftToGL / copies,
          ]);
        }
      }
      return results;
    });
    expect(results).toEqual(results.map(() => [true, true, 12]));
  });

  test("a Mesh's edge lines are drawn with the stroke, behind faces too only where p5's would be", async () => {
    const { ours, stray, none, thick } = await run(async () => {
      const p = await Kit.sketch({ width: 96 });
      const geometry = p.buildGeometry(() => [p.stroke(0), p.box(50)]);
      const mesh = Cull.Mesh.from(geometry).with({ colors: undefined });
      const render = (model, weight) =>
        p.frame(() => {
          p.cullFace('back');
          p.fill(20, 20, 40);
          if (weight) p.stroke(255);
          p.strokeWeight(weight);
          p.rotateX(0.5);
          p.rotateY(0.6);
          p.model(model);
        });
      const ours = await render(mesh, 1);
      const wide = await p.frame(() => [
        p.fill(20, 20, 40),
        p.stroke(255),
        p.strokeWeight(4),
        p.rotateX(0.5),
        p.rotateY(0.6),
        p.box(50),
      ]);
      return {
        ours: Kit.covered(ours),
        stray: ours.filter((value, i) => i % 4 === 0 && value > 100 && wide[i] < 100).length,
        none: Kit.covered(await render(mesh, 0)),
        thick: Kit.covered(await render(mesh, 4)) / Kit.covered(wide),
      };
    });
    expect(ours).toBeGreaterThan(280);
    expect(stray).toBeLessThan(8);
    expect(none).toBe(0);
    expect(thick).toBeCloseTo(1, 0);
  });
});
