// What random programs do not reach: how few calls GL gets, who else may look, and what is left behind.
import { expect, test } from 'vitest';
import { onEachLine } from '../../support/each-line.js';
import { files } from '../../lib/p5/files.js';

const FRAMES = Number(process.env.STRESS_FRAMES ?? 200);

/** Runs in the page. `both(draw)` gives a frame without and with fastDrawing(); `calls` counts GL's draw calls. */
async function prepare() {
  window.calls = 0;
  for (const name of ['drawArrays', 'drawElements', 'drawElementsInstanced']) {
    const original = WebGL2RenderingContext.prototype[name];
    WebGL2RenderingContext.prototype[name] = function (...args) {
      window.calls++;
      original.apply(this, args);
    };
  }
  [window.plain, window.fast] = await Promise.all([Kit.sketch(), Kit.sketch()]);
  fast.fastDrawing();
  window.both = async (draw) => {
    const expected = await plain.frame(draw);
    window.calls = 0;
    const actual = await fast.frame(draw);
    const stats = [expected, actual].map(({ stats: { faces, submitted, leftToGL } }) => ({
      faces,
      submitted,
      leftToGL,
    }));
    return { differing: Kit.differing(expected, actual), covered: Kit.covered(expected), calls, stats };
  };
}

onEachLine(
  ({ open, line }) => {
    const run = async (script, argument) => {
      const page = await open();
      await page.evaluate(prepare);
      return page.evaluate(script, argument);
    };

    test('shapes of every kind share a draw call, under each cullMethod and with mirrors among them', async () => {
      const results = await run(async () => {
        const scene = (method) => (p) => {
          if (method) p.cullFace('back');
          if (method) p.cullMethod(method);
          for (let i = 0; i < 16; i++) {
            p.push();
            p.translate((i % 4) * 14 - 21, (i >> 2) * 14 - 21);
            p.rotateX(i + 0.5);
            p.rotateY(0.4);
            p.scale(i % 2 ? -1 : 1, 1, 1);
            p.fill(i * 15, 200, 90);
            p.stroke(255, i * 15, 0);
            p.box(6);
            p.rect(0, 0, 6, 6, 2);
            p.ellipse(-3, 3, 5);
            p.arc(3, -3, 6, 6, 0, i / 4 + 1);
            p.line(0, 0, 0, 5, 5, 5);
            p.pop();
          }
        };
        await both(scene());
        const results = {};
        for (const method of ['', 'auto', 'builtin', 'manual', 'static'])
          results[method] = await both(scene(method));
        return results;
      });
      for (const { differing, covered, calls, stats } of Object.values(results)) {
        expect(covered).toBeGreaterThan(800);
        expect(differing).toBe(0);
        // In 1.x the alpha along a curve rounds to less than 1, so that blending has to be switched on.
        expect(calls).toBeLessThanOrEqual(2);
        expect(stats[1]).toEqual(stats[0]);
      }
      const { faces, submitted, leftToGL } = results.manual.stats[1];
      expect([submitted < faces * 0.7, leftToGL]).toEqual([true, 0]);
    });

    test('whoever looks at the canvas, or draws on it in another way, finds the shapes before already there', async () => {
      const { seen, scenes, traced } = await run(async () => {
        const copy = document.createElement('canvas').getContext('2d');
        const red = (p) => void (p.fill(255, 0, 0), p.plane(64));
        const lookers = {
          get: (p) => p.get(5, 5)[0],
          loadPixels: (p) => (p.loadPixels(), p.pixels[0]),
          readPixels: (p) => Kit.pixelsOf(p)[0],
          drawImage: (p) => (
            copy.drawImage(p.drawingContext.canvas, 0, 0),
            copy.getImageData(5, 5, 1, 1).data[0]
          ),
          toDataURL: ({ drawingContext: { canvas } }) =>
            canvas.toDataURL() === (fast.get(0, 0), canvas.toDataURL()) ? 255 : 0,
        };
        const seen = {};
        await fast.frame(red);
        for (const [name, look] of Object.entries(lookers))
          await fast.frame((p) => (red(p), (seen[name] = look(p))));
        // Outside draw(), as in an event handler: nothing of ours sees this read.
        const gl = fast.drawingContext;
        const pixel = new Uint8Array(4);
        fast.background(0);
        red(fast);
        await Promise.resolve();
        WebGL2RenderingContext.prototype.readPixels.call(gl, 5, 25, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
        seen.event = pixel[0];

        for (const p of [plain, fast]) {
          p.textFont(await Kit.load(p, 'loadFont', '/ring.ttf'));
          p.layer = p.createGraphics(16, 16, p.WEBGL);
          p.white = p.createShader(
            'attribute vec3 aPosition; void main() { gl_Position = vec4(aPosition, 1); }',
            'void main() { gl_FragColor = vec4(1); }',
          );
        }
        fast.layer.fastDrawing();
        const between = (act) => (p) => {
          p.fill(200, 40, 40, 160);
          p.rect(-25, -25, 35, 35);
          p.push();
          act(p, p.drawingContext);
          p.pop();
          p.fill(40, 40, 200, 160);
          p.rect(-8, -8, 35, 35);
          p.drawingContext.colorMask(true, true, true, true);
          p.drawingContext.depthMask(true);
        };
        const acts = {
          text: (p) => (p.textSize(40), p.text('O', -20, 10)),
          shader: (p) => (p.shader(p.white), p.plane(1)),
          colorMask: (_, gl) => gl.colorMask(false, true, true, true),
          depthMask: (p, gl) => (gl.depthMask(false), p.translate(0, 0, 9), p.circle(0, 0, 30)),
          graphics(p) {
            for (const x of [-20, 4]) {
              p.layer.background(0, 200, 100);
              p.layer.box(x + 26);
              p.image(p.layer, x, 0);
            }
          },
          depthSort: (p) => (p.depthSort(), p.translate(0, 0, 9), p.box(20), p.fill(255), p.box(9)),
        };
        const scenes = {};
        for (const [name, act] of Object.entries(acts)) scenes[name] = (await both(between(act))).differing;

        const traced = [];
        await both((p) =>
          traced.push(
            p.traceLines(() => (p.stroke(0), p.rotateY(1), p.box(20), p.line(-30, 0, 30, 0))).paths,
          ),
        );
        return { seen, scenes, traced };
      });
      expect(seen).toEqual({
        get: 255,
        loadPixels: 255,
        readPixels: 255,
        drawImage: 255,
        toDataURL: 255,
        event: 255,
      });
      expect(scenes).toEqual({ text: 0, shader: 0, colorMask: 0, depthMask: 0, graphics: 0, depthSort: 0 });
      expect(traced[0].length).toBeGreaterThan(1);
      expect(traced[1]).toEqual(traced[0]);
    });

    test('a geometry is drawn as p5 would: as uploaded, until the sketch frees it or marks it as changed', async () => {
      const results = await run(async () => {
        for (const p of [plain, fast]) p.shape = p.buildGeometry(() => p.box(20));
        const grow = (p) => p.shape.vertices.forEach((vertex) => vertex.add(4, 0, 0));
        const steps = [
          () => {},
          grow,
          (p) => p.freeGeometry(p.shape),
          () => {},
          (p) => (grow(p), (p.shape.dirtyFlags.vertices = true)),
          () => {},
        ];
        const results = [];
        for (const step of steps) results.push((await both((p) => (step(p), p.model(p.shape)))).differing);
        return results;
      });
      expect(results).toEqual([0, 0, 0, 0, 0, 0]);
    });

    test('more shapes than a batch holds are all drawn, and frames leave nothing behind', async () => {
      const { covered, before, after, removed } = await run(async (frames) => {
        const pixels = await fast.frame((p) => {
          for (let i = 0; i < 64 * 64 * 3; i++)
            if (i % 3) p.rect(99, 0, 1, 1);
            else p.rect(((i / 3) % 64) - 32, ((i / 3) >> 6) - 32, 1, 1);
        });
        const frame = (i) =>
          fast.frame((p) => {
            const shape = (p.shape = i % 2 ? p.shape : p.buildGeometry(() => p.sphere(9, 12, 10)));
            for (let k = 0; k < 16; k++) p.model(shape);
            if (i % 2) p.freeGeometry(shape);
            p.arc(0, 0, 20, 20, 0, 1 + i / frames);
          });
        const count = () => Object.values(Kit.alive).map(({ size }) => size);
        for (let i = 0; i < 20; i++) await frame(i);
        const before = count();
        for (let i = 0; i < frames; i++) await frame(i);
        const after = count();
        await fast.remove();
        return { covered: Kit.covered(pixels), before, after, removed: count() };
      }, FRAMES);
      expect(covered).toBe(64 * 64);
      after.forEach((count, kind) => expect(count).toBeLessThanOrEqual(before[kind]));
      expect(removed[1]).toBeLessThan(after[1]);
    }, 3_600_000);

    test('it works in global mode, outlives setAttributes(), and lets friendly errors speak', async () => {
      const page = await open({ friendly: true });
      const said = [];
      page.on('console', (message) => said.push(message.text()));
      const { calls, pixel } = await page.evaluate(
        () =>
          new Promise((resolve) => {
            window.setup = () => {
              createCanvas(32, 32, WEBGL);
              fastDrawing();
              setAttributes('antialias', false);
              noLoop();
            };
            window.draw = () => {
              const gl = drawingContext;
              const original = gl.drawArrays;
              let calls = 0;
              noStroke();
              fill('lime');
              gl.drawArrays = (...args) => (calls++, original.apply(gl, args));
              for (let i = 0; i < 9; i++) box(20);
              const pixel = get(16, 16);
              resolve({ calls, pixel: [...pixel] });
              box('big');
            };
            new p5();
          }),
      );
      expect({ calls, pixel }).toEqual({ calls: 1, pixel: [0, 255, 0, 255] });
      await expect.poll(() => said.join('\n'), { message: line }).toMatch(/box/);
    });
  },
  { files },
);
