// p5 finds a solid's geometry by a name that it spells out anew for each call, which takes longer than all that we
// do with it. So each solid's last name is kept, with the numbers that it was made from.

/** What gathers a solid. */
interface Gatherer {
  readonly names: ReturnType<typeof createNames>;
  solid(name: string, x: number, y: number, z: number): boolean;
}

export type SolidName = 'box' | 'plane' | 'sphere' | 'ellipsoid' | 'cylinder' | 'cone' | 'torus';

type Argument = number | undefined;
type Solid = (canvas: Gatherer, a: Argument, b: Argument, c: Argument, d: Argument, e: Argument) => boolean;

/** The name of a solid in p5's cache. */
export class CacheName {
  #ratio = NaN;
  #detailX = 0;
  #detailY = 0;
  #name = '';

  constructor(readonly spell: (detail: string, ratio: number) => string) {}

  for(detailX: number, detailY: number, ratio = 0): string {
    if (detailX === this.#detailX && detailY === this.#detailY && ratio === this.#ratio) return this.#name;
    this.#detailX = detailX;
    this.#detailY = detailY;
    this.#ratio = ratio;
    return (this.#name = this.spell(`${detailX}|${detailY}`, ratio));
  }
}

export const createNames = (): Record<Exclude<SolidName, 'sphere'>, CacheName> => ({
  box: new CacheName((detail) => `box|${detail}`),
  plane: new CacheName((detail) => `plane|${detail}`),
  ellipsoid: new CacheName((detail) => `ellipsoid|${detail}`),
  cylinder: new CacheName((detail) => `cylinder|${detail}|true|true`),
  cone: new CacheName((detail) => `cone|${detail}|true`),
  torus: new CacheName((detail, ratio) => `torus|${ratio.toPrecision(4)}|${detail}`),
});

/** For each solid, how many numbers it takes, and how it is gathered from them with p5's defaults. */
export const SOLIDS: Record<SolidName, [count: number, gather: Solid]> = {
  box: [5, (canvas, x = 50, y = x, z = y, u = 4, v = 4) => canvas.solid(canvas.names.box.for(u, v), x, y, z)],
  plane: [4, (canvas, x = 50, y = x, u = 1, v = 1) => canvas.solid(canvas.names.plane.for(u, v), x, y, 1)],
  sphere: [3, (canvas, r = 50, u = 24, v = 16) => canvas.solid(canvas.names.ellipsoid.for(u, v), r, r, r)],
  ellipsoid: [
    5,
    (canvas, x = 50, y = x, z = x, u = 24, v = 16) => canvas.solid(canvas.names.ellipsoid.for(u, v), x, y, z),
  ],
  cylinder: [
    4,
    (canvas, r = 50, h = r, u = 24, v = 1) => canvas.solid(canvas.names.cylinder.for(u, v), r, h, r),
  ],
  cone: [4, (canvas, r = 50, h = r, u = 24, v = 1) => canvas.solid(canvas.names.cone.for(u, v), r, h, r)],
  torus: [
    4,
    (canvas, r = 50, tube = 10, u = 24, v = 16) =>
      r !== 0 && tube !== 0 && canvas.solid(canvas.names.torus.for(u, v, tube / r), r, r, r),
  ],
};
