import { afterEach, describe, expect } from 'vitest';
import { bundle, loadP5, serveFiles, sharedBrowser } from './browser.js';

/** Tabs that earlier tests are done with. A new document in one takes a quarter of the time of a new tab. */
const blankTabs = [];
/** For each p5 line, a document whose GL contexts have their shaders compiled already. */
const warmTabs = new Map();

/**
 * Defines tests once for each p5 line. `define` gets `run(fn, argument)`, which calls `fn` in a page that has p5,
 * `Cull` and `Kit`, and `open(options)`, which returns such a page. An uncaught error fails the test.
 *
 * Tests follow one another in one document, and the sketches of `Kit.sketch()` are removed in between. One that
 * leaves more behind, as a global-mode sketch does, passes `{ fresh: true }` or any other option.
 */
export function onEachLine(
  define,
  { files, lines = process.env.P5_BUILDS?.split(',') ?? ['2.x', '1.x'] } = {},
) {
  const lent = [];
  afterEach(async ({ task }) => {
    const errors = lent.flatMap(({ page }) => page.errors.splice(0));
    for (const { page, warmFor } of lent.splice(0)) {
      // After a failure it may still be busy.
      if (task.result?.state === 'fail') await page.close();
      if (page.isClosed()) continue;
      await (warmFor ? page.evaluate(() => Kit.removeSketches()) : page.goto('about:blank'));
      await page.unrouteAll({ behavior: 'ignoreErrors' });
      page.removeAllListeners('console');
      if (warmFor && !warmTabs.has(warmFor)) warmTabs.set(warmFor, page);
      else blankTabs.push(page.removeAllListeners('pageerror'));
    }
    expect(errors).toEqual([]);
  });

  describe.each(lines)('p5 %s', (line) => {
    const open = async (options) => {
      const warm = options ? undefined : warmTabs.get(line);
      const page = warm ?? blankTabs.pop() ?? (await (await sharedBrowser()).newPage());
      lent.push({ page, warmFor: options ? undefined : line });
      if (warm) {
        warmTabs.delete(line);
        await serveFiles(page, files);
      } else {
        await loadP5(page, { line, files, ...options });
        await page.addScriptTag({ content: await bundle('test/support/kit.js', 'Kit') });
      }
      return page;
    };
    define({ line, open, run: async (fn, argument) => (await open()).evaluate(fn, argument) });
  });
}
