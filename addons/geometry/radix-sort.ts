import type { Steps } from './steps.js';

const BITS = 11;
const MASK = (1 << BITS) - 1;

/**
 * The numbers of `keys` in the order of their values, which have at most `bits` bits. Equal keys keep their
 * order. The result is `order` or `spare`; both must be as long as `keys`.
 */
export function* sortedOrder(
  keys: Uint32Array,
  bits: number,
  order: Uint32Array,
  spare: Uint32Array,
): Steps<Uint32Array> {
  for (let i = 0; i < keys.length; i++) order[i] = i;
  for (let shift = 0; shift < bits; shift += BITS) {
    sortByDigit(keys, shift, order, spare);
    [order, spare] = [spare, order];
    yield;
  }
  return order;
}

function sortByDigit(keys: Uint32Array, shift: number, from: Uint32Array, to: Uint32Array): void {
  const starts = new Uint32Array(MASK + 2);
  for (let i = 0; i < keys.length; i++) starts[((keys[i] >>> shift) & MASK) + 1]++;
  for (let digit = 0; digit < MASK; digit++) starts[digit + 1] += starts[digit];
  for (let i = 0; i < keys.length; i++) to[starts[(keys[from[i]] >>> shift) & MASK]++] = from[i];
}
