// Occlusion culling for `cullMethod('auto')`: faces that others hide are left out too.
import type { Addon } from '../../lib/p5/addon.js';
import { opacity } from '../opacity/index.js';
import { cullAuto } from './auto.js';
import { noteFrame } from './pace.js';

export { buildFaceTree, type FaceTree } from './face-tree.js';
export { faceBits, OcclusionCuller } from './culler.js';

export const occlusion: Addon = {
  name: 'occlusion',
  needs: [opacity],
  on: { beforeDraw: noteFrame },
  cullAuto,
};
