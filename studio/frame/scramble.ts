/** p5's generator is linear, so seeds 1, 2, 3 would start almost alike. This is MurmurHash3's finaliser. */
export function scramble(seed: number): number {
  seed = Math.imul(seed ^ (seed >>> 16), 0x85ebca6b);
  seed = Math.imul(seed ^ (seed >>> 13), 0xc2b2ae35);
  return (seed ^ (seed >>> 16)) >>> 0;
}
