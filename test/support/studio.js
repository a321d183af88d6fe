// The studio, built from the source once for each worker, and served with a sketches folder of the test's own.
//
// As a script it saves a screenshot and prints the read-out:
//   node test/support/studio.js NAME OUT.png [--phone] [--canvas] [FIELD=VALUE…]
// with the fields of a link, such as frame=120, cull=manual, seed=3 or p.detail=50. NAME may also be a page.
import { mkdtempSync, rmSync, writeFileSync, mkdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { build } from 'esbuild';
import { PNG } from 'pngjs';
import { appBuilds, loadCommands } from '../../build.mjs';
import { launchBrowser, once, sharedBrowser } from './browser.js';

const home = join(import.meta.dirname, '../..');

/** A benchmark or a screenshot shares nothing, and gets the browser as users have it. */
const isAlone = !process.env.VITEST;

const built = once(async () => {
  const folder = mkdtempSync(join(process.env.TEST_FOLDER ?? tmpdir(), 'p5-cull-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  const app = join(folder, 'app');
  const [commands] = await Promise.all([
    loadCommands(folder),
    ...appBuilds(app).map((options) => build(options)),
  ]);
  // One address for all the worker's tests, as the browser keeps compiled scripts by their address.
  const served = {};
  const server = await commands.serve(
    new Proxy({}, { get: (_, name) => served.site[name].bind(served.site) }),
    0,
  );
  return { commands, app, served, server };
});

/**
 * Without a GPU, composing a page costs far more through GL than directly. And a sandboxed frame in a process of
 * its own has to compile p5 anew each time.
 */
const thriftyBrowser = once(() =>
  launchBrowser(['--disable-gpu-compositing', '--disable-site-isolation-trials']),
);

/** Pages that tests have closed, by the options that cannot be changed afterwards. */
const sparePages = once(() => []);

/**
 * A new page costs five times as much as loading a sketch into an old one, whose processes run and have p5
 * compiled. So `close()` only empties the page and its storage, for the next test. A test that leaves more
 * behind, such as an init script, asks for a `fresh` one.
 */
async function borrowPage(
  browser,
  { viewport = { width: 900, height: 520 }, fresh = isAlone, isolated, ...options } = {},
) {
  const spare = fresh ? [] : sparePages(isolated, JSON.stringify(options));
  const page = spare.pop() ?? (await browser.newPage({ viewport, ...options }));
  await page.setViewportSize(viewport);
  page.setDefaultTimeout(90_000);
  const errors = (page.errors = []);
  page.on('pageerror', (error) => errors.push(error.message));
  page.devtools = () => page.context().newCDPSession(page);
  if (fresh) return page;

  let closed = false;
  async function close() {
    if (closed) return;
    closed = true;
    for (const event of ['pageerror', 'request', 'frameattached', 'dialog']) page.removeAllListeners(event);
    await page.evaluate(async () => {
      window.stop();
      for (const frame of document.querySelectorAll('iframe')) frame.remove();
      // The next address must differ in more than its fragment, or it would load nothing.
      history.replaceState(null, '', '/spare');
      history.replaceState = () => {};
      localStorage.clear();
      sessionStorage.clear();
      for (const name of await caches.keys()) await caches.delete(name);
      for (const { name } of await indexedDB.databases()) indexedDB.deleteDatabase(name);
    });
    spare.push(page);
  }
  // Each loan has a `close` of its own, so that closing twice does not end the next test's page.
  return new Proxy(page, {
    get: (_, name) => ({ close, errors })[name] ?? page[name]?.bind?.(page) ?? page[name],
  });
}

/**
 * Serves the studio, in place of the one before. `files` are written to a user's sketches folder, by name. With
 * `live: false` it is as a published site, and with `isolated` a sandboxed frame has its own process, as users' do.
 */
export async function startStudio({ files = {}, onlyOwn = false, live = true, isolated = isAlone } = {}) {
  const [{ commands, app, served, server }, browser] = await Promise.all([
    built(),
    isolated ? sharedBrowser() : thriftyBrowser(),
  ]);
  const folder = mkdtempSync(join(tmpdir(), 'p5-cull-'));
  const own = join(folder, 'sketches');
  const site = (served.site = new commands.Site({ home, app, own, onlyOwn, live }));
  const lent = new Set();

  function write(name, contents) {
    mkdirSync(dirname(join(own, name)), { recursive: true });
    writeFileSync(join(own, name), contents);
  }
  for (const [name, contents] of Object.entries(files)) write(name, contents);

  /** A page at this address, with Playwright's options. Its uncaught errors collect in `page.errors`. */
  async function visit(path, options) {
    const page = await borrowPage(browser, { ...options, isolated });
    lent.add(page);
    await page.goto(new URL(path, server.url).href);
    return page;
  }

  /** Opens a sketch, paused unless `fields` say `paused: 0`, and waits for its first frame. */
  async function open(name, fields = {}, options) {
    const hash = new URLSearchParams({ v: 1, paused: 1, ...fields });
    const page = await visit(`sketch.html?sketch=${name}#${hash.toString()}`, options);
    await drawn(page);
    return page;
  }

  async function close() {
    await Promise.all([...lent].map((page) => page.close()));
    if (isAlone) await Promise.all([server.close(), browser.close()]);
    rmSync(folder, { recursive: true, force: true });
  }
  return { url: server.url, folder, site, browser, write, visit, open, close };
}

/** Playwright's own waits look less and less often, up to half a second apart. */
export const until = (page, condition, argument) =>
  page.waitForFunction(condition, argument, { polling: 10 });

/** Waits until the page's sketch is on show. Throws its error, if it has one. */
export async function drawn(page) {
  const status = await (await until(page, () => document.body?.dataset.status)).jsonValue();
  if (status === 'failed') throw new Error(await page.innerText('#problem'));
}

/** The frame that the sketch runs in: its canvas, `.side` and `.overlay` are there. */
export async function sketchFrame(page) {
  return (await until(page, () => document.querySelector('iframe.shown'))).contentFrame();
}

/** Waits for what has been asked of the sketch to be drawn. */
export async function settled(page) {
  const frame = await sketchFrame(page);
  // One animation frame for a message to arrive in, and one for the picture. Then the read-out has to come back.
  await frame.evaluate(async () => {
    for (let i = 0; i < 2; i++)
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  });
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve)));
  return frame;
}

/** The sketch's canvas as `{ width, height, data }`, RGBA. */
export async function picture(page) {
  return canvasPicture(await settled(page));
}

export async function canvasPicture(frame) {
  const url = await frame.evaluate(() => document.querySelector('canvas.p5Canvas').toDataURL());
  return PNG.sync.read(Buffer.from(url.split(',')[1], 'base64'));
}

/** The read-out as an object, by label. */
export async function readout(page) {
  await settled(page);
  const rows = await page.$$eval('#readout div', (rows) =>
    rows.map((row) => [...row.children].map((cell) => cell.textContent)),
  );
  return Object.fromEntries(rows);
}

async function screenshot() {
  const options = { phone: { type: 'boolean' }, canvas: { type: 'boolean' } };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const [name, path, ...fields] = positionals;
  const viewport = values.phone ? { width: 390, height: 800 } : { width: 1280, height: 800 };
  const studio = await startStudio();
  try {
    const isPage = name.includes('.html');
    const given = Object.fromEntries(new URLSearchParams(fields.join('&')));
    const page = await (isPage ? studio.visit(name, { viewport }) : studio.open(name, given, { viewport }));
    if (isPage) await page.waitForLoadState('load');
    else console.log(await readout(page));
    if (values.canvas) writeFileSync(path, PNG.sync.write(await picture(page)));
    else await page.screenshot({ path, fullPage: true });
    if (page.errors.length > 0) console.error(page.errors);
  } finally {
    await studio.close();
  }
}

if (process.argv[1] === import.meta.filename) await screenshot();
