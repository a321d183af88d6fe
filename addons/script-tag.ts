// The script-tag build: everything under `Cull`, installed in the p5 that the page has already loaded.
import { install as installCore } from '../lib/index.js';
import { install as installLines } from './lines.js';
import { install as installModels } from './models.js';

export * from '../lib/index.js';
export * from './lines.js';
export * from './models.js';

export function install(p5: unknown): void {
  for (const installPart of [installCore, installModels, installLines]) installPart(p5);
}

const { p5, document } = globalThis as { p5?: unknown; document?: unknown };
if (p5) install(p5);
else if (document) console.warn('p5.cull: load p5.js first, or call Cull.install(p5) once it is there.');
