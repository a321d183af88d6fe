// Writes LDraw files. Units are LDraw's: 20 a stud, 8 a plate, and −y is up.
import { cross, dot, subtract, Vector3f } from '../../lib/hack/vector.js';

export type Xyz = readonly [number, number, number];

const SEGMENTS = 16;
const spell = (numbers: readonly number[]): string => numbers.map((number) => +number.toFixed(4)).join(' ');

/** One block of an MPD, and how many triangles it expands to. */
export class LDrawWriter {
  #triangles = 0;
  #write?: () => void;
  readonly lines: string[] = [];
  /** The files that this one refers to, by name. */
  readonly #uses = new Map<string, LDrawWriter>();

  /** `write` adds the contents when they are first needed. For most copies of a part, they never are. */
  constructor(
    readonly name: string,
    readonly title: string,
    readonly type: 'Model' | 'Part' | 'Primitive',
    write?: () => void,
  ) {
    this.#write = write;
  }

  get triangles(): number {
    this.#finish();
    return this.#triangles;
  }

  /** A triangle or a quad, wound so that its front is on the side that `outward` points to. */
  face(corners: Xyz[], outward: Xyz, color = 16): this {
    const [a, b, c] = corners.map((corner) => new Vector3f(...corner));
    const isRight = dot(cross(subtract(b, a), subtract(c, a)), new Vector3f(...outward)) > 0;
    this.lines.push(`${corners.length} ${color} ${spell((isRight ? corners : corners.toReversed()).flat())}`);
    this.#triangles += corners.length - 2;
    return this;
  }

  /** Edge lines through these points. */
  edges(...points: Xyz[]): this {
    for (let i = 1; i < points.length; i++)
      this.lines.push(`2 24 ${spell([...points[i - 1], ...points[i]])}`);
    return this;
  }

  outline(points: Xyz[]): this {
    return this.edges(...points, points[0]);
  }

  /** A line from `a` to `b` that shows only where the curved surface through `left` and `right` turns away. */
  silhouette(a: Xyz, b: Xyz, left: Xyz, right: Xyz): this {
    this.lines.push(`5 24 ${spell([...a, ...b, ...left, ...right])}`);
    return this;
  }

  /** Refers to another file, scaled and then turned by quarters about y. */
  add(child: LDrawWriter, at: Xyz, [x, y, z]: Xyz = [1, 1, 1], color = 16, quarters = 0): this {
    const cos = Math.cos((quarters * Math.PI) / 2);
    const sin = Math.sin((quarters * Math.PI) / 2);
    const matrix = [cos * x, 0, -sin * z, 0, y, 0, sin * x, 0, cos * z];
    this.lines.push(`1 ${color} ${spell([...at, ...matrix])} ${child.name}`);
    this.#triangles += child.triangles;
    this.#uses.set(child.name, child);
    return this;
  }

  /** Adds a primitive inside out: the wall of a hollow. */
  carve(child: LDrawWriter, at: Xyz, scale: Xyz): this {
    this.lines.push('0 BFC INVERTNEXT');
    return this.add(child, at, scale);
  }

  /** The flat band between two outlines with equally many corners. */
  band(outer: Xyz[], inner: Xyz[], outward: Xyz, color = 16): this {
    outer.forEach((corner, i) => {
      const next = (i + 1) % outer.length;
      this.face([corner, outer[next], inner[next], inner[i]], outward, color);
    });
    return this;
  }

  /** Turns a profile of [radius, y], listed from the top down, about the y axis. */
  lathe(profile: number[][]): this {
    const rings = profile.map(([radius, y]) => circle(radius, y));
    for (let row = 1; row < rings.length; row++) {
      const [above, below] = [rings[row - 1], rings[row]];
      const [rise, spread] = [1, 0].map((k) => profile[row][k] - profile[row - 1][k]);
      circle(1, 0).forEach(([x, , z], i) => {
        const [next, previous] = [(i + 1) % SEGMENTS, (i + SEGMENTS - 1) % SEGMENTS];
        const corners = [above[i], below[i], below[next], above[next]];
        this.face(profile[row - 1][0] === 0 ? corners.slice(0, 3) : corners, [x * rise, -spread, z * rise]);
        if (rise !== 0) this.silhouette(above[i], below[i], below[previous], below[next]);
      });
    }
    return this;
  }

  /** This file and all that it refers to, as one MPD. */
  toMpd(): string {
    this.#finish();
    const files = new Map<string, LDrawWriter>([[this.name, this]]);
    for (const file of files.values()) for (const [name, child] of file.#uses) files.set(name, child);
    return Array.from(files.values(), ({ name, title, type, lines }) =>
      [
        `0 FILE ${name}`,
        `0 ${title}`,
        `0 Name: ${name}`,
        `0 !LDRAW_ORG Unofficial_${type}`,
        ...(type === 'Model' ? [] : ['0 BFC CERTIFY CCW']),
        ...lines,
        '',
      ].join('\n'),
    ).join('\n');
  }

  #finish(): void {
    const write = this.#write;
    this.#write = undefined;
    write?.();
  }
}

export function circle(radius: number, y: number): Xyz[] {
  return Array.from({ length: SEGMENTS }, (_, i) => {
    const angle = (2 * Math.PI * i) / SEGMENTS;
    return [radius * Math.cos(angle), y, radius * Math.sin(angle)];
  });
}

/** The corners of a level rectangle around the y axis. */
export function rectangle(halfX: number, y: number, halfZ: number): Xyz[] {
  return [
    [-halfX, y, -halfZ],
    [halfX, y, -halfZ],
    [halfX, y, halfZ],
    [-halfX, y, halfZ],
  ];
}
