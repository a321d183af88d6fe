// p5.cull/node
export { readMeshFile } from './read-mesh-file.js';
