import { doorAlong, hall, house, MASONRY, pavilion, temple, tower, tree } from './buildings.js';
import { COLOR, COLOR_DEFINITIONS } from './palette.js';
import { baseplate, round, STUD, tile, type Part } from './parts.js';
import { LDrawWriter } from './ldraw-writer.js';
import { grow, seededRandom, StudGrid, type Area } from './stud-grid.js';

export interface TownOptions {
  /** About how many triangles: from 10,000, a pavilion, through a few houses to a town of millions. */
  readonly triangles?: number;
  readonly seed?: number;
}

interface Design {
  readonly title: string;
  readonly width: number;
  readonly depth: number;
  readonly storeys: number;
  readonly build: (grid: StudGrid, area: Area, masonry: number[], storeys: number) => void;
}

const design = (
  title: string,
  build: Design['build'],
  width: number,
  depth: number,
  storeys = 1,
): Design => ({ title, build, width, depth, storeys });

const TOWER = design('Clock Tower', tower, 6, 6, 2);
const TEMPLE = design('Temple', temple, 10, 10);
const HALL = design('Domed Hall', hall, 8, 8, 2);
const TALL_HOUSE = design('Merchant House', house, 8, 8, 3);
const HOUSE = design('Town House', house, 8, 8, 2);
const COTTAGE = design('Cottage', house, 6, 6);
const PAVILION = design('Pavilion', pavilion, 4, 4);

/** The middle of a town, the designs for the rest of it, and those to fall back on as triangles run out. */
const FIRST = [TOWER, TALL_HOUSE, HOUSE, TEMPLE, HALL];
const USUAL = [
  HOUSE,
  HOUSE,
  HOUSE,
  TALL_HOUSE,
  TALL_HOUSE,
  { ...TALL_HOUSE, width: 10 },
  { ...HOUSE, width: 6 },
  HALL,
  COTTAGE,
  PAVILION,
  { ...TOWER, storeys: 3 },
];
const SMALLER = [HOUSE, COTTAGE, PAVILION];

const LOT = 14;

/**
 * A town of brick buildings as the text of a self-contained LDraw MPD, for `readMesh`. The same options
 * give the same text.
 */
export function brickTown({ triangles = 200_000, seed = 1 }: TownOptions = {}): string {
  if (!(triangles >= 10_000 && triangles <= 20e6)) {
    throw new RangeError(`p5.cull: a brick town has from 10,000 to 20 million triangles, not ${triangles}.`);
  }
  const random = seededRandom(seed);
  const parts = new Map<string, Part>();
  const lots: Lot[] = [];
  let left = triangles;
  for (;;) {
    const wish = FIRST[lots.length] ?? USUAL[Math.floor(random() * USUAL.length)];
    const masonry = MASONRY[(lots.length + 2 + (seed >>> 0) + Math.floor(lots.length / 7)) % MASONRY.length];
    const lot = firstThatFits([wish, ...SMALLER], left, (choice) => {
      // A building that will stand alone gets no more ground than it needs.
      const size = triangles < 60_000 ? choice.width + 4 : LOT;
      return buildLot(
        new StudGrid(`lot-${lots.length + 1}.ldr`, choice.title, random, parts),
        choice,
        size,
        masonry,
      );
    });
    if (!lot) break;
    lots.push(lot);
    left -= lot.grid.model.triangles;
  }
  lots.forEach((lot, i) => (left -= plant(lot, left / (lots.length - i))));

  const town = new LDrawWriter('town.ldr', 'Brick Town', 'Model');
  town.lines.push(...COLOR_DEFINITIONS);
  const places = plan(lots.length);
  lots.forEach(({ grid, size }, i) => {
    const [x, z] = places[i].map((step) => (step * (size + lots[0].size) * STUD) / 2);
    town.add(grid.model, [x, 0, z]);
  });
  return town.toMpd();
}

interface Lot {
  readonly grid: StudGrid;
  readonly size: number;
}

function firstThatFits(
  designs: Design[],
  triangles: number,
  build: (design: Design) => Lot,
): Lot | undefined {
  for (const choice of designs) {
    const lot = build(choice);
    if (lot.grid.model.triangles <= triangles) return lot;
  }
  return undefined;
}

const centred = (width: number, depth: number): Area => ({ x: -width / 2, z: -depth / 2, width, depth });

function buildLot(
  grid: StudGrid,
  { build, width, depth, storeys }: Design,
  size: number,
  masonry: number[],
): Lot {
  const ground = centred(size, size);
  const area = centred(width, depth);
  const paving = [COLOR.paving, COLOR.paving, COLOR.cobble];
  grid.put(baseplate(size), COLOR.grass, ground.x, -1, ground.z);
  build(grid, area, masonry, storeys);
  const doorway = build === temple || build === pavilion ? -1 : area.x + doorAlong(width);
  grid.pave({ x: doorway, z: ground.z, width: 2, depth: area.z - ground.z }, 0, paving, tile);
  if (size === LOT) {
    grid.course(ground, 0, paving, 0, (length) => tile(length, 1));
    const garden = grow(ground, -2);
    if (width <= 6)
      for (const x of [garden.x, -garden.x - 1]) tree(grid, x, x < 0 ? garden.z : -garden.z - 1, true);
    else if (width === 8) tree(grid, -garden.x, garden.z - 1, false);
  }
  return { grid, size };
}

/** Plants flowers in the free ground until they have cost this many triangles, and returns what they cost. */
function plant({ grid, size }: Lot, triangles: number): number {
  const flower = round(1);
  let spent = 0;
  for (let tries = 0; tries < size * size * 4 && spent + flower.triangles <= triangles; tries++) {
    const [x, z] = [0, 0].map(() => Math.floor((grid.random() - 0.5) * size));
    if (!grid.isFree({ x, z, width: 1, depth: 1 }, 0)) continue;
    grid.put(
      flower,
      grid.pick([COLOR.leaf, COLOR.youngLeaf, COLOR.leaf, COLOR.poppy, COLOR.gold, COLOR.chalk]),
      x,
      0,
      z,
    );
    spent += flower.triangles;
  }
  return spent;
}

/** The squares of a grid that lie nearest to the first lot. Those in front come first, so it stands behind. */
function plan(count: number): number[][] {
  const reach = Math.ceil(Math.sqrt(count));
  const squares = [];
  for (let z = -reach; z <= reach; z++) for (let x = reach; x >= -reach; x--) squares.push([x, z]);
  const distance = ([x, z]: number[]): number =>
    Math.max(Math.abs(x - 0.25), Math.abs(z + 0.3)) + Math.hypot(x, z) / 100;
  return squares.sort((a, b) => distance(a) - distance(b)).slice(0, count);
}
