import { expect, test } from 'vitest';
import { Tuner } from '../../../addons/occlusion/tuner.js';

/** Plays frames whose times are made up, and returns the mean. */
function play(tuner, clock, frames, costs, faces = 1e5) {
  const start = clock.now;
  for (let frame = 0; frame < frames; frame++) {
    const trial = tuner.nextTrial(clock.now, faces);
    const ms = costs[trial ?? tuner.best];
    clock.now += ms;
    if (trial) tuner.report(clock.now, ms);
  }
  return (clock.now - start) / frames;
}

test.each([
  ['builtin', { builtin: 20, facing: 60, occlusion: 300 }],
  ['facing', { builtin: 40, facing: 30, occlusion: 33 }],
  ['occlusion', { builtin: 200, facing: 150, occlusion: 40 }],
])('settles on %s where that is fastest, and spends little on finding out', (best, costs) => {
  const tuner = new Tuner();
  expect(play(tuner, { now: 0 }, 5000, costs)).toBeLessThan(costs[best] * 1.02);
  expect(tuner.best).toBe(best);
});

test('looks again at once when the scene changes, and in time when only the view does', () => {
  const tuner = new Tuner();
  const clock = { now: 0 };
  play(tuner, clock, 50, { builtin: 200, facing: 150, occlusion: 40 });
  play(tuner, clock, 12, { builtin: 20, facing: 60, occlusion: 300 }, 1e6);
  expect(tuner.best).toBe('builtin');
  play(tuner, clock, 3000, { builtin: 40, facing: 20, occlusion: 300 }, 1e6);
  expect(tuner.best).toBe('facing');
});
