// Random sequences of calls, with fastDrawing() and without. BATCHING_RUNS=2000 plays more of them.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bundle } from '../../support/browser.js';
import { onEachLine } from '../../support/each-line.js';
import { culling, otherSettings, programs } from './programs.js';

const RUNS = Number(process.env.BATCHING_RUNS ?? 16);

/** Pixels that may be more than 2/255 apart, where an edge passes through a pixel's centre. */
const EDGE_PIXELS = 3;

onEachLine(({ open, line }) => {
  /** Returns the totals of differing and of covered pixels. */
  async function check(options, ...kinds) {
    const page = await open();
    await page.addScriptTag({ content: await bundle('test/addons/batching/player.js', 'Player') });
    await page.evaluate(async (options) => void (window.play = await Player.start(options)), options);
    const total = { differing: 0, covered: 0 };
    const holds = async (program) => {
      const { differing, covered, faces, changedState } = await page.evaluate(
        (calls) => play(calls),
        program,
      );
      expect(differing).toBeLessThanOrEqual(EDGE_PIXELS);
      expect(faces[1]).toBe(faces[0]);
      expect(changedState).toEqual([]);
      total.differing += differing;
      total.covered += covered;
    };
    for (const [kind, numRuns] of kinds)
      await fc.assert(fc.asyncProperty(programs(line, kind), holds), { numRuns });
    expect(total.covered).toBeGreaterThan(RUNS * 100);
    return total;
  }

  test("any calls give p5's picture, state and face count, with the library's other settings too", async () => {
    await check(
      {},
      [{}, RUNS],
      [{ lit: false, settings: culling }, RUNS * 2],
      [{ lit: false, settings: fc.oneof(culling, otherSettings) }, RUNS / 2],
    );
  }, 3_600_000);

  test('with antialiasing, under 0.2% of the covered pixels differ', async () => {
    const { differing, covered } = await check({ antialias: true }, [{ lit: false }, RUNS]);
    expect(differing / covered).toBeLessThan(0.002);
  }, 3_600_000);
});
