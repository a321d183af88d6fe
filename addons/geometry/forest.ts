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

/** A forest in which each of `count` members is alone. */
export function singletons(count: number): Int32Array {
  const forest = new Int32Array(count);
  for (let member = 0; member < count; member++) forest[member] = member * 2;
  return forest;
}

/** Rewrites each entry of a forest as twice the number of its tree, plus 1 if against it. Counts the trees. */
export function numberTrees(forest: Int32Array): number {
  let count = 0;
  for (let member = 0; member < forest.length; member++) {
    const parent = forest[member];
    forest[member] = parent >> 1 === member ? 2 * count++ : forest[parent >> 1] ^ (parent & 1);
  }
  return count;
}
