// Numbers that are huge or not finite, under everything that draws.
import { expect, test } from 'vitest';
import { onEachLine } from '../../support/each-line.js';

/** Runs in the page. */
function prepare() {
  window.VALUES = [NaN, Infinity, -Infinity, 1e7, 1e16, -1e16, 3e38];
  window.balls = (p) =>
    Cull.Mesh.from(
      p.buildGeometry(() => {
        p.noStroke();
        for (let i = 0; i < 3; i++) {
          p.fill(250 - 100 * i, 100 * i, 99);
          p.translate(i ? 9 : -9, 0, -5);
          p.sphere(16, 12, 8);
        }
      }),
    );
  /** The mesh and one more face, from this side of it to a far point. `first` lists that point first. */
  window.spiked = (mesh, point, first) => {
    const n = mesh.vertexCount;
    const corners = [[-22, -28, 0], [-27, -24, 0], point];
    return mesh.with({
      positions: [...mesh.positions, ...corners.flat()],
      normals: [...mesh.normals, 0, 0, 1, 0, 0, 1, 0, 0, 1],
      colors: [...mesh.colors, ...Array(12).fill(mesh.colors[3])],
      uvs: undefined,
      indices: [...mesh.indices, ...(first ? [n + 2, n, n + 1] : [n + 1, n, n + 2])],
      twoSided: new Uint8Array(mesh.faceCount + 1),
    });
  };
}

onEachLine(({ open }) => {
  const run = async (fn) => {
    const page = await open();
    await page.evaluate(prepare);
    return page.evaluate(fn);
  };

  test('every method draws what GL does, and auto still drops hidden faces', async () => {
    const faults = await run(async () => {
      const p = await Kit.sketch({ width: 64 });
      const mesh = balls(p);
      const faults = [];
      async function compare(name, draw, mustHide) {
        const render = (method) => p.frame(() => [p.cullFace('back'), p.cullMethod(method), draw()]);
        const builtin = await render('builtin');
        const results = { manual: await render('manual'), static: await render('static') };
        for (let i = 0; i < 3 || results.auto.stats.cullMs > 0; i++) results.auto = await render('auto');
        for (const [method, result] of Object.entries(results))
          if (Kit.differing(result, builtin) > 2) faults.push(`${name}: ${method} differs`);
        if (mustHide && results.auto.stats.submitted >= results.manual.stats.submitted)
          faults.push(`${name}: nothing is hidden`);
      }
      for (const value of VALUES) {
        for (const [point, first] of [
          [[value, 0, 0], true],
          [[0, 0, value], false],
          [[value, value, -value], true],
          [[value, value, -value], false],
        ]) {
          const model = spiked(mesh, point, first);
          await compare(JSON.stringify([point, first]), () => p.model(model), true);
        }
        await compare(`translate ${value}`, () => [p.translate(0, 0, value), p.model(mesh)]);
        await compare(`stretch ${value}`, () => [p.scale(value, 1, 1), p.model(mesh)]);
      }
      return faults;
    });
    expect(faults).toEqual([]);
  });

  test('depthSort and traceLines do the other faces as before', async () => {
    const faults = await run(async () => {
      const p = await Kit.sketch({ width: 64 });
      const solid = balls(p);
      const glass = solid.with({ colors: solid.colors.map((value, at) => (at % 4 === 3 ? 128 : value)) });
      const sorted = (mesh) => p.frame(() => [p.depthSort(true), p.rotateY(0.2), p.model(mesh)]);
      const inkOf = async (mesh) => {
        let paths;
        await p.frame(() => ({ paths } = p.traceLines(() => [p.noStroke(), p.model(mesh)])));
        // Only the balls' lines: the spike lies above them.
        const steps = paths.flatMap((path) => path.slice(1).map((point, i) => [point, path[i]]));
        if (!steps.flat(2).every(Number.isFinite)) return NaN;
        return steps.reduce((sum, [a, b]) => sum + (a[1] > 12 ? Math.hypot(a[0] - b[0], a[1] - b[1]) : 0), 0);
      };
      const [picture, ink] = [await sorted(glass), await inkOf(solid)];
      const faults = ink > 100 ? [] : ['nothing is traced'];
      for (const value of VALUES) {
        const point = [0, -Math.abs(value), value / 4];
        // The spike itself covers a few dozen pixels.
        if (Kit.differing(await sorted(spiked(glass, point)), picture) > 50) faults.push(`${value}: sorted`);
        if (!(Math.abs((await inkOf(spiked(solid, point))) - ink) < 1)) faults.push(`${value}: traced`);
      }
      return faults;
    });
    expect(faults).toEqual([]);
  });
});
