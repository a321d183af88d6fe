// What the figures allow us to say.
import { beats, verdictOn, winnersOf, type Spread } from '../../addons/panel/index.js';
import { culls, METHODS, type Method } from './methods.js';
import { isSame, type Difference } from './pictures.js';

export interface Timing extends Difference, Spread {
  name: Method;
}

/** A time says nothing if the picture is empty, or if culling has made it another one. */
export function counts(result: Timing): boolean {
  return culls(result.name) ? isSame(result) : result.covered > 0;
}

/** The culling methods that drew the right picture, fastest first. */
function ranked(results: Timing[]): Timing[] {
  return results.filter((result) => culls(result.name) && counts(result)).sort((a, b) => a.median - b.median);
}

export interface Gains {
  /** p5's shader over `fastLighting()`, neither culling. */
  shader: number;
  /** `fastLighting()` over `fastDrawing()`, which includes it. */
  batching: number;
  /** No culling over the best method, both with `fastDrawing()`. */
  culling: number;
  best: Method;
}

export function gainsOf(results: Timing[]): Gains | undefined {
  const [plain, lit, none] = ['plain', 'lit', 'none'].map((method) =>
    results.find(({ name }) => name === method)!,
  );
  const [best = ranked(results)[0]] = winnersOf(ranked(results), none);
  return (
    best && {
      shader: plain.median / lit.median,
      batching: lit.median / none.median,
      culling: none.median / best.median,
      best: best.name,
    }
  );
}

/** One plain sentence on what won. */
export function verdictOf(results: Timing[]): string {
  const methods = ranked(results);
  if (methods.length === 0)
    return 'Nothing won here: with culling on, this camera sees nothing of the model.';
  const none = results.find(({ name }) => name === 'none')!;
  return verdictOn(
    methods.map((method) => ({ ...method, label: METHODS[method.name].label })),
    none,
  );
}

export interface Crossing {
  /** The faster of the two from here on. */
  ahead: Method;
  behind: Method;
  triangles: number;
  ms: number;
}

/** Where one method, clearly behind another on smaller scenes, gets clearly ahead of it. */
export function crossingsOf(sweep: { triangles: number; results: Timing[] }[]): Crossing[] {
  const crossings: Crossing[] = [];
  const methods = sweep[0]?.results.map(({ name }) => name) ?? [];
  for (const ahead of methods) {
    for (const behind of methods) {
      const steps = sweep.flatMap(({ triangles, results }) => {
        const [a, b] = [ahead, behind].map((method) =>
          results.find((result) => result.name === method && counts(result)),
        );
        return a && b ? [{ triangles, a, b, gap: Math.log(a.median / b.median) }] : [];
      });
      let trailing = false;
      for (const [i, { a, b }] of steps.entries()) {
        if (beats(b, a)) trailing = true;
        if (!trailing || !beats(a, b)) continue;
        trailing = false;
        // The chart's axes are logarithmic, and its lines straight from step to step.
        const last = steps.findLastIndex(({ gap }, k) => k < i && gap >= 0);
        const [from, to] = [steps[last], steps[last + 1]];
        const between = (x: number, y: number) => x * (y / x) ** (from.gap / (from.gap - to.gap));
        const triangles = between(from.triangles, to.triangles);
        crossings.push({ ahead, behind, triangles, ms: between(from.a.median, to.a.median) });
      }
    }
  }
  return crossings.sort((a, b) => a.triangles - b.triangles);
}
