import type p5 from 'p5';
import type { Studio } from '../definition.js';

export function createMemo(p: p5, currentSeed: () => number): Studio['memo'] {
  const kept = new Map<string, { key: unknown[]; result: unknown }>();
  return <T>(name: string, inputs: readonly unknown[], make: () => T) => {
    const key = [currentSeed(), ...inputs];
    // The random numbers that follow must be the same whether or not `make` runs.
    const resume = p.random(2 ** 32);
    const old = kept.get(name);
    if (old?.key.length !== key.length || old.key.some((input, i) => !Object.is(input, key[i]))) {
      p.randomSeed(scramble(currentSeed()));
      const result = make();
      const stale = old?.result as p5.Geometry | undefined;
      if (stale !== result && stale?.vertices && stale.faces) p.freeGeometry(stale);
      kept.set(name, { key, result });
    }
    p.randomSeed(resume);
    return kept.get(name)!.result as T;
  };
}

/** p5's generator is linear, so seeds 1, 2, 3 would start almost alike. This is MurmurHash3's finaliser. */
export function scramble(seed: number): number {
  seed = Math.imul(seed ^ (seed >>> 16), 0x85ebca6b);
  seed = Math.imul(seed ^ (seed >>> 13), 0xc2b2ae35);
  return (seed ^ (seed >>> 16)) >>> 0;
}
