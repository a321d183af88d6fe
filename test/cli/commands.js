import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, vi } from 'vitest';

/** Gives each test a folder of its own, and collects what the commands print. */
export function inTemporaryFolder() {
  let folder;
  const output = { text: '' };
  const path = (name) => join(folder, name);
  const read = (name) => readFileSync(path(name), 'utf8');
  const put = (name, text) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), text);
    return path(name);
  };

  beforeEach(() => {
    folder = mkdtempSync(join(tmpdir(), 'p5-cull-'));
    output.text = '';
    vi.stubEnv('LDRAWDIR', '');
    for (const method of ['log', 'warn', 'error'])
      vi.spyOn(console, method).mockImplementation((text) => (output.text += `${text}\n`));
  });

  afterEach(() => {
    vi.restoreAllMocks();
    vi.unstubAllEnvs();
    rmSync(folder, { recursive: true });
  });

  return { path, read, put, output };
}
