// depthSort(). A translucent fill is not drawn when p5 asks. We keep what p5 had bound for it (the shader, its
// uniforms, the vertex arrays) and draw it with the others, sorted, when the picture is needed.
import { DepthOrder, type Layer } from './depth-order.js';
import { countUpTo, type Mesh } from '../../lib/mesh/mesh.js';
import { hasAlpha, splitByOpacity } from '../../lib/mesh/partition.js';
import { bindAttributes, streamList } from '../../lib/p5/buffers.js';
import { facingFaces, keptWinding, withGLCulling } from '../../lib/p5/cull.js';
import type { Attribute, Fill } from '../../lib/p5/fill.js';
import { meshFill } from '../../lib/p5/mesh-indices.js';
import type { Shader } from '../../lib/p5/internals.js';
import { setUniforms, uniformsOf, type Uniforms } from '../lighting/index.js';
import { opacityOf } from '../opacity/index.js';
import { queueOf, type Holder } from '../queue/index.js';
import { placesVerticesAsP5Does, usesProjection } from '../../lib/p5/shaders.js';
import type { Resource, Surface } from '../../lib/p5/surface.js';
import type { View } from '../../lib/p5/view.js';

interface Deferred extends Layer {
  readonly shader: Shader;
  readonly uniforms: Uniforms;
  readonly attributes: Attribute[];
  readonly instances: number;
  readonly blendMode: string;
  /** For GL's culling, where the CPU could not cull. 0 for none. */
  readonly winding: number;
  /** A texture that could not be split into its opaque and translucent texels still has to hide things. */
  readonly writesDepth: boolean;
}

/** Keeps the translucent part of a fill for later, and returns the part to draw now. */
export function deferTranslucent(surface: Surface, fill: Fill, view: View): Fill | undefined {
  const { gl, renderer } = surface;
  if (
    !surface.settings.depthSort ||
    renderer._isErasing ||
    !gl.isEnabled(gl.DEPTH_TEST) ||
    !usesProjection(surface)
  )
    return fill;
  const opacity = opacityOf(surface, fill);
  const mesh = opacity === 'solid' ? undefined : fill.mesh();
  if (!mesh || (opacity === 'vertices' && !(mesh.colors && hasAlpha(mesh.colors)))) return fill;

  const sorter = surface.lease(Sorter, () => new Sorter(surface));
  const shader = renderer._curShader;
  if (shader.uniforms.uPass) {
    // A texture's opaque texels are drawn now, like anything else that is opaque.
    shader.setUniform('uPass', -1);
    sorter.add(fill, mesh, view);
    shader.setUniform('uPass', 1);
    return fill;
  }
  const [opaque, translucent] =
    opacity === 'vertices' && !fill.immediate ? splitByOpacity(mesh) : [undefined, mesh];
  const submitted = sorter.add(fill, translucent, view);
  surface.count(translucent.faceCount * fill.instances, submitted * fill.instances);
  return opaque?.faceCount ? meshFill(surface, opaque, fill) : undefined;
}

class Sorter implements Holder, Resource {
  /** After whatever is opaque. */
  readonly stage = 1;
  readonly #order = new DepthOrder();
  /** What waits for the canvas (under `null`) and for each framebuffer. */
  readonly #queues = new Map<object | null, Deferred[]>();

  constructor(readonly surface: Surface) {}

  /** Returns how many faces will be drawn. */
  add(fill: Fill, mesh: Mesh, view: View): number {
    const { surface } = this;
    const { renderer, state, settings } = surface;
    const culled = settings.cullFace !== 'none' && !view.isFlat;
    const onCPU = fill.instances === 1 && placesVerticesAsP5Does(surface);
    const faces = culled && onCPU ? facingFaces(surface, mesh, view).slice() : countUpTo(mesh.faceCount);
    const shader = renderer._curShader;
    const target = renderer.activeFramebuffer();
    if (!this.#queues.has(target)) this.#queues.set(target, []);
    this.#queues.get(target)?.push({
      mesh,
      faces,
      toClip: view.toClip.slice(),
      shader,
      uniforms: uniformsOf(shader),
      attributes: fill.attributes(),
      instances: fill.instances,
      blendMode: state.curBlendMode,
      winding: culled && !onCPU ? keptWinding(surface, view) : 0,
      writesDepth: !!state._tex && !shader.uniforms.uPass && state.userFillShader === shader,
    });
    queueOf(surface).hold(this, state._tex);
    return faces.length;
  }

  /** Draws what waits for the current target. If more may be drawn after it, it is left in the depth buffer. */
  flush(moreMayFollow: boolean): void {
    const { surface } = this;
    const { gl, renderer, state } = surface;
    const target = renderer.activeFramebuffer();
    const queue = this.#queues.get(target);
    if (!queue) return;
    this.#queues.delete(target);

    const blendMode = state.curBlendMode;
    const latest = [...new Set(queue.map(({ shader }) => shader))].map(
      (shader) => [shader, uniformsOf(shader)] as const,
    );
    const draw = (deferred: Deferred, faces: Uint32Array, writesDepth: boolean): void => {
      const { shader, mesh, winding, instances } = deferred;
      shader.bindShader('fill');
      setUniforms(surface, shader, deferred.uniforms);
      shader.bindTextures();
      bindAttributes(surface, shader, deferred.attributes);
      state.curBlendMode = deferred.blendMode;
      renderer._applyColorBlend([0], true);
      gl.depthMask(writesDepth);
      const list = streamList(surface).set(mesh, faces, winding !== 0);
      if (winding) withGLCulling(surface, winding, () => list.draw(instances));
      else list.draw(instances);
      shader.unbindShader();
    };
    this.#order.sort(queue, (layer, faces) => draw(queue[layer], faces, queue[layer].writesDepth));
    if (moreMayFollow) {
      gl.colorMask(false, false, false, false);
      for (const deferred of queue) draw(deferred, deferred.faces, true);
      gl.colorMask(true, true, true, true);
    }
    gl.depthMask(true);
    state.curBlendMode = blendMode;
    for (const [shader, uniforms] of latest) setUniforms(surface, shader, uniforms);
  }

  uses(texture: object): boolean {
    const queue = this.#queues.get(this.surface.renderer.activeFramebuffer()) ?? [];
    return queue.some(({ uniforms }) => uniforms.some(([, value]) => value === texture));
  }

  free(): void {
    this.#queues.clear();
  }
}
