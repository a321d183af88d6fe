// The script-tag build: everything under `Cull`, installed in the p5 that the page has already loaded.
import { install } from './index.js';

export * from './index.js';

const { p5, document } = globalThis as { p5?: unknown; document?: unknown };
if (p5) install(p5);
else if (document) console.warn('p5.cull: load p5.js first, or call Cull.install(p5) once it is there.');
