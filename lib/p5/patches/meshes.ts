// `model()` and `freeGeometry()` take a Mesh. This table stands apart from the core's, so that in a p5 that we
// cannot drive `model(mesh)` still gets here, and says so.
import { Mesh } from '../../mesh/mesh.js';
import type { Addon } from '../addon.js';
import { surfaceFor } from '../attach.js';
import type { P5Class, Renderer, Sketch } from '../internals.js';
import { drawMesh, freeMesh } from '../model.js';
import { patch, type Patches } from './patch.js';

type Method = (this: Drawing, ...args: unknown[]) => unknown;
interface Drawing extends Sketch, Record<'model' | 'freeGeometry', Method> {}

const takingMeshes =
  (name: string, forMesh: typeof drawMesh) =>
  (original: Method): Method =>
    function (...args) {
      const [mesh, count] = args;
      if (!(mesh instanceof Mesh)) return original.apply(this, args);
      return forMesh(surfaceFor(this, name), mesh, count as number | undefined);
    };

const methods = {
  model: takingMeshes('model', drawMesh),
  freeGeometry: takingMeshes('freeGeometry', freeMesh),
} satisfies Patches<Drawing>;

export const meshes: Addon = {
  name: 'meshes',
  patches: [
    { owner: 'p5', methods },
    { version: 2, owner: 'Graphics', methods: { freeGeometry: methods.freeGeometry } },
    {
      // `instances(n).model()` goes straight to the renderer.
      version: 2,
      owner: 'RendererGL',
      methods: {
        model: (original) =>
          function (geometry, count) {
            if (!(geometry instanceof Mesh)) return original.call(this, geometry, count);
            drawMesh(surfaceFor(this._pInst, 'model'), geometry, count ?? this._instanceCount);
          },
      } satisfies Patches<
        Renderer & { _instanceCount?: number; model(geometry: unknown, count?: number): void }
      >,
    },
  ],
  on: { start },
};

function start(started: Sketch): void {
  const sketch = started as Drawing;
  const p5 = sketch.constructor as P5Class;
  if (!('registerAddon' in p5)) return;
  // In 2.x a p5.Graphics has no model() at all.
  (p5.Graphics.prototype as Drawing).model ??= methods.model((p5.prototype as Drawing).model);
  // As a sketch starts, 2.x puts its argument checks around ours. They would complain of a Mesh.
  patch(sketch, methods);
  if (!sketch._isGlobal) return;
  for (const name of ['model', 'freeGeometry'] as const) {
    Reflect.defineProperty(globalThis, name, { value: sketch[name].bind(sketch) });
  }
}
