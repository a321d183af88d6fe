// Our own bricks, made as the LDraw library makes its: from a few scaled primitives, hollow underneath.
// A part's origin is the middle of its top, and its front faces −z.
import { COLOR } from './palette.js';
import { circle, rectangle, LDrawWriter, type Xyz } from './ldraw-writer.js';

export const STUD = 20;
export const PLATE = 8;
const WALL = 4;
const UP: Xyz = [0, -1, 0];
const DOWN: Xyz = [0, 1, 0];

/** `width` and `depth` are in studs, `height` in plates. */
export type Part = LDrawWriter & { readonly width: number; readonly depth: number; readonly height: number };

const primitive = (name: string, title: string): LDrawWriter =>
  new LDrawWriter(`cull-${name}.dat`, title, 'Primitive');

const rim = primitive('rim', 'Circle').outline(circle(1, 0));
const disc = primitive('disc', 'Disc').lathe([
  [0, 0],
  [1, 0],
]);
const cylinder = primitive('cylinder', 'Cylinder with Rims')
  .lathe([
    [1, 0],
    [1, 1],
  ])
  .add(rim, [0, 0, 0])
  .add(rim, [0, 1, 0]);
const stud = primitive('stud', 'Stud').add(cylinder, [0, -4, 0], [6, 4, 6]).add(disc, [0, -4, 0], [6, 1, 6]);
const pin = primitive('pin', 'Underside Pin')
  .add(cylinder, [0, 0, 0], [4, 1, 4])
  .add(disc, [0, 1, 0], [4, -1, 4]);
const tube = primitive('tube', 'Underside Tube')
  .add(cylinder, [0, 0, 0], [8, 1, 8])
  .carve(cylinder, [0, 0, 0], [6, 1, 6])
  .band(circle(8, 1), circle(6, 1), DOWN);
const cup = taper(primitive('cup', 'Box without a Bottom'), rectangle(1, 0, 1), rectangle(1, 1, 1));
const block = primitive('block', 'Box')
  .add(cup, [0, 0, 0])
  .face(rectangle(1, 1, 1), DOWN);

/** The top and four sides between two rectangles. */
function taper(file: LDrawWriter, top: Xyz[], bottom: Xyz[]): LDrawWriter {
  const sides: Xyz[] = [
    [0, 0, -1],
    [1, 0, 0],
    [0, 0, 1],
    [-1, 0, 0],
  ];
  sides.forEach((outward, i) => {
    file.face([top[i], top[(i + 1) % 4], bottom[(i + 1) % 4], bottom[i]], outward).edges(top[i], bottom[i]);
  });
  return file.face(top, UP).outline(top).outline(bottom);
}

/** `draw` gets half the part's width, its height and half its depth, in LDraw units. */
function part(
  kind: string,
  width: number,
  depth: number,
  height: number,
  draw: (part: Part, x: number, y: number, z: number) => void,
): Part {
  const name = `cull-${kind.toLowerCase()}-${width}x${depth}x${height}.dat`;
  const title = `${kind} ${width} x ${depth}, ${height} High`;
  const write = () => draw(file, (width * STUD) / 2, height * PLATE, (depth * STUD) / 2);
  const file: Part = Object.assign(new LDrawWriter(name, title, 'Part', write), { width, depth, height });
  return file;
}

/** Calls `visit` with the points of a centred grid, one stud apart. */
function grid(columns: number, rows: number, visit: (x: number, z: number) => void): void {
  for (let i = 0; i < columns; i++) {
    for (let k = 0; k < rows; k++) visit((i - (columns - 1) / 2) * STUD, (k - (rows - 1) / 2) * STUD);
  }
}

function addStuds(file: Part, depth = file.depth, offset = 0): void {
  grid(file.width, depth, (x, z) => file.add(stud, [x, 0, z + offset]));
}

/** The bottom rim, the hollow from `ceiling` down, and the tubes or pins that grip the studs below. */
function addUnderside(file: Part, ceiling: number, grips = true): void {
  const { width, depth } = file;
  const [x, y, z] = [(width * STUD) / 2, file.height * PLATE, (depth * STUD) / 2];
  file.band(rectangle(x, y, z), rectangle(x - WALL, y, z - WALL), DOWN);
  file.carve(cup, [0, ceiling, 0], [x - WALL, y - ceiling, z - WALL]);
  if (!grips || width * depth === 1) return;
  const grip = Math.min(width, depth) > 1 ? tube : pin;
  grid(width - 1 || 1, depth - 1 || 1, (u, v) => file.add(grip, [u, ceiling, v], [1, y - ceiling, 1]));
}

export const brick = (width: number, depth: number, height = 3): Part =>
  part(height === 1 ? 'Plate' : 'Brick', width, depth, height, (file, x, y, z) => {
    addUnderside(file.add(cup, [0, 0, 0], [x, y, z]), WALL);
    addStuds(file);
  });

export const plate = (width: number, depth: number): Part => brick(width, depth, 1);

export const tile = (width: number, depth: number): Part =>
  part('Tile', width, depth, 1, (file, x, y, z) =>
    addUnderside(file.add(cup, [0, 0, 0], [x, y, z]), WALL, false),
  );

export const baseplate = (size: number): Part =>
  part('Baseplate', size, size, 1, (file, x, y, z) => addStuds(file.add(block, [0, 0, 0], [x, y, z])));

/** A box up to `WALL` from the bottom, then tapering to `top`. */
function addRoof(file: Part, top: Xyz[]): void {
  const [x, y, z] = [(file.width * STUD) / 2, file.height * PLATE, (file.depth * STUD) / 2];
  taper(file, top, rectangle(x, y - WALL, z)).add(cup, [0, y - WALL, 0], [x, WALL, z]);
  addUnderside(file, y - WALL + 1);
}

/** Two studs deep: the back row has studs and the front one slopes. */
export const slope = (width: number, height = 3): Part =>
  part('Slope', width, 2, height, (file, x) => {
    addRoof(
      file,
      rectangle(x, 0, STUD / 2).map(([u, v, w]) => [u, v, w + STUD / 2]),
    );
    addStuds(file, 1, STUD / 2);
  });

export const ridge = (width: number, height = 3): Part =>
  part('Ridge', width, 2, height, (file, x) => addRoof(file, rectangle(x, 0, 2)));

export const spire = (size: number, height: number): Part =>
  part('Spire', size, size, height, (file) => {
    addRoof(file, rectangle(7, 0, 7));
    file.add(stud, [0, 0, 0]);
  });

/** A round part with a stud on top. The profile is of [radius, y], from the edge of the top down. */
function addRound(file: Part, profile: number[][], creases: number[][] = []): void {
  const [radius, y] = profile.at(-1)!;
  file.lathe([[0, 0], ...profile]).add(stud, [0, 0, 0]);
  for (const [r, level] of [profile[0], ...creases, [radius, y]]) file.add(rim, [0, level, 0], [r, 1, r]);
  const hollow = radius - 2;
  file.band(circle(radius, y), circle(hollow, y), DOWN).carve(cylinder, [0, y - 3, 0], [hollow, 3, hollow]);
  file.carve(disc, [0, y - 3, 0], [hollow, 1, hollow]);
}

export const round = (height = 3): Part =>
  part('Round', 1, 1, height, (file, _, y) =>
    addRound(file, [
      [9, 0],
      [9, y],
    ]),
  );

export const cone = (size: number, height: number): Part =>
  part('Cone', size, size, height, (file, x, y) =>
    addRound(
      file,
      [
        [6.5, 0],
        [x - 1, y - WALL],
        [x - 1, y],
      ],
      [[x - 1, y - WALL]],
    ),
  );

export const dome = (size: number): Part =>
  part('Dome', size, size, Math.round(size * 1.5), (file, x, y) => {
    const arc = [1, 2, 3, 4, 5, 6].map((step) => (step * Math.PI) / 12);
    addRound(file, [
      [7, 0],
      ...arc.map((angle) => [7 + (x - 7) * Math.sin(angle), (y - WALL) * (1 - Math.cos(angle))]),
      [x, y],
    ]);
  });

/** Four studs wide, with a half circle between its two feet. */
export const arch = (): Part =>
  part('Arch', 4, 1, 3, (file, x, y, z) => {
    const curve = (step: number, w: number): Xyz => {
      const angle = (step * Math.PI) / 8;
      return [STUD * Math.cos(angle), y - STUD * Math.sin(angle), w];
    };
    for (let step = 0; step < 8; step++) {
      const [a, b] = [curve(step, 0), curve(step + 1, 0)];
      file.face(
        [curve(step, -z), curve(step + 1, -z), curve(step + 1, z), curve(step, z)],
        [-a[0], y - a[1], 0],
      );
      if (step > 0) file.silhouette(curve(step, -z), curve(step, z), curve(step - 1, z), curve(step + 1, z));
      for (const w of [-z, z]) {
        file.face([curve(step, w), curve(step + 1, w), [b[0], 0, w], [a[0], 0, w]], [0, 0, w]);
        file.edges(curve(step, w), curve(step + 1, w));
      }
    }
    for (const side of [-1, 1]) {
      const [inner, outer, middle] = [side * STUD, side * x, side * 1.5 * STUD];
      const foot = (half: number): Xyz[] => rectangle(half, y, half).map(([u, v, w]) => [u + middle, v, w]);
      for (const w of [-z, z]) {
        file
          .face(
            [
              [inner, 0, w],
              [outer, 0, w],
              [outer, y, w],
              [inner, y, w],
            ],
            [0, 0, w],
          )
          .edges([outer, 0, w], [outer, y, w]);
      }
      file.face(
        [
          [outer, 0, -z],
          [outer, 0, z],
          [outer, y, z],
          [outer, y, -z],
        ],
        [side, 0, 0],
      );
      file
        .band(foot(z), foot(z - WALL), DOWN)
        .outline(foot(z))
        .carve(cup, [middle, WALL, 0], [z - WALL, y - WALL, z - WALL]);
    }
    addStuds(file.face(rectangle(x, 0, z), UP).outline(rectangle(x, 0, z)));
  });

/** A frame with glazing bars and a pane of glass. */
export const window = (): Part =>
  part('Window', 2, 1, 6, (file, x, y, z) => {
    file.add(block, [0, 0, 0], [x, WALL, z]).add(block, [0, y - WALL, -1.5], [x, WALL, z + 1.5]);
    for (const side of [-1, 1]) file.add(block, [side * (x - 1.5), WALL, 0], [1.5, y - 2 * WALL, z]);
    file.add(block, [0, WALL, -6], [1, y - 2 * WALL, 1.5]).add(block, [0, 17, -6], [x - 3, 2, 1]);
    file.add(block, [0, WALL, -3], [x - 3, y - 2 * WALL, 1], COLOR.glass);
    addStuds(file);
  });

/** Stands back in the opening under an arch. */
export const door = (): Part =>
  part('Door', 2, 1, 12, (file, x, y) => {
    file.add(block, [0, 1, 3], [x, y - 1, 2]).add(block, [13, 56, -1], [1.5, 3, 2], COLOR.gold);
    for (const u of [-8, 6]) for (const v of [26, 62]) file.add(block, [u, v, 0.5], [5, 28, 0.5]);
  });

/** A brick with a dial that shows three o'clock. A mirror would make it nine. */
export const clock = (): Part =>
  part('Clock', 2, 1, 6, (file, x, y, z) => {
    const dial = (radius: number, w: number): Xyz[] => circle(radius, 0).map(([u, , v]) => [u, y / 2 + v, w]);
    const front: Xyz = [0, 0, -1];
    const [outer, inner] = [dial(19, -z - 2), dial(16, -z - 2)];
    file
      .add(brick(2, 1, 6), [0, 0, 0])
      .band(outer, inner, front, COLOR.gold)
      .outline(outer);
    dial(19, -z).forEach((corner, i, back) => {
      const next = (i + 1) % back.length;
      file.face([corner, back[next], outer[next], outer[i]], [corner[0], corner[1] - y / 2, 0], COLOR.gold);
      file.face([[0, y / 2, -z - 2], inner[i], inner[next]], front, COLOR.chalk);
    });
    file.add(block, [0, y / 2 - 14, -z - 2.5], [1, 15, 0.5], COLOR.ink);
    file.add(block, [x / 4 + 1, y / 2 - 1, -z - 2.5], [x / 4, 2, 0.5], COLOR.ink);
  });
