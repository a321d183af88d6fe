import type p5 from 'p5';
import { Vector3f } from '../hack/vector.js';
import { surfaceFor } from './attach.js';
import { eyeMakerOf } from './eye.js';
import type { Sketch } from './internals.js';
import { oneOf, type CullFace, type CullMethod, type FrontFace } from './settings.js';
import type { CullStats } from './surface.js';
import { readView } from './view.js';

/** Stands in for infinity under `ortho()`: far enough that no face of a real scene can tell. */
const FAR_AWAY = 1e13;

/** What a sketch can call. */
export const api = {
  /** Leaves out faces that point away from the camera (`'back'`), toward it, or all. The default is `'none'`. */
  cullFace(this: Sketch, which: CullFace): void {
    surfaceFor(this, 'cullFace').change({
      cullFace: oneOf('cullFace', which, ['none', 'back', 'front', 'both']),
    });
  },

  /** Which way a front's corners run on an unmirrored canvas. The default, `'cw'`, is the normal's side. */
  frontFace(this: Sketch, winding: FrontFace): void {
    surfaceFor(this, 'frontFace').change({ frontFace: oneOf('frontFace', winding, ['cw', 'ccw']) });
  },

  /** Who culls. All give the same picture. The default is `'auto'`. */
  cullMethod(this: Sketch, method: CullMethod): void {
    const cullMethod = oneOf('cullMethod', method, ['auto', 'builtin', 'manual', 'static']);
    surfaceFor(this, 'cullMethod').change({ cullMethod });
  },

  /** The counts for this frame so far. */
  cullStats(this: Sketch): CullStats {
    return { ...surfaceFor(this, 'cullStats').stats };
  },

  /** The camera in the current model coordinates. Under `ortho()`, a point very far toward the viewer. */
  eyePosition(this: Sketch): Vector3f & p5.Vector {
    const surface = surfaceFor(this, 'eyePosition');
    const [x, y, z, w] = readView(surface.state).eye;
    const divisor = w || Math.hypot(x, y, z) / FAR_AWAY;
    return eyeMakerOf(surface.p5)(new Vector3f(x / divisor, y / divisor, z / divisor)) as Vector3f &
      p5.Vector;
  },
};
