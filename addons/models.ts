// p5.cull/models: reading and mending.
export {
  toP5Axes,
  type Up,
  ModelError,
  type Folder,
  type FolderSource,
  type Format,
  type ReadOptions,
  readMesh,
  install,
  loadMesh,
  type LoadOptions,
  type MeshSource,
} from './models/index.js';
export { exterior, orient, type Oriented } from './mending/index.js';
