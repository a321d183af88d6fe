import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import { fileWithin } from './files.js';
import type { Site } from './site.js';

const manifest = 'studio/files.json';

/** Writes the site as static files. Of what is in `out`, it replaces or removes only an earlier build's. */
export function writeSite(site: Site, out: string): void {
  if (site.sketchFolders.some((folder) => (resolve(out) + sep).startsWith(resolve(folder) + sep))) {
    throw new Error(`p5.cull: ${out} is inside the sketches folder. Choose one outside it.`);
  }
  const earlier = new Set<string>(
    fileWithin(out, manifest) ? JSON.parse(readFileSync(join(out, manifest), 'utf8')) : [],
  );
  const paths = site.paths();
  const foreign = paths.find((path) => !earlier.has(path) && existsSync(join(out, path)));
  if (foreign) {
    throw new Error(
      `p5.cull: the site would overwrite ${join(out, foreign)}. Move it, or choose another folder.`,
    );
  }

  for (const path of earlier) if (fileWithin(out, path)) rmSync(join(out, path));
  for (const path of [manifest, ...paths]) {
    mkdirSync(dirname(join(out, path)), { recursive: true });
    writeFileSync(join(out, path), path === manifest ? JSON.stringify(paths) : site.read(path)!);
  }
}
