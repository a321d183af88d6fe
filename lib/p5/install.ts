import { Mesh } from '../mesh/mesh.js';
import { api } from './api.js';
import { installed, surfaceFor, surfaceOf } from './attach.js';
import { drawFill } from './draw.js';
import {
  wrap,
  type Adapter,
  type Hooks,
  type Method,
  type P5Class,
  type Renderer,
  type Sketch,
} from './internals.js';
import { watchFlushPoints } from '../../addons/queue/flush-points.js';
import { chooseShader } from '../../addons/lighting/materials.js';
import { drawMesh, freeMesh } from './model.js';
import { noteFrame } from '../../addons/occlusion/pace.js';
import { adapterFor, addMethods } from './register.js';
import { DEFAULTS } from './settings.js';
import { surfacesOf, type Surface } from './surface.js';
import { watchImages } from '../../addons/opacity/textures.js';
import { faceCountOf, GeometryFill, meshOfBuffers, watchUploads } from './uploads.js';
import { watchWinding } from './winding.js';

/** Adds culling to p5 1.11 or 2.x. Call it before `new p5()`. Twice is harmless. */
export function install(p5Class: unknown): void {
  const p5 = p5Class as P5Class;
  const adapter = adapterFor(p5);
  if (!addMethods(p5, api)) return;
  installed.set(p5, adapter);
  adapter.intercept(p5, hooks);
  watchUploads(p5);
  watchImages(p5);
  watchFlushPoints(p5);
  // The orientation material is p5's normal material with a palette, so that whatever ends one ends the other.
  wrap(p5.prototype, 'normalMaterial', endPalette);
  wrap(p5.Graphics.prototype, 'normalMaterial', endPalette);
  watchWinding(p5, adapter);
  exemptP5sOwnDraws(p5);
  acceptMeshes(p5, adapter);
  followLifecycle(p5, adapter);
}

const surfaceOfGL = surfaceOf as (renderer: Renderer) => Surface;

const endPalette = (original: Method<Sketch>): Method<Sketch> =>
  function (...args) {
    const surface = this._renderer.cullSurface;
    if (surface?.state.cullSettings?.palette) surface.change({ palette: undefined });
    return original.apply(this, args);
  };

const hooks: Hooks = {
  shader(renderer, chosen) {
    const surface = surfaceOfGL(renderer);
    return surface.settings === DEFAULTS ? chosen : chooseShader(surface, chosen);
  },
  fill(renderer, call) {
    const surface = surfaceOfGL(renderer);
    if (surface.settings !== DEFAULTS || surface.recorder) {
      return drawFill(surface, new GeometryFill(call, renderer._useVertexColor));
    }
    const faces = faceCountOf(call) * call.instances;
    surface.count(faces, faces);
    call.draw();
  },
  strokes(renderer, geometry) {
    const recorder = renderer.cullSurface?.recorder;
    recorder?.strokes(geometry);
    return !recorder;
  },
  free: (renderer, buffers) => renderer.cullSurface?.release(meshOfBuffers(buffers)),
};

/** An `image()` is never culled, but it is sorted. */
const SPRITE = { ...DEFAULTS, depthSort: true };

/** p5 draws these with ordinary fills, which the sketch's settings must not touch. */
function exemptP5sOwnDraws(p5: P5Class): void {
  const names = [
    'image',
    'background',
    'filter',
    '_renderText',
    'getDiffusedTexture',
    'makeDiffusedTexture',
    'getSpecularTexture',
  ];
  for (const name of names) {
    wrap(
      p5.RendererGL.prototype,
      name,
      (original) =>
        function (...args) {
          const surface = surfaceOfGL(this);
          const outer = surface.override;
          surface.override ??= name === 'image' && surface.settings.depthSort ? SPRITE : DEFAULTS;
          try {
            return original.apply(this, args);
          } finally {
            surface.override = outer;
          }
        },
    );
  }
}

function acceptMeshes(p5: P5Class, adapter: Adapter): void {
  const graphics = p5.Graphics.prototype as Sketch & { model?: Method<Sketch> };
  // A p5.Graphics of 2.x has no model() at all. One of 1.x copies the sketch's, unless it has its own.
  graphics.model ??= function (...args) {
    return (p5.prototype as typeof graphics).model?.apply(this, args);
  };
  for (const [name, forMesh] of Object.entries({ model: drawMesh, freeGeometry: freeMesh })) {
    const around = (original: Method<Sketch>): Method<Sketch> =>
      function (...args) {
        const [mesh, count] = args;
        return mesh instanceof Mesh
          ? forMesh(surfaceFor(this, name), mesh, count)
          : original.apply(this, args);
      };
    wrap(p5.prototype, name, around);
    wrap(graphics, name, around);
    // As a sketch starts, 2.x puts its argument checks around ours. They would complain of a Mesh.
    const ours: unknown = Reflect.get(p5.prototype, name);
    adapter.on(p5, 'start', (sketch) => {
      if (Reflect.get(sketch, name) === ours) return;
      wrap(sketch, name, around);
      const value = Reflect.get(sketch, name).bind(sketch);
      if (sketch._isGlobal) Reflect.defineProperty(globalThis, name, { value });
    });
  }
}

function followLifecycle(p5: P5Class, adapter: Adapter): void {
  adapter.on(p5, 'beforeDraw', (sketch) => {
    noteFrame(sketch);
    for (const surface of surfacesOf(sketch)) surface.beginFrame();
  });
  adapter.on(p5, 'afterDraw', (sketch) => {
    for (const surface of surfacesOf(sketch)) surface.endFrame();
  });
  adapter.on(p5, 'remove', (sketch) => {
    for (const surface of surfacesOf(sketch)) surface.releaseAll();
  });
  // `setAttributes` makes a new renderer with a new context.
  wrap(
    p5.RendererGL.prototype,
    '_resetContext',
    (original) =>
      function (...args) {
        const settings = adapter.state(this).cullSettings;
        this.cullSurface?.releaseAll();
        const result = original.apply(this, args);
        if (settings) adapter.setSettings(this._pInst._renderer, settings);
        return result;
      },
  );
}
