// Readers for OBJ, STL and LDraw, and `loadMesh()`.
export { stepsToP5Axes, toP5Axes, type Up } from './axes.js';
export { ModelError, printable } from './errors.js';
export { bytesOf, decode } from './files/bytes.js';
export { isUrl, openFolder, type Folder, type FolderSource } from './files/folder.js';
export type { Format, Job, ReadOptions } from './job.js';
export type { Sizes } from './ldraw/measure.js';
export { BFC, BOW_TIE, type LDrawDocument, type LDrawFile, type Reference } from './ldraw/parse.js';
export { readLDraw, type LDrawModel } from './ldraw/read.js';
export { loadMesh, models, type LoadOptions, type MeshSource } from './load-mesh.js';
export { VN } from './obj/parse.js';
export { readObj, type ObjModel } from './obj/read.js';
export { nextTask } from './pause.js';
export { formatOf, readMesh, startJob } from './read.js';
export { keyOf, parseNumber, Scanner } from './scanner.js';
export { HEADER_BYTES, isBinaryStl, RECORD_BYTES } from './stl/binary.js';
export { readStl } from './stl/read.js';
export { VERTEX } from './stl/text.js';
export { integers } from './list.js';
