/** Anything with x, y and z: a `Vector3f`, a `p5.Vector` or a plain object. */
export interface Point {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

/** The teaching vector. Its methods return new vectors, so an expression reads like its formula. */
export class Vector3f implements Point {
  constructor(
    public x = 0,
    public y = 0,
    public z = 0,
  ) {}

  add(other: Point): Vector3f {
    return new Vector3f(this.x + other.x, this.y + other.y, this.z + other.z);
  }

  sub(other: Point): Vector3f {
    return subtract(this, other);
  }

  mult(factor: number): Vector3f {
    return new Vector3f(this.x * factor, this.y * factor, this.z * factor);
  }

  mag(): number {
    return Math.hypot(this.x, this.y, this.z);
  }

  /** Of length one. The zero vector has no direction and stays zero. */
  normalize(): Vector3f {
    return this.mult(1 / (this.mag() || 1));
  }
}

/** The vector that leads from `b` to `a`. */
export function subtract(a: Point, b: Point): Vector3f {
  return new Vector3f(a.x - b.x, a.y - b.y, a.z - b.z);
}

/** |a||b|·cos θ: positive when the two point the same way, zero at a right angle. */
export function dot(a: Point, b: Point): number {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

/** At a right angle to both, and as long as the parallelogram between them is large. */
export function cross(a: Point, b: Point): Vector3f {
  return new Vector3f(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}
