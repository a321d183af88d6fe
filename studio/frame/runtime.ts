// The script that a sketch's frame and its exports load before p5: the whole package under the global `Cull`.
import type p5 from 'p5';
import * as core from '../../lib/index.js';
import * as lines from '../../addons/lines.js';
import * as models from '../../addons/models.js';
import * as studio from '../index.js';
import { routeAssets } from './assets.js';
import { guardLoop } from './loop-guard.js';
import { start, type StartOptions } from './start.js';

function install(P5: typeof p5): void {
  for (const part of [core, models, lines]) part.install(P5);
}

const Cull = {
  ...core,
  ...models,
  ...lines,
  ...studio,
  install,
  guardLoop,
  modules: {},
  start(options: StartOptions = {}) {
    install((globalThis as unknown as { p5: typeof p5 }).p5);
    start(options);
  },
};
Object.assign(globalThis, { Cull });
routeAssets();
