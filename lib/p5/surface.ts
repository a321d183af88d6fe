import { memo } from '../mesh/memo.js';
import type { Mesh } from '../mesh/mesh.js';
import type { Fill } from './fill.js';
import type { Adapter, Geometry, P5Class, Renderer, Sketch, State } from './internals.js';
import { DEFAULTS, type Settings } from './settings.js';
import { createView } from './view.js';

export interface CullStats {
  /** Triangles that the sketch asked for. */
  faces: number;
  /** Triangles handed to GL. */
  submitted: number;
  /** Of those, the ones that GL had to judge. */
  leftToGL: number;
  /** Runs of the CPU test. */
  tests: number;
  /** The time that they took. */
  cullMs: number;
}

/** Something of ours that holds GL objects. */
export interface Resource {
  free(): void;
}

/** Takes draws in place of GL. */
export interface Recorder {
  fill(fill: Fill): void;
  strokes(geometry: Geometry): void;
  lines(mesh: Pick<Mesh, 'lines' | 'conditionalLines'>): void;
}

declare module './internals.js' {
  interface Renderer {
    cullSurface?: Surface;
  }
}

/** Frames that a resource may go unused, however long it has been in use. */
const LONGEST_IDLE = 600;
/** New resources after which we tidy up even though no frame has ended, as in a long loop in `setup()`. */
const CROWD = 4096;
const CONTEXT_LOST =
  'p5.cull: the browser took the WebGL context away. Reload the page, or get a new one with setAttributes({ antialias: true }).';

/** The surfaces of a sketch and its p5.Graphics that have something to reset or free. */
export const surfacesOf = memo((_sketch: Sketch) => new Set<Surface>());

/** What we keep for one p5 renderer, and so for one GL context. It owns all our GL objects. */
export class Surface {
  readonly gl: WebGL2RenderingContext;
  readonly state: State;
  readonly sketch: Sketch;
  stats = noStats();
  frame = 0;
  /** Stands in for the sketch's settings while p5 draws something of its own: a filter, an image. */
  override?: Settings;
  /** While set, draws go to it and not to GL. */
  recorder?: Recorder;
  /** Whether p5's tessellator has reversed the shape that `endShape()` is drawing. */
  isPolygonReversed = false;
  /** Whether p5 is making a model of text. */
  isDrawingGlyphs = false;
  /** How the current fill is seen. The next one overwrites it. */
  readonly view = createView();
  /** Those who have asked to be told when this frame ends. */
  readonly afterFrame = new Set<{ endFrame(): void }>();
  readonly #surfaces: Set<Surface>;
  readonly #leases = new Map<object, { resource: Resource; lastFrame: number }>();
  readonly #framesUsed = new WeakMap<object, number>();
  #created = 0;

  constructor(
    readonly renderer: Renderer,
    readonly adapter: Adapter,
    readonly p5: P5Class,
  ) {
    this.gl = renderer.GL;
    this.state = adapter.state(renderer);
    this.sketch = renderer._pInst._pInst ?? renderer._pInst;
    this.#surfaces = surfacesOf(this.sketch);
    const canvas = this.gl.canvas as HTMLCanvasElement;
    // p5 goes on drawing nothing, without a word, and cannot use the context even if it comes back.
    canvas.addEventListener('webglcontextlost', () => {
      this.releaseAll();
      if (canvas.isConnected) console.error(CONTEXT_LOST);
    });
  }

  /** The settings that apply to a draw made now. */
  get settings(): Settings {
    return this.override ?? ((!this.renderer._clipping && this.state.cullSettings) || DEFAULTS);
  }

  change(changes: Partial<Settings>): void {
    this.adapter.setSettings(this.renderer, { ...(this.state.cullSettings ?? DEFAULTS), ...changes });
  }

  /** Adds to this frame's face counts. */
  count(faces: number, submitted: number, leftToGL = 0): void {
    this.#surfaces.add(this);
    if (this.override) return;
    this.stats.faces += faces;
    this.stats.submitted += submitted;
    this.stats.leftToGL += leftToGL;
  }

  /** The resource that belongs to `key`, made now if there is none. It is freed when it falls out of use. */
  lease<T extends Resource>(key: object, create: () => T): T {
    let lease = this.#leases.get(key);
    if (!lease) {
      this.#created++;
      this.#leases.set(key, (lease = { resource: create(), lastFrame: -1 }));
      this.#surfaces.add(this);
    }
    if (lease.lastFrame !== this.frame) {
      lease.lastFrame = this.frame;
      this.#framesUsed.set(key, (this.#framesUsed.get(key) ?? 0) + 1);
    }
    return lease.resource as T;
  }

  /** The resource that belongs to `key`, if there is one now. */
  leased<T extends Resource>(key: object): T | undefined {
    return this.#leases.get(key)?.resource as T | undefined;
  }

  release(key: object | undefined): void {
    if (!key) return;
    this.#leases.get(key)?.resource.free();
    this.#leases.delete(key);
  }

  releaseAll(): void {
    for (const key of this.#leases.keys()) this.release(key);
  }

  beginFrame(): void {
    this.stats = noStats();
    this.#sweep();
    if (this.#leases.size === 0) this.#surfaces.delete(this);
  }

  endFrame(): void {
    for (const listener of this.afterFrame) listener.endFrame();
    this.afterFrame.clear();
  }

  /** Call between draws. */
  tidy(): void {
    if (this.#created > CROWD) this.#sweep();
  }

  /**
   * A resource may idle for as many frames as it has been used. So a Mesh made for one frame is gone
   * after the next, while the meshes of a flip-book soon earn their place.
   */
  #sweep(): void {
    for (const [key, { lastFrame }] of this.#leases) {
      if (this.frame - lastFrame >= Math.min(this.#framesUsed.get(key) ?? 0, LONGEST_IDLE)) this.release(key);
    }
    this.frame++;
    this.#created = 0;
  }
}

function noStats(): CullStats {
  return { faces: 0, submitted: 0, leftToGL: 0, tests: 0, cullMs: 0 };
}
