import { expect, test } from 'vitest';
import { onEachLine } from '../../support/each-line.js';

onEachLine(({ open }) => {
  /** A global-mode sketch. `frames` notes how each one was culled, and `reads` counts the waits for GL. */
  async function play(setup, draw) {
    const page = await open({ fresh: true });
    await page.addScriptTag({
      content: `var frames = [], reads = 0;
        function setup() {
          createCanvas(48, 48, WEBGL); cullPanel(); ${setup}
          const read = drawingContext.readPixels.bind(drawingContext);
          drawingContext.readPixels = (...args) => (reads++, read(...args));
        }
        function draw() { background(0); noStroke(); ${draw}; frames.push(cullStats()); }
        if (!p5.instance) new p5();`,
    });
    await page.waitForSelector('#readout dd');
    return page;
  }
  const rows = (page, id) =>
    page.$$eval(`#${id} div`, (rows) =>
      Object.fromEntries(rows.map(({ children: [a, b] }) => [a.textContent, b.textContent])),
    );
  const checked = (page) => page.inputValue('[name=cull]:checked');

  test("the toggle wins over the sketch's calls, but for what the sketch leaves unculled", async () => {
    const page = await play(
      'noLoop();',
      `cullFace('back'); cullMethod('builtin'); box(20); push(); cullFace('none'); box(9); pop()`,
    );
    expect(await checked(page)).toBe('builtin');
    expect(await rows(page, 'readout')).toMatchObject({ fps: 'still', 'GL decides on': '12' });
    for (const [mode, faces] of [
      ['manual', '14 of 24'],
      ['none', '24 of 24'],
    ]) {
      await page.check(`[value=${mode}]`);
      await expect.poll(async () => (await rows(page, 'readout'))['Faces submitted']).toBe(faces);
      expect(await rows(page, 'readout')).not.toHaveProperty('GL decides on');
    }
    await page.evaluate(() => remove());
    await expect.poll(() => page.locator('.p5-cull-panel').count()).toBe(0);
  });

  test('a running sketch is left as it is, and most of its frames do not wait for GL', async () => {
    const page = await play('', 'box(20)');
    await page.waitForFunction(() => frames.length >= 40);
    expect(await checked(page)).toBe('none');
    const { count, reads, culled } = await page.evaluate(() => ({
      count: frames.length,
      reads,
      culled: frames.some(({ leftToGL, tests }) => leftToGL + tests > 0),
    }));
    expect(culled).toBe(false);
    // A timed frame waits twice.
    expect(reads / 2).toBeLessThanOrEqual(1 + count / 4);
    expect(Object.keys(await rows(page, 'readout'))).toEqual([
      'fps',
      'Frame',
      'Script',
      'Faces submitted',
      'CPU culling',
    ]);
  });
});

onEachLine(
  ({ open }) => {
    test('the race runs every method on the sketch, gives a verdict, and leaves the sketch as it was', async () => {
      const page = await open();
      await page.evaluate(async () => {
        const p = (window.p = await Kit.sketch({ width: 16 }));
        window.kinds = new Set();
        p.cullPanel();
        p.draw = () => {
          p.noStroke();
          p.box(8);
          const { submitted, leftToGL, tests } = p.cullStats();
          kinds.add((window.last = [submitted, leftToGL, tests].join()));
        };
      });
      await page.click('button');
      expect(await page.innerText('button')).toBe('Stop');
      expect(await page.innerText('[role=status]:not(:empty)')).toMatch(
        /(won|tied for first) here|^No way of culling/,
      );
      expect(await page.locator('#standings dt').allInnerTexts()).toEqual([
        'None',
        'Manual',
        'Static',
        'Built-in',
        'Auto',
      ]);
      await page.waitForFunction(() => last === '12,0,0');
      // None, the CPU test, the same remembered, and GL.
      expect(await page.evaluate(() => [p.isLooping(), [...kinds]])).toEqual([
        false,
        ['12,0,0', '2,0,1', '2,0,0', '12,12,0'],
      ]);
    });
  },
  { lines: ['2.x'] },
);
