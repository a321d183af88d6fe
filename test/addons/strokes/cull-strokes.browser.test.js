import { expect, test } from 'vitest';
import { onEachLine } from '../../support/each-line.js';

/** Runs in the page. `edges(test)` draws, with line(), those edges of a 40-unit cube whose middle passes. */
async function prepare() {
  const p = (window.p = await Kit.sketch({ width: 96 }));
  window.frame = (draw) =>
    p.frame(() => [
      p.ortho(),
      p.rotateX(-0.5),
      p.rotateY(-0.7),
      p.noFill(),
      p.stroke(255),
      p.cullFace('back'),
      draw(),
    ]);
  window.edges = (passes) => {
    for (let n = 0; n < 12; n++) {
      const middle = [0, n & 1 ? 20 : -20, n & 2 ? 20 : -20].map((_, k, all) => all[(k + (n >> 2)) % 3]);
      if (passes(...middle)) p.line(...middle.map((v) => v || -20), ...middle.map((v) => v || 20));
    }
  };
  // The camera sees the faces at +x, −y and +z.
  window.isNear = (x, y, z) => x > 0 || y < 0 || z > 0;
  window.isFar = (x, y, z) => x < 0 || y > 0 || z < 0;
}

onEachLine(({ open }) => {
  const run = async (fn) => {
    const page = await open();
    await page.evaluate(prepare);
    return page.evaluate(fn);
  };

  test('a wireframe box shows nine edges from a corner, however it is drawn', async () => {
    const wrong = await run(async () => {
      const built = p.buildGeometry(() => [p.stroke(255), p.scale(-1, 1, 1), p.box(40)]);
      const quads = () => {
        const { vertices, faces } = p.buildGeometry(() => [p.fill(0), p.box(40)]);
        p.beginShape(p.QUADS);
        for (let i = 0; i < 12; i += 2) {
          for (const n of [...faces[i].slice(0, 2), faces[i + 1][2], faces[i][2]])
            p.vertex(...vertices[n].array());
        }
        p.endShape();
      };
      const cases = {
        box: [() => p.box(40), isNear],
        batched: [() => [p.fastDrawing(), p.box(40)], isNear],
        mirrored: [() => [p.scale(1, -1, 1), p.box(40)], isNear],
        built: [() => p.model(built), isNear],
        quads: [quads, isNear],
        fronts: [() => [p.cullFace('front'), p.box(40)], isFar],
        ccw: [() => [p.frontFace('ccw'), p.box(40)], isFar],
        both: [() => [p.cullFace('both'), p.box(40)], () => false],
        none: [() => [p.cullFace('none'), p.box(40)], () => true],
        off: [() => [p.push(), p.cullStrokes(), p.pop(), p.cullStrokes(false), p.box(40)], () => true],
      };
      const wrong = {};
      for (const [name, [draw, passes]] of Object.entries(cases)) {
        // p5 gives a box's corners joins and a line's ends caps, which differ by a pixel or two.
        const count = Kit.differing(
          await frame(() => [p.cullStrokes(), draw()]),
          await frame(() => edges(passes)),
        );
        if (count > 8) wrong[name] = count;
      }
      const all = await frame(() => edges(() => true));
      return { ...wrong, hidden: Kit.differing(all, await frame(() => edges(isNear))) > 60 };
    });
    expect(wrong).toEqual({ hidden: true });
  });

  test('a flat shape loses its outline from behind, with its caps and joins, and lines and points stay', async () => {
    const shown = await run(async () => {
      const star = (way) => () => {
        p.beginShape();
        for (let i = 0; i < 10; i++) {
          const [radius, angle] = [i % 2 ? 10 : 30, (way * i * p.PI) / 5];
          p.vertex(radius * p.cos(angle), radius * p.sin(angle));
        }
        p.endShape(p.CLOSE);
      };
      const shapes = {
        star: star(1),
        'anticlockwise star': star(-1),
        circle: () => p.circle(0, 0, 50),
        triangle: () => p.triangle(0, -20, 20, 20, -20, 20),
        line: () => p.line(-20, 0, 20, 9),
        point: () => p.point(0, 0),
      };
      const shown = {};
      for (const [name, shape] of Object.entries(shapes)) {
        shown[name] = [];
        for (const turn of [0, p.PI]) {
          const draw = (on) => frame(() => [p.cullStrokes(on), p.strokeWeight(5), p.rotateY(turn), shape()]);
          const culled = await draw(true);
          shown[name].push(Kit.covered(culled) === 0 ? 'gone' : Kit.differing(culled, await draw(false), 0));
        }
      }
      return shown;
    });
    expect(shown).toEqual({
      star: [0, 'gone'],
      'anticlockwise star': ['gone', 0],
      circle: [0, 'gone'],
      triangle: [0, 'gone'],
      line: [0, 0],
      point: [0, 0],
    });
  });

  test('a wireframe sphere looks like one filled with the background, and a Mesh and a tracing follow', async () => {
    const result = await run(async () => {
      const ball = () => p.sphere(40, 10, 7);
      const mesh = Cull.Mesh.from(p.buildGeometry(() => [p.noStroke(), ball()])).with({ lines: undefined });
      const solid = await frame(() => [p.fill(20, 20, 40), ball()]);
      const [wire, all] = [await frame(() => [p.cullStrokes(), ball()]), await frame(ball)];
      const [near, whole] = [
        await frame(() => [p.cullStrokes(), p.model(mesh)]),
        await frame(() => p.model(mesh)),
      ];
      const inks = [];
      await frame(() => {
        for (const on of [true, false]) {
          const { paths } = p.traceLines(() => [p.cullStrokes(on), p.ortho(), p.box(40)]);
          const lengths = paths.flatMap((path) =>
            path.slice(1).map(([x, y], i) => Math.hypot(x - path[i][0], y - path[i][1])),
          );
          inks.push(lengths.reduce((a, b) => a + b));
        }
      });
      return {
        extra: Kit.differing(wire, solid) / Kit.differing(all, solid),
        meshShare: Kit.covered(near) / Kit.covered(whole),
        inkShare: inks[0] / inks[1],
      };
    });
    expect(result.extra).toBeLessThan(0.25);
    expect(result.meshShare).toBeGreaterThan(0.5);
    expect(result.meshShare).toBeLessThan(0.7);
    expect(result.inkShare).toBeCloseTo(9 / 12, 2);
  });
});
