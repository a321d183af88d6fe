import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findBrowser } from './browser.js';

/** Before the browser tests: makes sure that there is a browser, and a folder for builds that goes afterwards. */
export default function setup() {
  if (!findBrowser()) {
    console.log("No Chrome, Chromium or Edge found. Downloading Playwright's Chromium into your user cache.");
    spawnSync('npx playwright-core install chromium', { shell: true, stdio: 'inherit' });
  }
  if (!findBrowser()) {
    throw new Error(
      'The browser tests need Chrome, Chromium or Edge. Install one (on Debian: apt-get install chromium), or set ' +
        'CHROME_PATH to one. `npm run test:unit` needs none.',
    );
  }
  const folder = (process.env.TEST_FOLDER = mkdtempSync(join(tmpdir(), 'p5-cull-')));
  return () => rmSync(folder, { recursive: true, force: true });
}
