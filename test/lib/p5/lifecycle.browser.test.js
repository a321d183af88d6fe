import { expect, test } from 'vitest';
import { onEachLine } from '../../support/each-line.js';

const METHODS = ['builtin', 'manual', 'static', 'auto'];

/** Runs in the page. `check` names the methods under which a drawing is not what p5 alone draws. */
function prepare(methods) {
  window.check = async (p, draw) => {
    const render = (...settings) =>
      p.frame(() => [settings.forEach((set) => set()), Kit.light(p), p.rotateX(0.4), draw(p)]);
    const plain = await render();
    const faults = Kit.covered(plain) > 100 ? [] : ['nothing drawn'];
    for (const method of methods) {
      for (let frame = 0; frame < 3; frame++) {
        const culled = await render(
          () => p.cullFace('back'),
          () => p.cullMethod(method),
        );
        if (Kit.differing(culled, plain) > 3) faults.push(method);
      }
    }
    if (Kit.covered(await render(() => p.cullFace('both'))) > 0) faults.push('both');
    return faults;
  };
  window.ball = (p) => p.sphere(22, 60, 40);
}

onEachLine(({ open }) => {
  const run = async (fn, argument, options) => {
    const page = await open(options);
    await page.evaluate(prepare, METHODS);
    return page.evaluate(fn, argument);
  };

  test.each([
    ['nothing', ''],
    ['a var', 'var frontFace = 5;'],
    ['a let', 'let frontFace = 5;'],
    ['a function', 'function frontFace() { return 5; }'],
  ])('global mode works when the sketch has %s named frontFace', async (_, declaration) => {
    const page = await open({ friendly: true });
    await page.addScriptTag({
      content: `${declaration}
        function setup() { createCanvas(64, 64, WEBGL); cullFace('back'); cullMethod('manual'); noLoop(); }
        function draw() {
          background(20, 20, 40); noStroke();
          model(Cull.Mesh.from(buildGeometry(() => box(20))));
          window.result = [cullStats().submitted, Kit.covered(Kit.pixelsOf(window)), ${declaration ? "typeof frontFace === 'function' ? frontFace() : frontFace" : "(frontFace('cw'), 5)"}];
        }
        if (!p5.instance) new p5();`,
    });
    const [submitted, covered, own] = await (await page.waitForFunction(() => window.result)).jsonValue();
    expect([submitted, own]).toEqual([2, 5]);
    expect(covered).toBeGreaterThanOrEqual(400);
  });

  test("p5's friendly errors have nothing to say about us, and still speak for what we patch", async () => {
    const page = await open({ friendly: true });
    const messages = [];
    page.on('console', (message) => messages.push(message.text()));
    // p5 2 reads the page's last script as the sketch.
    await page.addScriptTag({ content: '// The sketch.' });
    await page.evaluate(async () => {
      const p = await Kit.sketch();
      const mesh = Cull.Mesh.from(p.buildGeometry(() => p.box(20)));
      await p.frame(() => [
        p.cullFace('back'),
        p.fastLighting(),
        p.backFill('red'),
        p.lights(),
        p.model(mesh),
        p.freeGeometry(mesh),
      ]);
      await new Promise((resolve) => setTimeout(resolve, 200));
      window.p = p;
    });
    const said = () => messages.filter((text) => /p5\.js says|🌸/.test(text));
    expect(said()).toEqual([]);
    await page.evaluate(() => void p.get('left', 'top'));
    await expect.poll(() => said().join()).toContain('get()');
  });

  test('settings last across frames and follow push and pop', async () => {
    const counts = await run(async () => {
      const p = await Kit.sketch();
      const counts = [];
      p.cullMethod('manual');
      p.cullFace('back');
      for (const draw of [
        () => p.box(20),
        () => [p.push(), p.cullFace('none'), p.box(20), p.pop(), p.box(20)],
        () => [p.frontFace('ccw'), p.box(20)],
        () => p.box(20),
      ])
        counts.push((await p.frame(draw)).stats.submitted);
      return counts;
    });
    expect(counts).toEqual([2, 14, 10, 2]);
  });

  test('a p5.Graphics has settings and counts of its own', async () => {
    const result = await run(async () => {
      const p = await Kit.sketch();
      const layer = p.createGraphics(64, 64, p.WEBGL);
      const mesh = Cull.Mesh.from(p.buildGeometry(() => p.box(20)));
      layer.noStroke();
      layer.cullMethod('manual');
      const result = [];
      for (const face of ['back', 'both']) {
        layer.cullFace(face);
        const picture = await p.frame(() => [
          layer.clear(),
          layer.model(mesh),
          layer.box(10),
          p.image(layer, -32, -32),
        ]);
        result.push([layer.cullStats().submitted, picture.stats.faces, Kit.covered(picture) > 300]);
      }
      return result;
    });
    expect(result).toEqual([
      [4, 0, true],
      [0, 0, false],
    ]);
  });

  test('it survives setAttributes, resizing, freeGeometry and the eviction of a geometry in use', async () => {
    const faults = await run(async () => {
      const p = await Kit.sketch();
      const geometry = p.buildGeometry(() => ball(p));
      const mesh = Cull.Mesh.from(geometry);
      const draw = () => [p.model(geometry), p.translate(12, 0, 12), p.model(mesh)];
      const faults = {};
      for (const [name, change] of Object.entries({
        start: () => {},
        resize: () => p.resizeCanvas(90, 70, true),
        density: () => p.pixelDensity(2),
        free: () => [p.freeGeometry(geometry), p.freeGeometry(mesh)],
        evict: () =>
          p.frame(() =>
            Array.from({ length: 1100 }, (_, i) => p.sphere(1, 3 + (i % 34), 3 + Math.floor(i / 34))),
          ),
        attributes: () => p.setAttributes({ antialias: false, alpha: false }),
        webgl1: () => p.setAttributes({ antialias: false, version: 1 }),
      })) {
        await change();
        const wrong = await check(p, draw);
        if (wrong.length > 0) faults[name] = wrong;
      }
      return faults;
    });
    expect(faults).toEqual({});
  });

  test('settings outlast setAttributes', async () => {
    const covered = await run(async () => {
      const p = await Kit.sketch();
      p.cullFace('both');
      p.setAttributes({ alpha: false });
      return Kit.covered(await p.frame(ball));
    });
    expect(covered).toBe(0);
  });

  test('the CPU test follows what p5 has uploaded, not what the sketch has edited since', async () => {
    const faults = await run(async () => {
      const p = await Kit.sketch();
      const geometry = p.buildGeometry(() => p.ellipsoid(26, 10, 16, 60, 40));
      const draw = () => p.model(geometry);
      const turn = () => geometry.vertices.forEach((v) => v.set(v.z, v.x, v.y));
      const faults = await check(p, draw);
      turn();
      faults.push(...(await check(p, draw)));
      geometry.dirtyFlags.vertices = true;
      faults.push(...(await check(p, draw)));
      turn();
      p.freeGeometry(geometry);
      return [...faults, ...(await check(p, draw))];
    });
    expect(faults).toEqual([]);
  });

  test('two sketches share a Mesh, and remove() frees what one of them held', async () => {
    const { faults, held, left } = await run(async () => {
      const [one, two] = await Promise.all([Kit.sketch(), Kit.sketch({ width: 80 })]);
      const mesh = Cull.Mesh.from(one.buildGeometry(() => ball(one)));
      const draw = (p) => p.model(mesh);
      const faults = await check(one, draw);
      const before = new Set(Kit.alive.Buffer);
      const added = () => [...Kit.alive.Buffer].filter((buffer) => !before.has(buffer)).length;
      faults.push(...(await check(two, draw)));
      const held = added();
      await two.remove();
      const left = added();
      return { faults: [...faults, ...(await check(one, draw))], held, left };
    });
    expect(faults).toEqual([]);
    expect(held).toBeGreaterThan(1);
    expect(left).toBe(0);
  });

  test('changing geometry leaves no GL objects behind', async () => {
    const counts = await run(
      async (frames) => {
        const p = await Kit.sketch({ width: 16 });
        const whole = Cull.Mesh.from(p.buildGeometry(() => [p.stroke(0), p.sphere(6, 8, 6)]));
        const counts = [];
        for (let frame = 1; frame <= frames; frame++) {
          await p.frame(() => {
            p.cullFace('back');
            p.cullMethod(['builtin', 'manual', 'static', 'auto'][frame % 4]);
            p.rotateY(frame);
            const geometry = p.buildGeometry(() => p.sphere(5, 8, 6));
            p.model(geometry);
            p.freeGeometry(geometry);
            p.stroke(255);
            p.model(whole.with({ positions: whole.positions.slice(), lines: { ...whole.lines } }));
            p.depthSort();
            p.model(whole.paint(() => [frame % 255, 0, 0, 99]));
          });
          if (frame % (frames / 5) === 0)
            counts.push(
              Object.values(Kit.alive)
                .map(({ size }) => size)
                .join(),
            );
        }
        return counts;
      },
      Number(process.env.STRESS_FRAMES ?? 500),
    );
    expect(counts).toEqual(counts.map(() => counts[0]));
  });

  test('a lost context is reported once, and a new one draws again', async () => {
    const page = await open({ fresh: true });
    const messages = [];
    page.on('console', (message) => message.text().startsWith('p5.cull') && messages.push(message.text()));
    await page.evaluate(prepare, METHODS);
    const faults = await page.evaluate(async () => {
      const p = await Kit.sketch();
      const mesh = Cull.Mesh.from(p.buildGeometry(() => ball(p)));
      const draw = () => p.model(mesh);
      await check(p, draw);
      const lost = new Promise((resolve) => p.canvas.addEventListener('webglcontextlost', resolve));
      p.drawingContext.getExtension('WEBGL_lose_context').loseContext();
      await lost;
      for (const method of ['builtin', 'manual', 'static', 'auto', 'auto', 'auto']) {
        await p
          .frame(() => [p.cullFace('back'), p.cullMethod(method), Kit.light(p), draw()])
          .catch((error) => {
            if (error.message !== `GL error ${p.drawingContext.CONTEXT_LOST_WEBGL}`) throw error;
          });
      }
      p.setAttributes({ antialias: true });
      if (p.drawingContext.isContextLost()) return ['still lost'];
      p.setAttributes({ antialias: false });
      return check(p, draw);
    });
    expect(faults).toEqual([]);
    expect(messages).toEqual([
      expect.stringMatching(/took the WebGL context away.* setAttributes\(\{ antialias: true \}\)/),
    ]);
  });

  test('a mistake gets a message that says what to do', async () => {
    const messages = await run(async () => {
      const p = await Kit.sketch();
      const flat = p.createGraphics(8, 8);
      return [
        () => p.cullFace('BACK'),
        () => p.cullFace(),
        () => p.frontFace('left'),
        () => p.cullMethod(3),
        () => p.fastLighting('yes'),
        () => p.backFill(),
        () => flat.cullFace('back'),
        () => p.cullFace.call({ _renderer: { isP3D: true } }, 'back'),
        () => Cull.install(p),
        () => Cull.install(p5),
      ].map((mistake) => {
        try {
          mistake();
          return 'fine';
        } catch (error) {
          return error.message.replace('p5.cull: ', '');
        }
      });
    });
    expect(messages).toEqual([
      "cullFace() takes one of 'none', 'back', 'front', 'both', but got 'BACK'.",
      "cullFace() takes one of 'none', 'back', 'front', 'both', but got undefined.",
      "frontFace() takes one of 'cw', 'ccw', but got 'left'.",
      "cullMethod() takes one of 'auto', 'builtin', 'manual', 'static', but got 3.",
      "fastLighting() takes one of true, false, but got 'yes'.",
      'backFill() takes a colour, as fill() does.',
      'cullFace() needs a WEBGL canvas. Call createCanvas(width, height, WEBGL) first.',
      'cullFace() cannot drive this renderer. Use WEBGL: createCanvas(width, height, WEBGL).',
      "install() takes p5 itself: import p5 from 'p5'; install(p5).",
      'fine',
    ]);
  });
});
