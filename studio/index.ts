export type { Definition, Dropped, Pointer, Studio } from './definition.js';
export { element } from './dom.js';
export type { Orbit, OrbitOptions } from './frame/orbit.js';
export type { Param, Params, Values } from './params.js';
export { sketch } from './sketch.js';
export type { CullMode } from './state.js';
export { brickTown } from './bricks/town.js';
export { ModelViewer } from './viewer/model-viewer.js';
