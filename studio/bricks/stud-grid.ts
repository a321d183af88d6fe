// Places parts on a grid of studs, with heights in plates above the ground.
import { brick, PLATE, STUD, type Part } from './parts.js';
import { LDrawWriter } from './ldraw-writer.js';

/** A rectangle of studs. */
export interface Area {
  readonly x: number;
  readonly z: number;
  readonly width: number;
  readonly depth: number;
}

/** Quarter turns from the front, which faces −z. Side 1 faces +x. */
export const SIDES = [0, 1, 2, 3];

export const grow = ({ x, z, width, depth }: Area, by: number): Area => ({
  x: x - by,
  z: z - by,
  width: width + 2 * by,
  depth: depth + 2 * by,
});

export const lengthOf = (area: Area, side: number): number => (side % 2 ? area.depth : area.width);

/** Mulberry32: numbers from 0 up to 1, the same for the same seed. */
export function seededRandom(seed: number): () => number {
  return () => {
    seed = (seed + 0x6d2b79f5) | 0;
    let mixed = Math.imul(seed ^ (seed >>> 15), seed | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

export class StudGrid {
  readonly model: LDrawWriter;
  private readonly taken = new Set<string>();

  constructor(
    name: string,
    title: string,
    readonly random: () => number,
    /** The first copy of each part, by name. The grids of one town share them, so that each is written once. */
    private readonly parts: Map<string, Part>,
  ) {
    this.model = new LDrawWriter(name, title, 'Model');
  }

  pick<T>(choices: readonly T[]): T {
    return choices[Math.floor(this.random() * choices.length)];
  }

  /** Puts a part, facing `side`, with the least corner of its footprint at x, z and its bottom at `level`. */
  put(part: Part, color: number, x: number, level: number, z: number, side = 0): void {
    const [width, depth] = side % 2 ? [part.depth, part.width] : [part.width, part.depth];
    const top = level + part.height;
    if (!this.parts.has(part.name)) this.parts.set(part.name, part);
    this.model.add(
      this.parts.get(part.name)!,
      [(x + width / 2) * STUD, -top * PLATE, (z + depth / 2) * STUD],
      [1, 1, 1],
      color,
      side,
    );
    for (const cell of cells({ x, z, width, depth }, level, top)) this.taken.add(cell);
  }

  /** Puts a part against the inside of one side of an area, `along` studs from its end. */
  putOn(area: Area, side: number, along: number, level: number, part: Part, color: number): void {
    const [x, z] = corner(area, side, along, part.depth);
    this.put(part, color, x, level, z, side);
  }

  isFree(area: Area, level: number, top = level + 1): boolean {
    return cells(area, level, top).every((cell) => !this.taken.has(cell));
  }

  /** One course round an area, wherever there is room. Odd courses break the joints of even ones. */
  course(
    area: Area,
    level: number,
    colors: number[],
    bond = 0,
    make = (length: number) => brick(length, 1),
    sides = SIDES,
  ): void {
    for (const side of sides.toSorted((a, b) => ((a + bond) % 2) - ((b + bond) % 2))) {
      const end = lengthOf(area, side);
      const isFree = (along: number): boolean => {
        const [x, z] = corner(area, side, along, 1);
        return along < end && this.isFree({ x, z, width: 1, depth: 1 }, level);
      };
      for (let along = 0; along < end; along++) {
        if (!isFree(along)) continue;
        let length = 1;
        while (isFree(along + length) && (along + length + 2 * bond + (side % 2)) % 4 !== 0) length++;
        this.putOn(area, side, along, level, make(length), this.pick(colors));
      }
    }
  }

  /** Covers the free part of an area with 2 × 2 parts, and what is left with 1 × 1. */
  pave(area: Area, level: number, colors: number[], make: (width: number, depth: number) => Part): void {
    for (const size of [2, 1]) {
      for (let x = area.x; x + size <= area.x + area.width; x++) {
        for (let z = area.z; z + size <= area.z + area.depth; z++) {
          if (this.isFree({ x, z, width: size, depth: size }, level))
            this.put(make(size, size), this.pick(colors), x, level, z);
        }
      }
    }
  }
}

function corner(
  { x, z, width, depth }: Area,
  side: number,
  along: number,
  thickness: number,
): [number, number] {
  if (side % 2) return [side === 1 ? x + width - thickness : x, z + along];
  return [x + along, side === 2 ? z + depth - thickness : z];
}

function cells({ x, z, width, depth }: Area, level: number, top: number): string[] {
  const keys = [];
  for (let i = x; i < x + width; i++) {
    for (let k = z; k < z + depth; k++) for (let y = level; y < top; y++) keys.push(`${i} ${y} ${k}`);
  }
  return keys;
}
