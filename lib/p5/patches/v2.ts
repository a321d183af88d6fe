// p5 2.x keeps its state in `renderer.states`, and ends every kind of draw in `_drawBuffers`.
import { surfaceOf } from '../attach.js';
import { chooseShader, drawCall, freeBuffers, shouldStroke } from '../draw.js';
import type {
  Adapter,
  BufferLayout,
  Buffers,
  Geometry,
  Renderer,
  Shader,
  Sketch,
  State,
} from '../internals.js';
import type { Patch, Patches } from './patch.js';

export interface Renderer2 extends Renderer {
  states: State & {
    enableLighting: boolean;
    fillColor: unknown;
    strokeColor: unknown;
    strokeWeight: number;
    setValue(key: string, value: unknown): void;
  };
  buffers: { fill: BufferLayout[]; user: BufferLayout[] };
  shapeBuilder: { geometry: Geometry; shapeMode: number };
  geometryBufferCache: GeometryCache;
  _getFillShader(): Shader;
  _setGlobalUniforms(shader: Shader): void;
  _setFillUniforms(shader: Shader): void;
  _drawStrokes(geometry: Geometry, options: object): void;
  _drawBuffers(geometry: Geometry, options: { mode?: number; count: number }): void;
}

interface GeometryCache {
  renderer: Renderer;
  cache: Record<string, Buffers | undefined>;
  freeBuffers(gid: string): void;
}

type Register = (p5: unknown, prototype: unknown, lifecycles: Record<string, (this: Sketch) => void>) => void;

const EVENTS = { start: 'presetup', beforeDraw: 'predraw', afterDraw: 'postdraw', remove: 'remove' };

export const adapterV2: Adapter = {
  version: 2,
  premultipliesFirst: false,
  state: (renderer: Renderer2) => renderer.states,
  setSettings: (renderer: Renderer2, settings) => renderer.states.setValue('cullSettings', settings),
  isLit: (renderer: Renderer2) => renderer.states.enableLighting,
  hasFill: (renderer: Renderer2) => !!renderer.states.fillColor,
  strokeWeight: ({ states }: Renderer2) => (states.strokeColor ? states.strokeWeight : 0),
  shapeMode: (renderer: Renderer2) => renderer.shapeBuilder.shapeMode,

  bindFillShader(renderer: Renderer2) {
    const shader = renderer.states.userFillShader ?? renderer._getFillShader();
    shader.bindShader('fill');
    renderer._setGlobalUniforms(shader);
    renderer._setFillUniforms(shader);
    shader.bindTextures();
  },

  on(p5, event, listener) {
    (p5 as unknown as { registerAddon(addon: Register): void }).registerAddon(
      (_p5, _prototype, lifecycles) => {
        lifecycles[EVENTS[event]] = function () {
          listener(this);
        };
      },
    );
  },
};

export const patchesV2: Patch[] = [
  {
    version: 2,
    owner: 'RendererGL',
    uses: ['_setGlobalUniforms', '_setFillUniforms'],
    methods: {
      _getFillShader: (original) =>
        function () {
          return chooseShader(this, original.call(this));
        },
      _drawStrokes: (original) =>
        function (geometry, options) {
          if (shouldStroke(this, geometry)) original.call(this, geometry, options);
        },
      _drawBuffers: (original) =>
        function (geometry, options) {
          const surface = surfaceOf(this);
          const buffers = surface && this.geometryBufferCache.cache[geometry.gid];
          const kind = this._curShader?.shaderType;
          if (!buffers || kind === 'stroke' || kind === 'text') return original.call(this, geometry, options);
          const { fill, user } = this.buffers;
          const { TRIANGLES, TRIANGLE_FAN, TRIANGLE_STRIP } = this.GL;
          const mode = buffers.indexBuffer ? TRIANGLES : (options.mode ?? TRIANGLES);
          drawCall(surface, {
            geometry,
            buffers,
            mode: mode === TRIANGLES || mode === TRIANGLE_FAN ? mode : TRIANGLE_STRIP,
            count: buffers.indexBuffer ? geometry.faces.length * 3 : geometry.vertices.length,
            instances: options.count,
            immediate: geometry === this.shapeBuilder.geometry,
            layout: user.length ? [...fill, ...user] : fill,
            draw: () => original.call(this, geometry, options),
          });
        },
    } satisfies Patches<Renderer2>,
  },
  {
    version: 2,
    owner: (renderer: Renderer2) => renderer.states,
    uses: ['setValue', 'uModelMatrix', 'uViewMatrix', 'uPMatrix'],
  },
  { version: 2, owner: (renderer: Renderer2) => renderer.buffers, uses: ['fill', 'user'] },
  {
    version: 2,
    owner: (renderer: Renderer2) => renderer.geometryBufferCache,
    uses: ['cache'],
    methods: {
      freeBuffers: (original) =>
        function (gid) {
          freeBuffers(this.renderer, this.cache[gid]);
          original.call(this, gid);
        },
    } satisfies Patches<GeometryCache>,
  },
];
