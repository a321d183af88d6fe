// Union-find over things with two sides. Each entry holds twice its parent's number, plus 1 if the two are
// wound against each other.

/** Hangs the later root under the earlier, so a parent always comes before its children. */
export function join(forest: Int32Array, a: number, b: number, against: number): void {
  const p = rootOf(forest, a);
  const q = rootOf(forest, b);
  if (p >> 1 !== q >> 1) forest[Math.max(p, q) >> 1] = (Math.min(p, q) & ~1) | ((p ^ q ^ against) & 1);
}

/** Twice the number of the root, plus 1 if `member` is wound against it. */
export function rootOf(forest: Int32Array, member: number): number {
  let against = 0;
  while (forest[member] >> 1 !== member) {
    const grandparent = (forest[member] = forest[forest[member] >> 1] ^ (forest[member] & 1));
    against ^= grandparent & 1;
    member = grandparent >> 1;
  }
  return member * 2 + against;
}
