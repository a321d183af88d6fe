import type { Mesh } from '../mesh/mesh.js';
import type { Attribute } from './fill.js';
import type { Shader } from './internals.js';
import type { Resource, Surface } from './surface.js';

/** Room to build lists in, kept so that a frame allocates nothing for each face. */
class Scratch implements Resource {
  #bytes = new ArrayBuffer(0);

  take(bytes: number): ArrayBuffer {
    if (this.#bytes.byteLength < bytes) this.#bytes = new ArrayBuffer(Math.ceil(bytes / 3) * 4);
    return this.#bytes;
  }

  free(): void {}
}

const FACES = {};
const INDICES = {};
const STREAM = {};

export function scratchFaces(surface: Surface, count: number): Uint32Array {
  return new Uint32Array(surface.lease(FACES, () => new Scratch()).take(count * 4), 0, count);
}

/** The list for faces that are drawn once and forgotten. */
export function streamList(surface: Surface): IndexList {
  return surface.lease(STREAM, () => new IndexList(surface, surface.gl.STREAM_DRAW));
}

/** Some of a mesh's faces, in a GL index buffer. p5 binds its own again before its next draw. */
export class IndexList implements Resource {
  /** The faces chosen. */
  faceCount = 0;
  #indexCount = 0;
  #type = 0;
  readonly #buffer: WebGLBuffer;

  constructor(
    readonly surface: Surface,
    readonly usage: number = surface.gl.STATIC_DRAW,
  ) {
    this.#buffer = surface.gl.createBuffer();
  }

  /**
   * With `bothWays`, each two-sided face is followed by its reverse. GL's culling then removes exactly one of
   * the pair, and a mesh with such faces still takes one draw call and keeps its order.
   */
  set({ indices, twoSided, vertexCount }: Mesh, faces: Uint32Array, bothWays = false): this {
    const { surface } = this;
    const count = faces.length;
    // 65535 itself would restart the primitive.
    const Type = vertexCount > 65535 ? Uint32Array : Uint16Array;
    const most = count * (bothWays ? 6 : 3);
    const out = new Type(
      surface.lease(INDICES, () => new Scratch()).take(most * Type.BYTES_PER_ELEMENT),
      0,
      most,
    );
    let to = 0;
    for (let i = 0; i < count; i++) {
      const from = faces[i] * 3;
      out[to++] = indices[from];
      out[to++] = indices[from + 1];
      out[to++] = indices[from + 2];
      if (bothWays && twoSided[faces[i]]) {
        out[to++] = indices[from];
        out[to++] = indices[from + 2];
        out[to++] = indices[from + 1];
      }
    }
    return this.upload(out.subarray(0, to), count);
  }

  upload(indices: Uint16Array | Uint32Array, faceCount = indices.length / 3): this {
    const { gl, renderer } = this.surface;
    this.faceCount = faceCount;
    this.#indexCount = indices.length;
    this.#type = indices instanceof Uint32Array ? gl.UNSIGNED_INT : gl.UNSIGNED_SHORT;
    if (renderer.webglVersion !== 'webgl2') gl.getExtension('OES_element_index_uint');
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, this.#buffer);
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, this.usage);
    return this;
  }

  draw(instances = 1, mode: number = this.surface.gl.TRIANGLES): void {
    if (this.#indexCount === 0) return;
    const { gl } = this.surface;
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, this.#buffer);
    if (instances === 1) gl.drawElements(mode, this.#indexCount, this.#type, 0);
    else gl.drawElementsInstanced(mode, this.#indexCount, this.#type, 0, instances);
  }

  free(): void {
    this.surface.gl.deleteBuffer(this.#buffer);
  }
}

/** Feeds the shader these arrays and no others. Meshes that share an array share its GL buffer. */
export function bindAttributes(surface: Surface, shader: Shader, attributes: readonly Attribute[]): void {
  const { gl, renderer } = surface;
  let used = 0;
  for (const { name, size, data } of attributes) {
    const attribute = shader.attributes[name];
    if (!attribute || attribute.location < 0) continue;
    const { buffer } = surface.lease(data, () => {
      const created = gl.createBuffer();
      gl.bindBuffer(gl.ARRAY_BUFFER, created);
      gl.bufferData(gl.ARRAY_BUFFER, data, gl.STATIC_DRAW);
      return { buffer: created, free: () => deleteVertexBuffer(surface, created) };
    });
    const bytes = data instanceof Uint8Array;
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    shader.enableAttrib(attribute, size, bytes ? gl.UNSIGNED_BYTE : gl.FLOAT, bytes);
    used |= 1 << attribute.location;
  }
  disableAttributes(renderer.registerEnabled, gl, used);
}

/** An attribute left switched on with no buffer would fail every later draw. p5 switches on what it needs. */
function deleteVertexBuffer({ gl, renderer }: Surface, buffer: WebGLBuffer): void {
  disableAttributes(renderer.registerEnabled, gl, 0);
  gl.deleteBuffer(buffer);
}

function disableAttributes(enabled: Set<number>, gl: WebGL2RenderingContext, except: number): void {
  for (const location of enabled) {
    if (except & (1 << location)) continue;
    gl.disableVertexAttribArray(location);
    enabled.delete(location);
  }
}
