// The renderer is patched when a sketch first calls `fastDrawing()`, so that until then it is not slowed at all.
import type { Installation } from '../../../lib/p5/addon.js';
import { surfaceOf } from '../../../lib/p5/attach.js';
import { memo } from '../../../lib/mesh/memo.js';
import type { P5Class, Renderer } from '../../../lib/p5/internals.js';
import { applyTable, type Patch } from '../../../lib/p5/patches/patch.js';
import type { Surface } from '../../../lib/p5/surface.js';
import { Canvas1 } from './canvas-v1.js';
import { Canvas2 } from './canvas-v2.js';
import { watchingStrands } from './color-v2.js';
import { flatShapes } from './flat-shapes.js';
import { shapesV1 } from './shapes-v1.js';
import { shapesV2 } from './shapes-v2.js';
import { stateV1 } from './state-v1.js';
import { stateV2 } from './state-v2.js';

type Method<Owner> = (this: Owner, ...args: unknown[]) => unknown;
type Patched = Renderer & { cullCanvas?: Canvas1 | Canvas2 };

const patchesOf = (p5: P5Class): Patch[] => [
  { owner: 'Shader', version: 2, methods: { modify: watchingStrands(Reflect.get(p5, 'Color') as object) } },
  {
    owner: 'RendererGL',
    version: 1,
    methods: { ...shapesV1, ...stateV1 },
    uses: ['_triangulate', '_clearClip'],
  },
  { owner: 'RendererGL', version: 2, methods: { ...shapesV2, ...stateV2 }, uses: ['updateShapeProperties'] },
  {
    owner: 'RendererGL',
    uses: ['getTexture', '_applyBlendMode', '_applyStencilTestIfClipping'],
    methods: {
      ...flatShapes,
      // `setAttributes` makes a new renderer, which takes over the settings.
      _resetContext: (original: Method<Patched>): Method<Patched> =>
        function (...args) {
          const result = original.apply(this, args);
          const surface = this.cullCanvas && surfaceOf(this._pInst._renderer);
          if (surface) startBatching(surface);
          return result;
        },
    },
  },
];

const patchRenderer = memo(({ p5, adapter }: Installation) => ({
  missing: applyTable(patchesOf(p5), p5, adapter.version),
}));

/** Returns the name of what this p5 lacks, if anything. WebGL 1 has no integers in shaders, so there p5 draws. */
export function startBatching(surface: Surface): string | undefined {
  const renderer: Patched = surface.renderer;
  const { missing } = patchRenderer(renderer.cullInstallation!);
  if (missing || renderer.cullCanvas || renderer.webglVersion !== 'webgl2') return missing;
  renderer.cullCanvas = surface.adapter.version === 1 ? new Canvas1(surface) : new Canvas2(surface);
  for (const object of [renderer, surface.state, surface.gl]) layOutAsStruct(object);
  return undefined;
}

/**
 * These objects have so many properties that V8 keeps them as hash tables, and every shape reads dozens. It lays an
 * object out as a struct again when it lists the keys of another that inherits from it.
 */
function layOutAsStruct(object: object): void {
  for (const _ in Object.create(object)) break;
}
