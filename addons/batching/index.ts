// `fastDrawing()`: p5's shapes gathered into a few draw calls, and the calls between them made cheap.
import type { Addon } from '../../lib/p5/addon.js';
import { checkWorks, surfaceFor } from '../../lib/p5/attach.js';
import type { Sketch } from '../../lib/p5/internals.js';
import { oneOf } from '../../lib/p5/settings.js';
import type { CullMethods, MethodsOf } from '../../lib/p5/types.js';
import { lighting } from '../lighting/index.js';
import { queue } from '../queue/index.js';
import { startBatching } from './p5/patches.js';
import { canvasOf, shortcuts } from './p5/shortcuts.js';

const NAME = 'batching';

const methods = {
  /** The same picture from far fewer, cheaper calls. It includes what `fastLighting()` does. */
  fastDrawing(this: Sketch, on: boolean = true): void {
    const surface = surfaceFor(this, 'fastDrawing');
    const installation = surface.renderer.cullInstallation!;
    const missing = oneOf('fastDrawing', on, [true, false]) && startBatching(surface);
    if (missing) installation.faults.set(NAME, missing);
    checkWorks(installation, NAME, 'fastDrawing');
    surface.change({ fastDrawing: on, leanShaders: on });
  },
};

export const batching: Addon = {
  name: NAME,
  needs: [lighting, queue],
  methods,
  patches: shortcuts,
  takeMesh: ({ renderer }, mesh) => !!canvasOf(renderer)?.mesh(mesh),
};

declare module '../../lib/p5/settings.js' {
  interface Settings {
    readonly fastDrawing?: boolean;
  }
}

declare module '../../lib/p5/types.js' {
  interface CullMethods extends MethodsOf<typeof methods> {}
}

declare global {
  var fastDrawing: CullMethods['fastDrawing'];
}
