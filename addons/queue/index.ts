// One queue for the draws that add-ons hold back, and the moments when it is flushed. It gives a sketch nothing to call.
import type { Addon } from '../../lib/p5/addon.js';
import { flushPoints } from './flush-points.js';

export { watchContext } from './context.js';
export { queueOf, type Holder } from './queue.js';

export const queue: Addon = { name: 'queue', patches: flushPoints };
