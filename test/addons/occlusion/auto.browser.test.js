import { expect, test } from 'vitest';
import { onEachLine } from '../../support/each-line.js';

/** Runs in the page. Balls inside and behind one another, behind a fence whose gaps are under a pixel wide. */
function prepare() {
  window.heap = (p, alpha = 255) =>
    p.buildGeometry(() => {
      p.noStroke();
      p.randomSeed(5);
      for (let i = 0; i < 40; i++) {
        p.push();
        p.fill(p.random(255), p.random(255), p.random(255), i % 5 === 2 ? alpha : 255);
        p.translate(p.random(-60, 60), p.random(-40, 40), p.random(-40, 20));
        p.sphere(p.random(6, 26), 16, 10);
        p.pop();
      }
      for (let x = -45; x < 0; x += 5) {
        p.push();
        p.fill(240);
        p.translate(x + 0.23, 0, 60);
        p.box(4.7, 70, 2);
        // The same again: of coplanar faces, the later one shows.
        p.fill(200, 0, 0);
        if (x % 2) p.box(4.7, 70, 2);
        p.pop();
      }
    });
  /** p5's own light shader would take a software renderer most of the time. */
  window.leanSketch = async (options) => {
    const p = await Kit.sketch(options);
    p.fastLighting();
    return p;
  };
  const render = (p, method, draw) => p.frame(() => [p.cullFace('back'), p.cullMethod(method), draw(p)]);
  /** Draws under 'auto' until it has nothing more to work out, and returns the frames. */
  window.learn = async (p, draw) => {
    const frames = [];
    while (frames.length < 3 || frames.at(-1).stats.cullMs > 0 || frames.at(-1).stats.tests > 0)
      frames.push(await render(p, 'auto', draw));
    return frames;
  };
  /** The same, compared with 'builtin'. */
  window.settle = async (p, draw) => {
    const builtin = await render(p, 'builtin', draw);
    const facing = (await render(p, 'manual', draw)).stats.submitted;
    const frames = await learn(p, draw);
    const auto = frames.at(-1);
    const worst = Math.max(...frames.map((frame) => Kit.differing(frame, builtin)));
    return {
      wrong: Kit.differing(auto, builtin),
      worst,
      share: auto.stats.submitted / facing,
      covered: Kit.covered(builtin),
    };
  };
}

onEachLine(({ open }) => {
  const run = async (fn, argument) => {
    const page = await open();
    await page.evaluate(prepare);
    return page.evaluate(fn, argument);
  };

  test.each([
    { antialias: false, density: 1 },
    { antialias: true, density: 1 },
    { antialias: true, density: 2 },
    { antialias: false, density: 1.5 },
  ])('a still view drops hidden faces and keeps the picture, with %j', async (options) => {
    const results = await run(async (options) => {
      const p = await leanSketch({ width: 96, ...options });
      // The plainest case keeps p5's shader.
      p.fastLighting(options.antialias || options.density !== 1);
      const geometry = heap(p);
      const framebuffer = p.createFramebuffer({ antialias: options.antialias });
      const image = Kit.picture(p);
      const views = {
        ortho: () => p.ortho(),
        perspective: () => [p.camera(60, -40, 150), p.perspective(0.7, 1, 5, 500)],
        inside: () => [p.camera(-20, 5, 52, 10, 0, 0), p.perspective(1.5, 1, 1, 500)],
        mirrored: () => [p.scale(-1, 1, 1), p.shearX(0.3)],
        fronts: () => p.cullFace('front'),
        clipped: () => p.clip(() => p.circle(0, 0, 70)),
        textured: () => p.texture(image),
      };
      const results = {};
      for (const [name, view] of Object.entries(views)) {
        results[name] = await settle(p, () => [view(), Kit.light(p), p.model(geometry)]);
      }
      results.framebuffer = await settle(p, () => {
        framebuffer.draw(() => [p.clear(), Kit.light(p), p.model(geometry)]);
        p.image(framebuffer, -48, -48);
      });
      results.twice = await settle(p, () => [
        Kit.light(p),
        p.model(geometry),
        p.rotateY(2),
        p.model(geometry),
      ]);
      return results;
    }, options);
    for (const [name, { wrong, worst, share, covered }] of Object.entries(results)) {
      expect(covered, name).toBeGreaterThan(3000);
      expect(wrong, name).toBeLessThanOrEqual(2);
      expect(worst, name).toBeLessThanOrEqual(options.antialias ? covered * 0.002 : 3);
      expect(share, name).toBeLessThan(0.6);
    }
  });

  test('where hiding is not safe, only backs are dropped', async () => {
    const results = await run(async () => {
      const p = await leanSketch({ width: 96 });
      const gl = p.drawingContext;
      const opaque = heap(p);
      const glassy = heap(p, 120);
      const mesh = Cull.Mesh.from(opaque).with({ colors: undefined });
      const image = Kit.picture(p, 0);
      const holes = p.baseMaterialShader().modify({
        'Inputs getPixelInputs':
          '(Inputs i) { if (mod(gl_FragCoord.x + i.normal.y * 9., 4.) < 2.) discard; return i; }',
      });
      const raw = (change, undo) => () => [change(), p.model(opaque), undo()];
      const cases = {
        fill: () => [p.fill(255, 90), p.model(mesh)],
        texture: () => [p.texture(image), p.model(opaque)],
        tint: () => [p.texture(Kit.picture(p)), p.tint(255, 99), p.model(opaque)],
        add: () => [p.blendMode(p.ADD), p.model(opaque)],
        discard: () => [p.shader(holes), p.model(opaque)],
        'no depth test': raw(
          () => gl.disable(gl.DEPTH_TEST),
          () => gl.enable(gl.DEPTH_TEST),
        ),
        'another depth function': raw(
          () => gl.depthFunc(gl.ALWAYS),
          () => gl.depthFunc(gl.LEQUAL),
        ),
        'some translucent vertices': () => p.model(glassy),
      };
      const results = {};
      for (const [name, draw] of Object.entries(cases)) {
        // First let it learn the opaque view, which it must then not reuse.
        await learn(p, () => [p.model(opaque), p.model(mesh)]);
        results[name] = await settle(p, () => [Kit.light(p), draw()]);
      }
      return results;
    });
    for (const [name, { worst, share }] of Object.entries(results)) {
      expect(worst, name).toBeLessThanOrEqual(3);
      if (name !== 'some translucent vertices') expect(share, name).toBe(1);
    }
  });

  test('an opaque texture that turns clear stops hiding at once, and lights stay live', async () => {
    const wrong = await run(async () => {
      const p = await leanSketch({ width: 96 });
      const geometry = heap(p);
      const image = Kit.picture(p);
      let turn = 0;
      const draw = () => [
        p.directionalLight(255, 255, 255, turn, 0, -1),
        p.texture(image),
        p.model(geometry),
      ];
      await learn(p, draw);
      turn = 2;
      const relit = await settle(p, draw);
      image.pixels.fill(100);
      image.updatePixels();
      const first = await p.frame(() => [p.cullFace('back'), draw()]);
      return [
        relit.worst,
        Kit.differing(first, await p.frame(() => [p.cullFace('back'), p.cullMethod('builtin'), draw()])),
      ];
    });
    expect(Math.max(...wrong)).toBeLessThanOrEqual(3);
  });

  test.each([false, true])(
    'a moving camera tries each strategy, and every frame is right (antialias %s)',
    async (antialias) => {
      const { worst, covered, seen } = await run(async (antialias) => {
        const [p, reference] = await Promise.all([1, 2].map(() => leanSketch({ width: 96, antialias })));
        const mesh = Cull.Mesh.from(heap(p));
        const shuffled = mesh.with({ twoSided: mesh.twoSided.map((_, face) => face % 7 === 0) });
        const result = { worst: 0, covered: Infinity, seen: {} };
        for (let frame = 0; frame < 24; frame++) {
          const render = (target, method) =>
            target.frame(() => [
              target.cullFace('back'),
              target.cullMethod(method),
              Kit.light(target),
              target.rotateY(frame / 4),
              target.model(shuffled),
            ]);
          const [auto, builtin] = [await render(p, 'auto'), await render(reference, 'builtin')];
          result.worst = Math.max(result.worst, Kit.differing(auto, builtin));
          result.covered = Math.min(result.covered, Kit.covered(builtin));
          result.seen[auto.stats.leftToGL ? 'GL' : 'CPU'] = true;
        }
        return result;
      }, antialias);
      expect(seen).toEqual({ GL: true, CPU: true });
      expect(worst).toBeLessThanOrEqual(antialias ? covered * 0.002 : 3);
    },
  );

  test.each(['canvas', 'framebuffer', 'scissor'])(
    'bands leave no seam and no scissor behind: %s',
    async (where) => {
      const { worst, banded, scissor } = await run(async (where) => {
        const [p, reference] = await Promise.all([1, 2].map(() => leanSketch({ width: 96, height: 75 })));
        // Its translucent faces would show a row that was drawn twice.
        const solid = Cull.Mesh.from(heap(p, 120));
        const mesh = solid.select(Array.from({ length: solid.faceCount * 3 }, (_, i) => i % solid.faceCount));
        const [render, renderReference] = [p, reference].map((target) => {
          const gl = target.drawingContext;
          const framebuffer = target.createFramebuffer({ antialias: false });
          gl.scissor(9, 8, 60, 50);
          const draw = (method, turn) => {
            target.cullFace('back');
            target.cullMethod(method);
            Kit.light(target);
            target.rotateY(turn);
            if (where === 'scissor') gl.enable(gl.SCISSOR_TEST);
            target.model(mesh);
            gl.disable(gl.SCISSOR_TEST);
          };
          return (...how) =>
            target.frame(() => {
              if (where !== 'framebuffer') return draw(...how);
              framebuffer.draw(() => [target.clear(), draw(...how)]);
              target.image(framebuffer, -48, -37.5);
            });
        });
        const gl = p.drawingContext;
        const { fenceSync } = gl;
        const result = { worst: 0, banded: false };
        gl.fenceSync = (...args) => {
          result.banded = true;
          return fenceSync.apply(gl, args);
        };
        for (let frame = 0; frame < 20; frame++) {
          const pictures = [await render('auto', frame / 4), await renderReference('builtin', frame / 4)];
          result.worst = Math.max(result.worst, Kit.differing(...pictures));
        }
        return { ...result, scissor: [...gl.getParameter(gl.SCISSOR_BOX)] };
      }, where);
      expect(worst).toBeLessThanOrEqual(3);
      expect([banded, scissor]).toEqual([where !== 'scissor', [9, 8, 60, 50]]);
    },
  );

  test('a sketch that keeps up with its frame rate is not experimented on', async () => {
    const stats = await run(async () => {
      const p = await Kit.sketch();
      const stats = [];
      p.frameRate(3);
      await new Promise((resolve) => {
        p.draw = () => {
          p.cullFace('back');
          p.rotateY(p.frameCount);
          p.sphere(20, 50, 30);
          if (stats.push(p.cullStats()) === 9) resolve();
        };
        p.loop();
      });
      return stats;
    });
    expect(stats.map(({ tests, leftToGL }) => [tests, leftToGL])).toEqual(
      Array.from({ length: 9 }, () => [0, 3000]),
    );
  });
});
