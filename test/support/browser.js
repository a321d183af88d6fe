import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { build } from 'esbuild';
import { chromium } from 'playwright-core';

const root = join(import.meta.dirname, '../..');

/** The script-tag build of each p5 line. */
export const p5Lines = {
  '2.x': join(root, 'node_modules/p5/lib/p5.min.js'),
  '1.x': join(root, 'node_modules/p5-v1/lib/p5.min.js'),
};

export function findBrowser() {
  const names = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'microsoft-edge'];
  const { CHROME_PATH, PATH = '', PROGRAMFILES = '', 'PROGRAMFILES(X86)': programs32 = '' } = process.env;
  return [
    CHROME_PATH,
    ...PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name))),
    ...['Google Chrome', 'Chromium', 'Microsoft Edge'].map(
      (app) => `/Applications/${app}.app/Contents/MacOS/${app}`,
    ),
    join(PROGRAMFILES, 'Google/Chrome/Application/chrome.exe'),
    join(programs32, 'Microsoft/Edge/Application/msedge.exe'),
    chromium.executablePath(),
  ].find((path) => path && existsSync(path));
}

/** Chromium would start these for each new page, at a second of CPU time, though nobody sees its window. */
const WINDOW_PARTS =
  'InitialWebUI,PreloadTopChromeWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,WebUIReloadButton,SpareRendererForSitePerProcess';

/** Headless, on the GPU where there is one and on SwiftShader otherwise. `CHROME_ARGS` adds flags. */
export function launchBrowser(args = []) {
  const extra = process.env.CHROME_ARGS?.split(' ') ?? [];
  return chromium.launch({
    executablePath: findBrowser(),
    args: [
      '--enable-unsafe-swiftshader',
      '--disable-quic',
      `--disable-features=${WINDOW_PARTS}`,
      ...args,
      ...extra,
    ],
  });
}

/** Remembers what `make` gives. A worker keeps its modules from one test file to the next, so they all share it. */
export function once(make) {
  const made = new Map();
  return (...args) => {
    const key = args.join();
    if (!made.has(key)) made.set(key, make(...args));
    return made.get(key);
  };
}

/** The worker's browser, which ends with it. Close your pages, not the browser. */
export const sharedBrowser = once(() =>
  launchBrowser([
    // A shader that a context has compiled once is then not compiled again.
    '--enable-angle-features=preferGlobalPipelineCache',
    // Without a GPU, composing a page costs far more through GL than directly.
    '--disable-gpu-compositing',
  ]),
);

/** One entry file as a classic script, its exports under `globalName`. */
export const bundle = once(async (entry, globalName) => {
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: [entry],
    bundle: true,
    format: 'iife',
    globalName,
    write: false,
  });
  return outputFiles[0].text;
});

/** A new page, as `loadP5` leaves it. */
export async function openP5Page(browser, options) {
  return loadP5(await browser.newPage(), options);
}

/**
 * Gives a page an empty document with p5 and then the library loaded by script tag. It has no network: `files`
 * maps the paths that it can fetch to their contents. Uncaught errors collect in `page.errors`.
 */
export async function loadP5(
  page,
  { line = '2.x', library = true, friendly = false, files = {}, editP5 = (source) => source } = {},
) {
  page.errors = [];
  page.on('pageerror', (error) => page.errors.push(error.message));
  await serveFiles(page, files);
  await page.goto('http://localhost/');
  // The unminified builds have p5's friendly errors. Any other `line` is the path of a p5 build.
  const path = (p5Lines[line] ?? line).replace('.min', friendly ? '' : '.min');
  await page.addScriptTag({ content: editP5(readFileSync(path, 'utf8')) });
  if (library) await page.addScriptTag({ content: await bundle('addons/script-tag.ts', 'Cull') });
  return page;
}

export async function serveFiles(page, files) {
  const served = { '/': '<!doctype html><meta charset="utf-8"><body></body>', ...files };
  await page.route('**', (route) => {
    const path = decodeURIComponent(new URL(route.request().url()).pathname);
    const contentType = path === '/' ? 'text/html' : undefined;
    return route.fulfill(path in served ? { body: served[path], contentType } : { status: 404 });
  });
}
