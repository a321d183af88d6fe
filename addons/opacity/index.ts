// Tells whether a draw may let something show through. It gives a sketch nothing to call.
import type { Addon } from '../../lib/p5/addon.js';
import { patches } from './textures.js';

export { opacityOf } from './opacity.js';
export { mayBeSeeThrough } from './textures.js';

export const opacity: Addon = { name: 'opacity', patches };
