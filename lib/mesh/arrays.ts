export type Numbers = Float32Array | Float64Array | Int32Array | Uint32Array | Uint8Array;

/** The rows `picks` of a table that is `width` numbers wide. */
export function gather<T extends Numbers>(table: T, width: number, picks: Uint32Array | Int32Array): T {
  const rows = like(table, picks.length * width);
  for (let i = 0, to = 0; i < picks.length; i++) {
    for (let from = picks[i] * width, end = to + width; to < end;) rows[to++] = table[from++];
  }
  return rows;
}

/** One array after the other. With nothing to add, it is `first` itself. */
export function joined(first: Float32Array, second: ArrayLike<number>): Float32Array {
  if (second.length === 0) return first;
  const both = new Float32Array(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}

export function doubled<T extends Numbers>(numbers: T): T {
  const larger = like(numbers, Math.max(numbers.length * 2, 600));
  larger.set(numbers);
  return larger;
}

function like<T extends Numbers>(numbers: T, length: number): T {
  return new (numbers.constructor as new (length: number) => T)(length);
}
