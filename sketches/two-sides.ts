import type p5 from 'p5';
import { Mesh } from 'p5.cull';
import { sketch } from 'p5.cull/studio';

const calls = {
  plain: 'twoSidedLighting(false)',
  lit: 'twoSidedLighting()',
  painted: "backFill('#d9b25f')",
};

let checks: p5.Image;

sketch({
  title: 'Two sides',
  group: 'lessons',
  order: 4,
  description:
    'A leaf has no inside, so its back is seen and must not be culled. p5 ' +
    'lights a back by the front’s normal, which leaves it dark when it faces ' +
    'the lamp: twoSidedLighting() turns the normal round, and backFill() ' +
    'adds a colour. The vase is one skin drawn twice, its fronts glazed and ' +
    'its backs checkered.',
  params: {
    backs: { value: 'lit', options: ['plain', 'lit', 'painted'] },
    cut: { value: 90, min: 0, max: 240, step: 1, label: 'Cut away, degrees' },
    cullLeaf: { value: false, label: 'Cull the leaf’s back' },
  },
  orbit: { radius: 210, pitch: 0.42 },
  cull: false,

  setup({ p }) {
    const board = p.createGraphics(768, 512);
    board.background('#f1ead6');
    board.noStroke();
    board.fill('#c8503f');
    for (let y = 0; y < 16; y++)
      for (let x = y % 2; x < 24; x += 2) board.square(x * 32, y * 32, 32);
    checks = board.get();
  },

  draw({ p, params, orbit, time, overlay, memo }) {
    // The camera and the lamp keep still, and each thing turns on its spot.
    const eye = orbit.eye.sub(orbit.target);
    const wide = p.width >= p.height * 0.8;
    const place = (half: number, turn: number) => {
      p.translate(
        wide ? half * 105 * Math.max(1, p.width / p.height) : 0,
        wide ? -10 : half * 140,
        0,
      );
      p.rotateX(Math.asin(eye.y / eye.mag()));
      p.rotateY(turn - Math.atan2(eye.x, eye.z));
      if (!wide) p.scale(0.8);
    };
    p.camera(0, 0, eye.mag(), 0, 0, 0, 0, 1, 0);
    p.background('#101110');
    p.noStroke();
    p.fastLighting();
    p.ambientLight(72);
    p.directionalLight(225, 222, 210, 0.4, 0.3, -0.86);
    p.twoSidedLighting(params.backs !== 'plain');

    p.push();
    place(-1, time * 0.5);
    if (params.backs === 'painted') p.backFill('#d9b25f');
    if (params.cullLeaf) p.cullFace('back');
    p.model(memo('leaf', [], makeLeaf));
    p.pop();

    const vase = memo('vase', [params.cut], () => makeVase(params.cut / 360));
    place(1, Math.sin(time * 0.4) * 0.45 + 0.05);
    p.cullFace('back');
    p.fill('#62b0c4');
    p.model(vase);
    p.cullFace('front');
    p.texture(checks);
    p.stroke('#fffaf0');
    p.strokeWeight(2);
    p.model(vase);

    overlay.innerHTML = `
      <p style="position: absolute; inset: auto 0 4px; text-align: center;
        color: var(--quiet)"><code>${calls[params.backs]}</code></p>`;
  },
});

/** A blade on a stalk. It twists by half a turn, so both sides are in view. */
function makeLeaf(): Mesh {
  const colors: number[] = [];
  const leaf = sheet(36, 150, (u, v) => {
    const across = 2 * u - 1;
    const width =
      1.6 * v + 80 * Math.sin(Math.PI * Math.min(1, v / 0.88) ** 1.25) ** 1.1;
    const fromRib = Math.abs(across) * width;
    const pleat = Math.abs(Math.sin(Math.PI * (v * 11 + fromRib / 30)));
    const vein = Math.max(Math.exp(-pleat * 7) * 0.5, Math.exp(-fromRib / 2.2));
    colors.push(95 + 120 * vein, 200 + 45 * vein, 95 + 70 * vein, 255);
    const [x, z] = [
      across * width,
      fromRib * 0.22 + pleat * Math.min(1.8, fromRib / 9),
    ];
    const twist = 1.75 * Math.tanh((v - 0.46) * 4.5) - Math.PI / 2;
    const [cos, sin] = [Math.cos(twist), Math.sin(twist)];
    return [
      x * cos + z * sin + 22 * Math.sin(v * 5.5),
      330 * (v - 0.5),
      z * cos - x * sin,
    ];
  });
  return leaf.with({ colors });
}

/** A skin without thickness, less a wedge. */
function makeVase(cut: number): Mesh {
  const uvs: number[] = [];
  const vase = sheet(64, 64, (u, v) => {
    const turn = cut / 2 + u * (1 - cut);
    const down = Math.min(1, v / 0.88);
    const foot = Math.min(1, (1 - v) / 0.12);
    const radius =
      (58 -
        26 * Math.sin(down * 6.4 + 0.3) +
        12 * Math.sin(down * Math.PI) -
        6 * down) *
      foot;
    uvs.push(turn, v);
    return [
      radius * Math.sin(2 * Math.PI * turn),
      250 * (down - 0.5),
      radius * Math.cos(2 * Math.PI * turn),
    ];
  });
  // Lines along the lip and the cut, which show how thin it is.
  const ends: number[] = [];
  for (let i = 0; i < 64; i++) {
    for (const vertex of [
      i,
      i + 1,
      ...[0, 64].flatMap((u) => [i * 65 + u, i * 65 + 65 + u]),
    ])
      ends.push(...vase.positions.subarray(vertex * 3, vertex * 3 + 3));
  }
  return vase.with({ uvs, lines: { positions: new Float32Array(ends) } });
}

/** A grid of points. From its front, u runs to the right and v down. */
function sheet(
  columns: number,
  rows: number,
  point: (u: number, v: number) => number[],
): Mesh {
  const [positions, indices]: number[][] = [[], []];
  for (let row = 0; row <= rows; row++) {
    for (let column = 0; column <= columns; column++) {
      positions.push(...point(column / columns, row / rows));
      const corner = row * (columns + 1) + column;
      const below = corner + columns + 1;
      if (row < rows && column < columns)
        indices.push(corner, corner + 1, below + 1, corner, below + 1, below);
    }
  }
  return new Mesh({ positions, indices });
}
