// Models that are right as they are.
import { box, cubeOf, dome, merge, moebius, range, soup, square, surface, terrain, torus } from './shapes.js';

const cube = box();
const inner = box([0.3, 0.3, 0.3], [0.6, 0.6, 0.6]);
const lidless = cube.select(range(0, 10));
const cutLid = merge(lidless, square(0, 0, 1, 1, 3));

/** These can be mended however they are scrambled. */
export const solids = {
  'a box': cube,
  'an open box': lidless,
  'a torus': torus(16, 8),
  'an unwelded soup': soup(torus(16, 8)),
  'touching boxes': merge(cube, box([1, 0, 0], [2, 1, 1]), box([0, 1, 0], [1, 2, 1])),
  'overlapping boxes': merge(cube, box([0.5, 0.2, 0.2], [2, 0.7, 0.7])),
  'a box inside another': merge(cube, inner),
  'a hidden lid on T-junctions': merge(cutLid, box([-1, -1, 0.9], [2, 2, 2])),
  'a side written twice': merge(cube, cube.select([0, 1])),
};

const cavity = (least, greatest) => cubeOf(least, greatest).flip();
const atCells = (...cells) =>
  merge(
    ...cells.map((at) =>
      box(
        at,
        at.map((least) => least + 1),
      ),
    ),
  );

/** In these, only the winding tells a cavity from a solid. */
export const hollows = {
  'a cavity': merge(cubeOf(0, 9), cavity(1, 8)),
  'an island in a cavity': merge(cubeOf(0, 9), cavity(1, 8), cubeOf(2, 7)),
  'a hollow island': merge(cubeOf(0, 9), cavity(1, 8), cubeOf(2, 7), cavity(3, 6)),
  'a cavity that touches the outer wall': merge(cubeOf(0, 9), box([2, 2, 0], [7, 7, 5]).flip()),
  'overlapping cavities': merge(cubeOf(0, 9), cavity(1, 5), cavity(4, 8)),
  'cavities that share a wall': merge(cubeOf(-1, 9), atCells([0, 0, 0], [1, 0, 0], [2, 1, 0]).flip()),
  'a cavity in a solid in a solid': merge(cubeOf(0, 9), cubeOf(1, 8), cavity(2, 7)),
  'a cavity across two solids': merge(
    cubeOf(0, 9),
    box([5, -1, -1], [15, 10, 10]),
    box([3, 3, 3], [12, 6, 6]).flip(),
  ),
};

const room = box([0, 0, 0], [10, 10, 4]);
const furniture = merge(box([1, 1, 0], [3, 3, 1]), box([5, 5, 1], [8, 7, 2]));
const nextDoor = (from) => box([from, 0, 0], [from + 10, 10, 4]).flip();

/** Each is also a hollow part that is inside out. */
export const rooms = {
  'a room with two boxes': merge(room.flip(), furniture),
  'a room without a ceiling': merge(room.select(range(0, 10)).flip(), furniture),
  'a box in the corner of a room': merge(room.flip(), box([0, 0, 0], [2, 2, 4])),
  'a box that is sunk in the floor': merge(room.flip(), box([1, 1, -0.1], [3, 3, 1])),
  'a box without a bottom in a room': merge(room.flip(), furniture.select([...range(0, 8), 10, 11])),
  'stacked boxes in a room': merge(room.flip(), atCells([1, 1, 1], [1, 1, 2])),
  'a hollow box in a room': merge(room.flip(), cubeOf(1, 3), cavity(1.5, 2.5)),
  'a room beside an empty one': merge(room.flip(), furniture, nextDoor(12)),
  'rooms that share a wall': merge(room.flip(), furniture, nextDoor(10), nextDoor(-10)),
  'a room under a sky': merge(cavity(-20, 30), room.flip(), furniture),
  'a box under a dome': merge(dome().flip(), square(-2, -2, -0.05, 4), cubeOf(0, 0.3)),
};

export const sheets = {
  'a dome': dome(),
  'a bowl that faces in': dome(1.2).flip(),
  'a terrain': terrain(),
  'a terrain that faces down, as a soup': soup(terrain().flip()),
  'a terrain above a flat sea bed': merge(terrain(), square(0, 0, -0.12)),
  'a dome under a dome': merge(
    dome(),
    dome().with({ positions: dome().positions.map((value) => value * 0.95) }),
  ),
  'a Möbius strip': moebius(40, 4),
  'four pages on one spine': merge(
    ...range(0, 4).map((i) => surface(3, 3, (u, v) => [u * [1, 0, -1, 0][i], u * [0, 1, 0, -1][i], v])),
  ),
};

export const others = {
  'boxes that share only edges': atCells([0, 0, 0], [1, 1, 0], [2, 0, 0], [1, 0, 1]),
  'an open box that stands on the ground': merge(lidless, box([-3, -3, -1], [4, 4, 0])),
  'a box with a fin': merge(
    cube,
    surface(4, 1, (u, v) => [1 + u, v, 1]),
  ),
  'a ring around a box': merge(torus(16, 8), cubeOf(-0.2, 0.2)),
};
