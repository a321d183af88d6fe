// Occlusion culling for `cullMethod('auto')`: faces that others hide are left out too.
export { buildFaceTree, type FaceTree } from './face-tree.js';
export { faceBits, Sieve } from './occlusion.js';
