import { afterEach, describe, expect } from 'vitest';
import { bundle, loadP5, sharedBrowser } from './browser.js';

/** Tabs that earlier tests are done with. A new document in one takes a quarter of the time of a new tab. */
const idle = [];

/**
 * Defines tests once for each p5 line. `define` gets `run(fn, argument)`, which calls `fn` in a new document that
 * has p5, `Cull` and `Kit`, and `open(options)`, which returns such a page. An uncaught error fails the test.
 */
export function onEachLine(
  define,
  { files, lines = process.env.P5_BUILDS?.split(',') ?? ['2.x', '1.x'] } = {},
) {
  const pages = [];
  afterEach(async ({ task }) => {
    const errors = pages.flatMap((page) => page.errors);
    for (const page of pages.splice(0)) {
      // After a failure it may still be busy.
      if (task.result?.state === 'fail') await page.close();
      if (page.isClosed()) continue;
      for (const event of ['pageerror', 'console']) page.removeAllListeners(event);
      await page.goto('about:blank');
      await page.unrouteAll({ behavior: 'ignoreErrors' });
      idle.push(page);
    }
    expect(errors).toEqual([]);
  });

  describe.each(lines)('p5 %s', (line) => {
    const open = async (options) => {
      const page = idle.pop() ?? (await (await sharedBrowser()).newPage());
      pages.push(page);
      await loadP5(page, { line, files, ...options });
      await page.addScriptTag({ content: await bundle('test/support/kit.js', 'Kit') });
      return page;
    };
    define({ line, open, run: async (fn, argument) => (await open()).evaluate(fn, argument) });
  });
}
