// p5 1.x keeps its state on the renderer, and draws retained and immediate shapes by separate paths.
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
import { each, type Patch, type Patches } from './patch.js';

export interface Renderer1 extends Renderer, State {
  _enableLighting: boolean;
  _doFill: boolean;
  _doStroke: boolean;
  curStrokeWeight: number;
  retainedMode: {
    geometry: Record<string, Buffers & { model: Geometry; vertexCount: number }>;
    buffers: { fill: BufferLayout[] };
  };
  immediateMode: { geometry: Geometry; shapeMode: number; buffers: { fill: BufferLayout[] } };
  /** Ours: how many instances `_drawImmediateFill` has been asked for, until it comes to its draw call. */
  cullPending?: number;
  push(): { properties: Partial<State> };
  _getRetainedFillShader(): Shader;
  _getImmediateFillShader(): Shader;
  _setFillUniforms(shader: Shader): void;
  _freeBuffers(gid: string): void;
  _drawArrays(mode: number, gid: string): void;
  _drawElements(mode: number, gid: string): void;
  _drawImmediateStroke(): void;
  _drawImmediateFill(instances?: number): void;
}

// At `init`, the first releases of 1.11 do not yet know whether the sketch is global.
const EVENTS = {
  start: ['init', 'beforePreload', 'beforeSetup'],
  beforeDraw: ['pre'],
  afterDraw: ['post'],
  remove: ['remove'],
};

export const adapterV1: Adapter = {
  version: 1,
  premultipliesFirst: true,
  state: (renderer: Renderer1) => renderer,
  setSettings: (renderer: Renderer1, settings) => (renderer.cullSettings = settings),
  isLit: (renderer: Renderer1) => renderer._enableLighting,
  hasFill: (renderer: Renderer1) => renderer._doFill,
  strokeWeight: (renderer: Renderer1) => (renderer._doStroke ? renderer.curStrokeWeight : 0),
  shapeMode: (renderer: Renderer1) => renderer.immediateMode.shapeMode,
  bindFillShader: (renderer: Renderer1) => renderer._setFillUniforms(renderer._getRetainedFillShader()),

  on(p5, event, listener) {
    const prototype = p5.prototype as unknown as {
      registerMethod(name: string, hook: (this: Sketch) => void): void;
    };
    for (const name of EVENTS[event]) {
      prototype.registerMethod(name, function () {
        // In global mode, hooks are called on the window.
        listener(this instanceof p5 ? this : (p5 as unknown as { instance: Sketch }).instance);
      });
    }
  },
};

const NO_VERTICES = { vertices: [] } as unknown as Geometry;

export const patchesV1: Patch[] = [
  {
    version: 1,
    owner: 'RendererGL',
    methods: {
      push: (original) =>
        function () {
          const style = original.call(this);
          style.properties.cullSettings = this.cullSettings;
          return style;
        },
      ...each(
        ['_getRetainedFillShader', '_getImmediateFillShader'],
        (original: () => Shader) =>
          function (this: Renderer) {
            return chooseShader(this, original.call(this));
          },
      ),
      _freeBuffers: (original) =>
        function (gid) {
          if (this.cullSurface) freeBuffers(this, this.retainedMode.geometry[gid]);
          original.call(this, gid);
        },
      _drawArrays: (original) =>
        function (mode, gid) {
          if (!this.cullSurface || shouldStroke(this, this.retainedMode.geometry[gid].model)) {
            original.call(this, mode, gid);
          }
        },
      _drawImmediateStroke: (original) =>
        function () {
          if (!this.cullSurface || shouldStroke(this, this.immediateMode.geometry)) original.call(this);
        },
      _drawElements: (original) =>
        function (mode, gid) {
          const surface = surfaceOf(this);
          if (!surface) return original.call(this, mode, gid);
          const buffers = this.retainedMode.geometry[gid];
          drawCall(surface, {
            geometry: buffers.model,
            buffers,
            mode,
            count: buffers.vertexCount,
            instances: 1,
            immediate: false,
            layout: this.retainedMode.buffers.fill,
            draw: () => original.call(this, mode, gid),
          });
        },

      // `_drawImmediateFill` calls GL itself. Its last step before that is `_applyColorBlend`,
      // so we draw from there, and then leave p5 a shape with no vertices.
      _drawImmediateFill: (original) =>
        function (instances = 1) {
          if (!surfaceOf(this)) return original.call(this, instances);
          const { geometry } = this.immediateMode;
          this.cullPending = instances;
          try {
            original.call(this, instances);
          } finally {
            this.immediateMode.geometry = geometry;
            this.cullPending = undefined;
          }
        },
      // A light from an image is rendered in the middle of another shape's set-up, with draws of its own.
      _setFillUniforms: (original) =>
        function (shader) {
          const pending = this.cullPending;
          this.cullPending = undefined;
          original.call(this, shader);
          this.cullPending = pending;
        },
      _applyColorBlend: (original) =>
        function (color, translucent) {
          const result = original.call(this, color, translucent);
          const { GL: gl, immediateMode, cullPending: instances, cullSurface: surface } = this;
          if (instances === undefined || !surface) return result;
          const { geometry, shapeMode: mode } = immediateMode;
          const count = geometry.vertices.length;
          this.cullPending = undefined;
          drawCall(surface, {
            geometry,
            buffers: geometry as unknown as Buffers,
            mode,
            count,
            instances,
            immediate: true,
            layout: immediateMode.buffers.fill,
            draw: () =>
              instances === 1
                ? gl.drawArrays(mode, 0, count)
                : gl.drawArraysInstanced(mode, 0, count, instances),
          });
          immediateMode.geometry = NO_VERTICES;
          return result;
        },
    } satisfies Patches<Renderer1>,
  },
  {
    version: 1,
    owner: (renderer: Renderer1) => renderer,
    uses: ['retainedMode', 'immediateMode', 'uModelMatrix', 'uViewMatrix', 'uPMatrix'],
  },
];
