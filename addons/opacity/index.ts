// Whether a draw may let something show through.
export { opacityOf } from './opacity.js';
export { mayBeSeeThrough, onNextChange } from './textures.js';
