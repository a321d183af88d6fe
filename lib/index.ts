// p5.cull/core: the hack, Mesh, and culling by GL or by the facing test.
export type { FaceInfo } from './mesh/faces.js';
export { Mesh, type FaceSource, type MeshData, type Segments } from './mesh/mesh.js';
export { frontFaces } from './mesh/planes.js';
export { cross, dot, Vector3f, type Point } from './hack/vector.js';
export { faceNormal, signedArea, visible, visibleAlong, type Face } from './hack/visible.js';
export { install } from './p5/install.js';
export type { CullFace, CullMethod, FrontFace } from './p5/settings.js';
export type { CullStats } from './p5/surface.js';
export type { CullMethods } from './p5/types.js';
