// The CPU test has to see the triangles that GL has, and a sketch may edit a p5.Geometry without p5
// uploading it again. So we keep each array as p5 uploads it, and never read the geometry itself.
import { applyNotes, colorBytes, faceNotes } from '../mesh/from-geometry.js';
import { memo } from '../mesh/memo.js';
import { Mesh } from '../mesh/mesh.js';
import type { Attribute, Fill } from './fill.js';
import type { Buffers, DrawCall } from './internals.js';
import type { Surface } from './surface.js';

type Upload = Float32Array | Uint16Array | Uint32Array;

const TRIANGLES = 4;
const TRIANGLE_FAN = 6;

const uploads = new WeakMap<WebGLBuffer, Upload>();
/** What p5 last put in one of its buffers. */
export const uploaded = (buffer: WebGLBuffer | null | undefined): Upload | undefined =>
  uploads.get(buffer as WebGLBuffer);

/** What we know of each of p5's buffer records. */
const knownOf = memo(
  (_buffers: Buffers): { noted?: boolean; mesh?: Mesh; colors?: Upload; count?: number } => ({}),
);
const colorBytesOf = memo<Upload, Uint8Array>(colorBytes);
const takesFill = memo((colors: Upload) => colors.includes(-1));

/** Keeps what p5 is about to put in a buffer, and returns what p5 should be given. */
export function noteUpload(buffer: WebGLBuffer, values: unknown, Type = Float32Array): unknown {
  // p5 would make this same typed array, and skips that step when given one.
  if (Array.isArray(values)) uploads.set(buffer, (values = new Type(values)) as Upload);
  else if (ArrayBuffer.isView(values)) uploads.set(buffer, (values as Upload).slice());
  return values;
}

/** The Mesh that stands for these buffers, if one has been made. */
export function meshOfBuffers(buffers: Buffers): Mesh | undefined {
  return knownOf(buffers).mesh;
}

export function faceCountOf({ mode, count }: Pick<DrawCall, 'mode' | 'count'>): number {
  return mode === TRIANGLES ? Math.floor(count / 3) : Math.max(count - 2, 0);
}

/** One of p5's own draws. */
export class GeometryFill implements Fill {
  readonly faceCount: number;
  readonly instances: number;
  readonly immediate: boolean;
  readonly isWoundRight: boolean;
  readonly #hasColors: boolean;
  readonly #isReversed: boolean;

  constructor(
    surface: Surface,
    readonly call: DrawCall,
  ) {
    this.#hasColors = surface.renderer._useVertexColor;
    this.#isReversed = call.immediate && surface.isPolygonReversed;
    this.faceCount = faceCountOf(call);
    this.instances = call.instances;
    this.immediate = call.immediate;
    // p5 2.2 and 2.3 hand a fan to GL as a strip, in which every other triangle is a back.
    this.isWoundRight = call.immediate
      ? !this.#isReversed && call.mode !== TRIANGLE_FAN
      : !(knownOf(call.buffers).noted ??= call.geometry.faces.some((face) => faceNotes.get(face)));
  }

  get usesFillColor(): boolean {
    const colors = this.#colors();
    return !colors || takesFill(colors);
  }

  draw(): void {
    this.call.draw();
  }

  mesh(): Mesh | undefined {
    const { buffers, count, geometry } = this.call;
    const known = knownOf(buffers);
    const positions = uploaded(buffers.vertexBuffer);
    const colors = this.#colors();
    if (known.mesh?.positions === positions && known.colors === colors && known.count === count)
      return known.mesh;

    const listed = buffers.indexBuffer
      ? uploaded(buffers.indexBuffer)?.subarray(0, count)
      : unindexed(this.call);
    if (!positions || !listed) return undefined;
    const indices = new Uint32Array(listed);
    try {
      known.mesh = new Mesh({
        positions,
        colors: colors && colorBytesOf(colors),
        ...(this.isWoundRight || this.immediate ? { indices } : applyNotes(indices, geometry.faces)),
      });
    } catch {
      // Its arrays do not fit together. GL can make of it what it does without us.
      return undefined;
    }
    if (this.#isReversed) known.mesh = known.mesh.flip();
    return Object.assign(known, { colors, count }).mesh;
  }

  attributes(): Attribute[] {
    const { layout, buffers, geometry } = this.call;
    const sources = geometry as unknown as Record<string, unknown[] | undefined>;
    return layout.flatMap(({ attr, size, src, dst }) => {
      const data = sources[src]?.length ? uploaded(buffers[dst]) : undefined;
      return data ? [{ name: attr, size, data: data as Float32Array }] : [];
    });
  }

  #colors(): Upload | undefined {
    const { colorBuffer, vertexBuffer } = this.call.buffers;
    const colors = this.#hasColors ? uploaded(colorBuffer) : undefined;
    // A shader that reads no colours leaves those of an earlier shape in the buffer.
    return colors && colors.length / 4 === (uploaded(vertexBuffer)?.length ?? 0) / 3 ? colors : undefined;
  }
}

/** The triangles that GL makes of a run of vertices. */
export function unindexed(call: Pick<DrawCall, 'mode' | 'count'>): Uint32Array {
  const indices = new Uint32Array(faceCountOf(call) * 3);
  for (let face = 0, at = 0; at < indices.length; face++, at += 3) {
    const first = call.mode === TRIANGLES ? at : face;
    // In a strip, every other triangle swaps two corners to keep the winding.
    const swap = call.mode > TRIANGLES && call.mode < TRIANGLE_FAN ? face & 1 : 0;
    indices[at] = call.mode === TRIANGLE_FAN ? 0 : first + swap;
    indices[at + 1] = first + 1 - swap;
    indices[at + 2] = first + 2;
  }
  return indices;
}
