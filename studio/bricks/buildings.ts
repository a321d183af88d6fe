// The architecture. Each building stands on level 0 of its grid, inside `area`, with its front toward −z.
import { COLOR } from './palette.js';
import {
  arch,
  brick,
  clock,
  cone,
  dome,
  door,
  plate,
  ridge,
  round,
  slope,
  spire,
  tile,
  window,
} from './parts.js';
import { grow, lengthOf, SIDES, type Area, type StudGrid } from './stud-grid.js';

const COURSE = 3;
const STONE = [COLOR.stone, COLOR.stone, COLOR.chalk];

/** Each is mostly one colour, with the odd darker brick. */
export const MASONRY = [
  [COLOR.brick, COLOR.darkBrick],
  [COLOR.ochre, COLOR.darkOchre],
  [COLOR.blue, COLOR.darkBlue],
  [COLOR.sand, COLOR.darkSand],
  [COLOR.rose, COLOR.darkRose],
].map(([main, darker]) => [main, main, darker]);

/** Where the windows of a wall begin, by its length. */
const BAYS: Record<number, number[]> = { 4: [1], 6: [2], 8: [1, 5], 10: [1, 4, 7] };

/** The door takes the place of the first window. */
export const doorAlong = (length: number): number => BAYS[length][0];

const strip = (length: number) => plate(length, 1);

/** A town house under a gable, plain or crow-stepped. */
export function house(grid: StudGrid, area: Area, masonry: number[], storeys: number): void {
  let level = 0;
  for (let i = 0; i < storeys; i++) level = storey(grid, area, level, masonry, i === 0);
  const roofing =
    masonry === MASONRY[0] ? COLOR.slate : grid.pick([COLOR.slate, COLOR.terracotta, COLOR.terracotta]);
  const isStepped = storeys > 1 && grid.random() < 0.6;
  if (area.width > 6)
    for (const side of [0, 2]) grid.putOn(area, side, area.width / 2 - 1, level, window(), COLOR.chalk);
  for (let i = 0; i < 4; i++)
    grid.put(brick(1, 1), COLOR.darkBrick, area.x + 1, level + (i + 1) * COURSE, area.z + area.depth - 3);
  grid.put(round(2), COLOR.terracotta, area.x + 1, level + 5 * COURSE, area.z + area.depth - 3);
  gableRoof(grid, area, level, roofing, masonry, isStepped, COURSE);
}

/** A clock tower with an open belfry and a copper spire. Its area is 6 × 6. */
export function tower(grid: StudGrid, area: Area, masonry: number[], storeys: number): void {
  let level = 0;
  for (let i = 0; i < storeys; i++) level = storey(grid, area, level, masonry, i === 0);
  for (const side of SIDES) grid.putOn(area, side, 2, level + COURSE, clock(), masonry[0]);
  for (let i = 0; i < 4; i++, level += COURSE) grid.course(area, level, masonry, i);
  grid.put(plate(6, 6), COLOR.chalk, area.x, level++, area.z);
  for (const [x, z] of cornersOf(area)) grid.put(cone(1, 5), COLOR.chalk, x, level, z);
  grid.course(area, level, [COLOR.chalk], 0, (length) => tile(length, 1));
  const belfry = grow(area, -1);
  grid.put(cone(2, 4), COLOR.gold, belfry.x + 1, level + 4, belfry.z + 1);
  level = canopy(grid, belfry, level, 2);
  grid.put(spire(4, 16), COLOR.copper, belfry.x, level, belfry.z);
  grid.put(cone(1, 3), COLOR.gold, belfry.x + 1.5, level + 16, belfry.z + 1.5);
}

/** A temple: a cella inside a ring of columns, on a step, under a low pediment. Its sides are 10 long. */
export function temple(grid: StudGrid, area: Area): void {
  grid.course(area, 0, STONE, 0, strip);
  const cella = grow(area, -2);
  for (const side of SIDES) {
    for (const along of side % 2 ? [3, 6] : [0, 3, 6, 9]) {
      for (let i = 0; i < 2; i++) grid.putOn(area, side, along, 1 + i * 6, round(6), COLOR.chalk);
      grid.putOn(area, side, along, 13, plate(1, 1), COLOR.stone);
    }
  }
  storey(grid, cella, 0, MASONRY[3], true);
  grid.course(cella, 13, STONE, 0, strip);
  grid.pave(area, 0, STONE, tile);
  grid.course(area, 14, [COLOR.chalk]);
  grid.course(area, 17, [COLOR.blue], 1, strip);
  gableRoof(grid, area, 18, COLOR.terracotta, [COLOR.chalk], false, 2);
}

/** A square hall under a dome, with a turret at each corner. Its area is 8 × 8. */
export function hall(grid: StudGrid, area: Area, masonry: number[], storeys: number): void {
  let level = 0;
  for (let i = 0; i < storeys; i++) level = storey(grid, area, level, masonry, i === 0);
  grid.put(plate(area.width, area.depth), COLOR.stone, area.x, level++, area.z);
  for (const [x, z] of cornersOf(area)) {
    grid.put(round(4), COLOR.chalk, x, level, z);
    grid.put(cone(1, 3), COLOR.copper, x, level + 4, z);
  }
  grid.course(area, level, [COLOR.chalk], 0, (length) => tile(length, 1));
  const drum = grow(area, -1);
  grid.course(drum, level, masonry);
  grid.course(drum, level + COURSE, [COLOR.chalk], 1, (length) => tile(length, 1));
  grid.put(brick(4, 4, 4), COLOR.chalk, drum.x + 1, level, drum.z + 1);
  grid.put(dome(6), COLOR.copper, drum.x, level + 4, drum.z);
  grid.put(cone(1, 4), COLOR.gold, drum.x + 2.5, level + 13, drum.z + 2.5);
}

/** Four columns under a dome. Its area is 4 × 4. */
export function pavilion(grid: StudGrid, area: Area): void {
  const level = canopy(grid, area, 0, 3);
  grid.pave(area, 0, STONE, tile);
  grid.put(dome(4), COLOR.copper, area.x, level, area.z);
}

/** Round and leafy, or a cypress. */
export function tree(grid: StudGrid, x: number, z: number, isLeafy: boolean): void {
  const trunk = isLeafy ? 6 : 2;
  grid.put(round(trunk), COLOR.timber, x, 0, z);
  if (!isLeafy) {
    grid.put(cone(2, 7), COLOR.leaf, x - 0.5, trunk, z - 0.5);
    return grid.put(cone(2, 9), COLOR.leaf, x - 0.5, trunk + 4, z - 0.5);
  }
  [
    [1, 3],
    [3, 1],
    [3, 3],
    [3, 3],
    [3, 1],
    [1, 3],
    [1, 1],
  ].forEach(([width, depth], i) => {
    const color = i % 2 ? COLOR.youngLeaf : COLOR.leaf;
    grid.put(plate(width, depth), color, x - (width - 1) / 2, trunk + i, z - (depth - 1) / 2);
  });
}

/** Four courses with windows and a band of plates. Returns the level above. */
function storey(grid: StudGrid, area: Area, level: number, masonry: number[], hasDoor: boolean): number {
  for (const side of SIDES) {
    const length = lengthOf(area, side);
    if (hasDoor && side === 0) {
      const along = doorAlong(length);
      grid.putOn(area, side, along, level, door(), grid.pick([COLOR.timber, COLOR.leaf, COLOR.slate]));
      grid.putOn(area, side, along - 1, level + 3 * COURSE, arch(), COLOR.chalk);
    }
    for (const along of BAYS[length].slice(hasDoor && side === 0 ? 1 : 0)) {
      grid.putOn(area, side, along, level + COURSE, window(), COLOR.chalk);
    }
  }
  for (let i = 0; i < 4; i++) grid.course(area, level + i * COURSE, hasDoor && i === 0 ? STONE : masonry, i);
  grid.course(area, level + 4 * COURSE, [COLOR.chalk], 0, strip);
  return level + 4 * COURSE + 1;
}

/** Columns at the corners of a 4 × 4 area, arches and a plate. Returns the level above. */
function canopy(grid: StudGrid, area: Area, level: number, courses: number): number {
  for (const [x, z] of cornersOf(area)) grid.put(round(courses * COURSE), COLOR.chalk, x, level, z);
  level += courses * COURSE;
  for (const side of [0, 2]) grid.putOn(area, side, 0, level, arch(), COLOR.stone);
  for (const side of [1, 3]) grid.putOn(area, side, 1, level + 2, strip(2), COLOR.stone);
  grid.put(plate(4, 4), COLOR.chalk, area.x, level + COURSE, area.z);
  return level + COURSE + 1;
}

/** The ridge runs from front to back. Stepped gables rise above the roof; plain ones stay under it. */
function gableRoof(
  grid: StudGrid,
  area: Area,
  level: number,
  roofing: number,
  masonry: number[],
  isStepped: boolean,
  rise: number,
): void {
  const inset = isStepped ? 1 : 0;
  for (let step = -1; step < area.width / 2; step++, level += rise) {
    const width = area.width - 2 * step;
    const tier = { x: area.x + step, z: area.z + inset, width, depth: area.depth - 2 * inset };
    for (let along = 0; along < tier.depth; along += 2) {
      if (width === 2) grid.putOn(tier, 1, along, level, ridge(2, rise), roofing);
      else for (const side of [1, 3]) grid.putOn(tier, side, along, level, slope(2, rise), roofing);
    }
    const margin = Math.max(step, 0);
    const gable = { ...area, x: area.x + margin, width: area.width - 2 * margin };
    grid.course(gable, level, masonry, step + 1, (length) => brick(length, 1, rise), [0, 2]);
    if (!isStepped || step < 0) continue;
    for (const side of [0, 2]) {
      for (const along of [0, gable.width - 1])
        grid.putOn(gable, side, along, level + rise, tile(1, 1), COLOR.chalk);
    }
  }
}

function cornersOf({ x, z, width, depth }: Area): number[][] {
  return [x, x + width - 1].flatMap((u) => [z, z + depth - 1].map((v) => [u, v]));
}
