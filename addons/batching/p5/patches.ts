// The renderer is patched when a sketch first calls `fastDrawing()`, so that until then it is not slowed at all.
import { surfaceOf } from '../../../lib/p5/attach.js';
import { memo } from '../../../lib/mesh/memo.js';
import type { P5Class, Renderer, Sketch } from '../../../lib/p5/internals.js';
import { applyTable, type Patch } from '../../../lib/p5/patches/patch.js';
import type { Surface } from '../../../lib/p5/surface.js';
import { Canvas1 } from './canvas-v1.js';
import { Canvas2 } from './canvas-v2.js';
import { shapesV1 } from './shapes-v1.js';
import { shapesV2 } from './shapes-v2.js';
import type { MaterialName } from './shared-state.js';
import { SOLIDS, type SolidName } from './solids.js';
import { EVERY_LIGHT_LIST, LIGHT_LISTS, type LightList } from './stack-v1.js';
import { setMaterialV1, stateV1 } from './state-v1.js';
import { setMaterialV2, stateV2 } from './state-v2.js';

type Method<Owner> = (this: Owner, ...args: unknown[]) => unknown;
export type Patched = Renderer & { cullCanvas?: Canvas1 | Canvas2 };

const canvasOf = ({ _renderer: renderer }: Sketch): Patched['cullCanvas'] =>
  (renderer as Patched | undefined)?.cullCanvas;

const rendererPatches: Patch[] = [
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

const patchRenderer = memo((p5: P5Class) => ({
  missing: applyTable(rendererPatches, p5, 'registerAddon' in p5 ? 2 : 1),
}));

/** Returns the name of what this p5 lacks, if anything. WebGL 1 has no integers in shaders, so there p5 draws. */
export function startBatching(surface: Surface): string | undefined {
  const renderer: Patched = surface.renderer;
  const { missing } = patchRenderer(surface.p5);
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

const isNumberOrAbsent = (value: unknown): value is number | undefined =>
  typeof value === 'number' || value === undefined;

/** Any other arguments go the long way, where p5 checks them. */
const gatheringSolid =
  ([count, gather]: (typeof SOLIDS)[SolidName]) =>
  (original: Method<Sketch>): Method<Sketch> =>
    function (...args) {
      const canvas = canvasOf(this);
      if (!canvas || args.length > count) return original.apply(this, args);
      const [a, b, c, d, e] = [args[0], args[1], args[2], args[3], args[4]];
      const areNumbers =
        isNumberOrAbsent(a) &&
        isNumberOrAbsent(b) &&
        isNumberOrAbsent(c) &&
        isNumberOrAbsent(d) &&
        isNumberOrAbsent(e);
      return areNumbers && gather(canvas, a, b, c, d, e) ? this : original.apply(this, args);
    };

const settingMaterial =
  (name: MaterialName) =>
  (original: Method<Sketch>): Method<Sketch> =>
    function (...args) {
      const canvas = canvasOf(this);
      const isSet =
        canvas &&
        (canvas instanceof Canvas1 ? setMaterialV1(canvas, name, args) : setMaterialV2(canvas, name, args));
      return isSet ? this : original.apply(this, args);
    };

const mapValues = <From, To>(values: Record<string, From>, change: (value: From) => To): Record<string, To> =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [name, change(value)]));

const colorsV2 = {
  color: (original: Method<Sketch>): Method<Sketch> =>
    function (...args) {
      const canvas = canvasOf(this) as Canvas2 | undefined;
      return (
        canvas?.colors.make(canvas.states, args.length, args[0], args[1], args[2], args[3]) ??
        original.apply(this, args)
      );
    },
  lerpColor: (original: Method<Sketch>): Method<Sketch> =>
    function (...args) {
      const canvas = canvasOf(this) as Canvas2 | undefined;
      return canvas?.colors.lerp(canvas.states, args[0], args[1], args[2]) ?? original.apply(this, args);
    },
};

const shortcuts = {
  ...mapValues(SOLIDS, gatheringSolid),
  ambientMaterial: settingMaterial('ambient'),
  specularMaterial: settingMaterial('specular'),
  emissiveMaterial: settingMaterial('emissive'),
};

const changingLights =
  (lists: readonly LightList[]) =>
  (original: Method<Sketch>): Method<Sketch> =>
    function (...args) {
      (canvasOf(this) as Canvas1 | undefined)?.stack.beforeChange(lists);
      return original.apply(this, args);
    };

/** What p5 does on the sketch itself. Global mode binds these as the sketch starts, so they cannot wait. */
export const sketchPatches: Patch[] = [
  { owner: 'p5', methods: shortcuts },
  { owner: 'p5', version: 2, methods: colorsV2 },
  { owner: 'Graphics', version: 2, methods: { ...shortcuts, ...colorsV2 } },
  {
    owner: 'p5',
    version: 1,
    methods: mapValues({ ...LIGHT_LISTS, noLights: EVERY_LIGHT_LIST }, changingLights),
  },
];
