import { doubled, type Numbers } from '../../lib/mesh/arrays.js';

/** A typed array that grows, three numbers at a time. */
export class List<T extends Numbers> {
  length = 0;

  constructor(public items: T) {}

  add(a: number, b: number, c: number): void {
    if (this.length + 3 > this.items.length) this.items = doubled(this.items);
    const { items, length } = this;
    items[length] = a;
    items[length + 1] = b;
    items[length + 2] = c;
    this.length = length + 3;
  }

  done(): T {
    return this.items.subarray(0, this.length) as T;
  }
}

/** A first size for a list of what a file holds. It spares copying, and pages that are never written cost nothing. */
export const roomFor = (file: Uint8Array, bytesPerNumber: number): number =>
  Math.min(Math.ceil(file.length / bytesPerNumber), 2 ** 23);

export const floats = (room = 12): List<Float32Array> => new List(new Float32Array(room));
export const doubles = (): List<Float64Array> => new List(new Float64Array(12));
export const integers = (room = 12): List<Int32Array> => new List(new Int32Array(room));
