import { countUpTo, type Mesh } from '../mesh/mesh.js';
import { hasTwoSided } from '../mesh/partition.js';
import { IndexList } from './buffers.js';
import type { Fill } from './fill.js';
import type { Resource, Surface } from './surface.js';

/** The faces that were chosen for one view of a mesh. */
export interface CacheEntry {
  readonly toClip: Float64Array;
  readonly others: readonly number[];
  readonly firstFrame: number;
  lastFrame: number;
  list?: IndexList;
}

/** Faces that one mesh's remembered lists may hold: 200 MB. Further draws are tested each frame. */
const MOST_REMEMBERED = 16_000_000;

export function indicesOf(surface: Surface, mesh: Mesh): MeshIndices {
  return surface.lease(mesh, () => new MeshIndices(surface, mesh));
}

/** A mesh's index buffers on one surface. */
export class MeshIndices implements Resource {
  #whole?: IndexList;
  #bothWays?: IndexList;
  readonly #entries = new Map<number, CacheEntry>();
  readonly #spareLists: IndexList[] = [];
  #rememberedFaces = 0;
  #frame = -1;
  readonly firstFrame: number;

  constructor(
    readonly surface: Surface,
    readonly mesh: Mesh,
  ) {
    this.firstFrame = surface.frame;
  }

  /** Every face. */
  get whole(): IndexList {
    return (this.#whole ??= new IndexList(this.surface).upload(this.mesh.indices));
  }

  /** Every face, and the two-sided ones a second time in reverse: what GL's culling needs. */
  get bothWays(): IndexList {
    const { mesh, surface } = this;
    return (this.#bothWays ??= new IndexList(surface).set(mesh, countUpTo(mesh.faceCount), true));
  }

  /**
   * Finds or starts the entry for this matrix and these other numbers that a result depends on. Looking it up
   * by value lets a mesh be drawn many times in a frame, in any order.
   */
  entryFor(toClip: Float64Array, others: readonly number[]): CacheEntry {
    const { frame } = this.surface;
    if (this.#frame !== frame) this.#forgetUnused(frame);
    let hash = 0;
    for (let i = 0; i < 16; i++) hash += toClip[i] / (i + Math.PI);
    for (let i = 0; i < others.length; i++) hash += others[i] / (i + 16 + Math.PI);
    let entry = this.#entries.get(hash);
    if (!entry || !isSame(entry.toClip, toClip) || !isSame(entry.others, others)) {
      this.#forget(hash);
      entry = { toClip: toClip.slice(), others, firstFrame: frame, lastFrame: frame };
      this.#entries.set(hash, entry);
    }
    entry.lastFrame = frame;
    return entry;
  }

  get hasRoom(): boolean {
    return this.#rememberedFaces < MOST_REMEMBERED;
  }

  remember(entry: CacheEntry, faces: Uint32Array, bothWays?: boolean): IndexList {
    this.#rememberedFaces += faces.length;
    entry.list = this.#spareLists.pop() ?? new IndexList(this.surface);
    return entry.list.set(this.mesh, faces, bothWays);
  }

  free(): void {
    for (const hash of this.#entries.keys()) this.#forget(hash);
    for (const list of [this.#whole, this.#bothWays, ...this.#spareLists]) list?.free();
  }

  #forgetUnused(frame: number): void {
    for (const list of this.#spareLists.splice(0)) list.free();
    for (const [hash, { lastFrame }] of this.#entries) if (lastFrame !== this.#frame) this.#forget(hash);
    this.#frame = frame;
  }

  #forget(hash: number): void {
    const list = this.#entries.get(hash)?.list;
    this.#entries.delete(hash);
    if (!list) return;
    this.#rememberedFaces -= list.faceCount;
    this.#spareLists.push(list);
  }
}

/** A fill whose faces come from a Mesh. */
export function meshFill(
  surface: Surface,
  mesh: Mesh,
  like: Pick<Fill, 'instances' | 'usesFillColor' | 'attributes'>,
): Fill {
  return {
    faceCount: mesh.faceCount,
    instances: like.instances,
    immediate: false,
    isWoundRight: !hasTwoSided(mesh),
    usesFillColor: like.usesFillColor,
    draw: () => indicesOf(surface, mesh).whole.draw(like.instances),
    mesh: () => mesh,
    attributes: () => like.attributes(),
  };
}

function isSame(a: ArrayLike<number>, b: ArrayLike<number>): boolean {
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return a.length === b.length;
}
