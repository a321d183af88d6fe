// The script that a sketch's frame and its exports load before p5: the whole package under the global `Cull`.
import type p5 from 'p5';
import * as library from '../../addons/index.js';
import * as studio from '../index.js';
import { routeFetches } from './fetch-router.js';
import { createLoopGuard } from './loop-guard.js';
import { start, type StartOptions } from './start.js';

const router = routeFetches();
const Cull = {
  ...library,
  ...studio,
  guardLoop: createLoopGuard(),
  modules: {},
  start(options: StartOptions = {}) {
    library.install((globalThis as unknown as { p5: typeof p5 }).p5);
    start(options, router);
  },
};
Object.assign(globalThis, { Cull });
