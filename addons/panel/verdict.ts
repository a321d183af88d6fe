// What a race's figures allow us to say.
import { ms, times } from '../text/index.js';

/** Milliseconds a frame, over the rounds of a race. */
export interface Spread {
  median: number;
  least: number;
  most: number;
}

export function spreadOf(rounds: number[]): Spread {
  return { median: median(rounds), least: Math.min(...rounds), most: Math.max(...rounds) };
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** A lead counts only if it is over 5%, and the slowest round of one beats the fastest of the other. */
export function beats(a: Spread, b: Spread): boolean {
  return a.most < b.least && a.median * 1.05 < b.median;
}

/**
 * The fastest of the methods that clearly beat no culling, followed by every rival that it did not clearly beat.
 * Empty if none did.
 */
export function winnersOf<Method extends Spread>(methods: Method[], none: Spread): Method[] {
  const ranked = methods.toSorted((a, b) => a.median - b.median);
  const best = ranked.find((method) => beats(method, none));
  return best ? [best, ...ranked.filter((other) => other !== best && !beats(best, other))] : [];
}

/** One plain sentence on what won. */
export function verdictOn(methods: (Spread & { label: string })[], none: Spread): string {
  const winners = winnersOf(methods, none);
  const [best] = winners;
  if (!best) {
    return `No way of culling clearly beat drawing every face here, which took ${ms(none.median)} ms a frame.`;
  }
  const names = new Intl.ListFormat('en-GB').format(winners.map(({ label }) => label));
  const outcome = winners.length > 1 ? `tied for first here, ${best.label}` : 'won here,';
  return `${names} ${outcome} at ${ms(best.median)} ms a frame: ${times(none.median / best.median)} as fast as no culling.`;
}
