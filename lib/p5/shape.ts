import { allFaces, type Mesh } from '../mesh/mesh.js';
import { IndexList } from './buffers.js';
import type { Resource, Surface } from './surface.js';

/** One way in which a mesh has been seen, and what was worked out for it. */
export interface Sighting {
  readonly key: Float64Array;
  readonly firstFrame: number;
  lastFrame: number;
  list?: IndexList;
}

/** Faces that one mesh's remembered lists may hold: 200 MB. Further draws are tested each frame. */
const MOST_REMEMBERED = 16_000_000;

export function shapeOf(surface: Surface, mesh: Mesh): Shape {
  return surface.lease(mesh, () => new Shape(surface, mesh));
}

/** A mesh's index buffers on one surface. */
export class Shape implements Resource {
  #whole?: IndexList;
  #bothWays?: IndexList;
  readonly #sightings = new Map<number, Sighting>();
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
    return (this.#bothWays ??= new IndexList(surface).set(mesh, allFaces(mesh.faceCount), true));
  }

  /**
   * Finds or starts the sighting that has this key: all the numbers that a result depends on. Looking it up
   * by value lets a mesh be drawn many times in a frame, in any order.
   */
  sighting(key: Float64Array): Sighting {
    const { frame } = this.surface;
    if (this.#frame !== frame) this.#forgetUnused(frame);
    let hash = 0;
    for (let i = 0; i < key.length; i++) hash += key[i] / (i + Math.PI);
    let sighting = this.#sightings.get(hash);
    if (!sighting?.key.every((value, i) => value === key[i])) {
      this.#forget(hash);
      this.#sightings.set(hash, (sighting = { key: key.slice(), firstFrame: frame, lastFrame: frame }));
    }
    sighting.lastFrame = frame;
    return sighting;
  }

  get hasRoom(): boolean {
    return this.#rememberedFaces < MOST_REMEMBERED;
  }

  remember(sighting: Sighting, faces: Uint32Array, bothWays?: boolean): IndexList {
    this.#rememberedFaces += faces.length;
    sighting.list = this.#spareLists.pop() ?? new IndexList(this.surface);
    return sighting.list.set(this.mesh, faces, bothWays);
  }

  free(): void {
    for (const hash of this.#sightings.keys()) this.#forget(hash);
    for (const list of [this.#whole, this.#bothWays, ...this.#spareLists]) list?.free();
  }

  #forgetUnused(frame: number): void {
    for (const list of this.#spareLists.splice(0)) list.free();
    for (const [hash, { lastFrame }] of this.#sightings) if (lastFrame !== this.#frame) this.#forget(hash);
    this.#frame = frame;
  }

  #forget(hash: number): void {
    const list = this.#sightings.get(hash)?.list;
    this.#sightings.delete(hash);
    if (!list) return;
    this.#rememberedFaces -= list.faceCount;
    this.#spareLists.push(list);
  }
}
