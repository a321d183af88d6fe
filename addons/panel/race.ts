// A race on a running sketch: the modes take turns at its own frames.
import { cullModes, type CullMode } from './modes.js';
import { spreadOf, type Spread } from './verdict.js';

const ROUNDS = 3;
/** A stretch of frames lasts until it has had both of these. */
const WARM_UP = { frames: 1, ms: 60 };
const TURN = { frames: 2, ms: 200 };
/** 'auto' tries its ways out before it settles, once. */
const LEARNING = { frames: 4, ms: 1200 };

export type Standings = Record<CullMode, Spread>;

/** Yields the mode for each next frame and how far the race has come, and is sent that frame's time. */
export type Race = Generator<[mode: CullMode, progress: number], Standings, number>;

export function* race(): Race {
  const rounds = cullModes.map((): number[] => []);
  for (let round = 0, turn = 0; round < ROUNDS; round++) {
    // Every other round runs backwards, so that a sketch that grows heavier favours nobody.
    for (const mode of round % 2 ? cullModes.toReversed() : cullModes) {
      const progress = turn++ / (ROUNDS * cullModes.length);
      yield* stretch(mode, progress, mode === 'auto' && round === 0 ? LEARNING : WARM_UP);
      rounds[cullModes.indexOf(mode)].push(yield* stretch(mode, progress, TURN));
    }
  }
  return Object.fromEntries(cullModes.map((mode, i) => [mode, spreadOf(rounds[i])])) as Standings;
}

/** Returns the mean frame time. */
function* stretch(
  mode: CullMode,
  progress: number,
  least: typeof TURN,
): Generator<[CullMode, number], number, number> {
  const start = performance.now();
  let [frames, total] = [0, 0];
  for (; frames < least.frames || performance.now() - start < least.ms; frames++)
    total += yield [mode, progress];
  return total / frames;
}
