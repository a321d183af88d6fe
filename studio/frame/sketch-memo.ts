import type p5 from 'p5';
import type { Studio } from '../definition.js';
import { scramble } from './scramble.js';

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
