import { expect, test } from 'vitest';
import { onEachLine } from '../../support/each-line.js';

onEachLine(({ run }) => {
  test("under noFill(), and only then, a Mesh without lines shows its triangles' edges", async () => {
    const colors = await run(async () => {
      const p = await Kit.sketch();
      const square = await Cull.readMesh(
        'v -20 -20 0\nv 20 -20 0\nv 20 20 0\nv -20 20 0\nf 1 2 3\nf 1 3 4',
        'a.obj',
      );
      const lined = square.with({ lines: { positions: new Float32Array([-20, -20, 0, 20, -20, 0]) } });
      const look = async (mesh, fill) => {
        const picture = await p.frame(() => [fill(), p.stroke(255, 0, 0), p.strokeWeight(3), p.model(mesh)]);
        // The top side, the diagonal, and the inside of a triangle.
        return [
          [0, -20],
          [0, 0],
          [10, -8],
        ].map((at) => Kit.rgbAt(picture, ...at).join());
      };
      return [
        await look(square, () => p.noFill()),
        (await look(square, () => p.fill(0, 0, 255))).slice(1),
        await look(lined, () => p.noFill()),
      ];
    });
    const [red, blue, empty] = ['255,0,0', '0,0,255', '20,20,40'];
    expect(colors).toEqual([
      [red, red, empty],
      [blue, blue],
      [red, empty, empty],
    ]);
  });

  test('in WebGL 1 a Mesh with lines draws its faces under the default stroke', async () => {
    const covered = await run(async () => {
      const p = await Kit.sketch({ version: 1 });
      const mesh = Cull.Mesh.from(p.buildGeometry(() => p.box(30)));
      return [!!mesh.lines, Kit.covered(await p.frame(() => [p.stroke(0), p.model(mesh)])) >= 900];
    });
    expect(covered).toEqual([true, true]);
  });
});
