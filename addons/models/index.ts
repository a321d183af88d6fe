// Readers for OBJ, STL and LDraw, and `loadMesh()`.
export { stepsToP5Axes, toP5Axes, type Up } from './axes.js';
export { ModelError } from './errors.js';
export { bytesOf, isUrl, openFolder, type Folder, type FolderSource } from './folder.js';
export type { Format, Job, ReadOptions } from './job.js';
export type { Sizes } from './ldraw/measure.js';
export { BFC, BOW_TIE, type LDrawDocument, type LDrawFile, type Reference } from './ldraw/parse.js';
export { readLDraw, type LDrawModel } from './ldraw/read.js';
export { install, loadMesh, type LoadOptions, type MeshSource } from './load-mesh.js';
export { VN } from './obj-parse.js';
export { readObj, type ObjModel } from './obj.js';
export { formatOf, readMesh, startJob } from './read.js';
export { decode, keyOf, Scanner } from './scanner.js';
export { HEADER_BYTES, readStl, RECORD_BYTES, VERTEX } from './stl.js';
