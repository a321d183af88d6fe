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
import { once, sharedBrowser } from './browser.js';

const home = join(import.meta.dirname, '../..');

const built = once(async () => {
  const folder = mkdtempSync(join(process.env.TEST_FOLDER ?? tmpdir(), 'p5-cull-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  const app = join(folder, 'app');
  const [commands] = await Promise.all([
    loadCommands(folder),
    ...appBuilds(app).map((options) => build(options)),
  ]);
  return { commands, app };
});

/** Serves the studio. `files` are written to a user's sketches folder, by name. */
export async function startStudio({ files = {}, onlyOwn = false } = {}) {
  const [{ commands, app }, browser] = await Promise.all([built(), sharedBrowser()]);
  const folder = mkdtempSync(join(tmpdir(), 'p5-cull-'));
  const own = join(folder, 'sketches');
  const earlier = browser.contexts();
  async function removeAll() {
    const ours = browser.contexts().filter((context) => !earlier.includes(context));
    await Promise.all(ours.map((context) => context.close()));
    rmSync(folder, { recursive: true, force: true });
  }
  const site = new commands.Site({ home, app, own, onlyOwn, live: true });
  const server = await commands.serve(site, 0);

  function write(name, contents) {
    mkdirSync(dirname(join(own, name)), { recursive: true });
    writeFileSync(join(own, name), contents);
  }
  for (const [name, contents] of Object.entries(files)) write(name, contents);

  /** A page at this address, with Playwright's options. Its uncaught errors collect in `page.errors`. */
  async function visit(path, options) {
    const page = await browser.newPage({ viewport: { width: 900, height: 520 }, ...options });
    page.setDefaultTimeout(90_000);
    page.errors = [];
    page.on('pageerror', (error) => page.errors.push(error.message));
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

  const close = () => server.close().finally(removeAll);
  return { url: server.url, folder, site, browser, write, visit, open, close };
}

/** Waits until the page's sketch is on show. Throws its error, if it has one. */
export async function drawn(page) {
  const status = await page.waitForSelector('body:is([data-status=drawn], [data-status=failed])');
  if ((await status.getAttribute('data-status')) === 'failed')
    throw new Error(await page.innerText('#problem'));
}

/** The frame that the sketch runs in: its canvas, `.side` and `.overlay` are there. */
export async function sketchFrame(page) {
  return (await page.waitForSelector('iframe.shown')).contentFrame();
}

/** Waits for what has been asked of the sketch to be drawn. */
export async function settled(page) {
  const frame = await sketchFrame(page);
  for (const where of [page, frame, frame, page]) {
    await where.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
  }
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
    await studio.browser.close();
  }
}

if (process.argv[1] === import.meta.filename) await screenshot();
