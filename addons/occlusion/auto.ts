// cullMethod('auto'). A mesh seen exactly as in the last frame is still: what can be seen of it is worked out
// once, over as many frames as that takes. For everything else the tuner picks a strategy.
import { buildFaceTree, type FaceTree } from './face-tree.js';
import { memo } from '../../lib/mesh/memo.js';
import type { Mesh } from '../../lib/mesh/mesh.js';
import { hasTwoSided, leadingOpaqueFaces } from '../../lib/mesh/partition.js';
import { faceBits, OcclusionCuller, takeFaces, type RasterSettings } from './culler.js';
import type { Steps } from '../geometry/index.js';
import { drawInBands } from './bands.js';
import { scratchFaces, type IndexList } from '../../lib/p5/buffers.js';
import { drawBuiltin, drawFacing, keptWinding, meshToTest, withGLCulling } from '../../lib/p5/cull.js';
import type { Fill } from '../../lib/p5/fill.js';
import { opacityOf } from '../opacity/index.js';
import { isBehind, timeWhenDrawn } from './pace.js';
import { rasterState } from './raster-state.js';
import { indicesOf, type CacheEntry } from '../../lib/p5/mesh-indices.js';
import type { Resource, Surface } from '../../lib/p5/surface.js';
import { Tuner, type Strategy } from './tuner.js';
import type { View } from '../../lib/p5/view.js';

/** With fewer faces, the draw call costs more than all of them: a box is left to GL. */
const FEWEST_FACES = 64;
/** With fewer, clearing a depth buffer costs more than the facing test leaves to be won. */
const FEWEST_TO_OCCLUDE = 2000;
/** Milliseconds of each frame that may go on precomputing. */
const BUDGET = { behind: 30, keepingUp: 2 };

/** Returns false, and draws nothing, where the CPU could not win. */
export function cullAuto(surface: Surface, fill: Fill, view: View): boolean {
  const mesh = fill.faceCount >= FEWEST_FACES && !fill.immediate && meshToTest(surface, fill);
  if (mesh) surface.lease(Auto, () => new Auto(surface)).draw(fill, mesh, view);
  return !!mesh;
}

/** A tree belongs to its mesh, so every surface shares it and the work of building it. */
const treeWorkOf = memo((mesh: Mesh): { steps: Steps<FaceTree>; tree?: FaceTree } => ({
  steps: buildFaceTree(mesh),
}));

class Auto implements Resource {
  readonly #tuner = new Tuner();
  readonly #movingCuller = new OcclusionCuller();
  readonly #stillCuller = new OcclusionCuller();
  /** The one still view that is being worked on. */
  #job?: { entry: CacheEntry; bits: Int32Array; steps: Steps<void> };
  #frame = -1;
  #budget = 0;
  #movingFaces = 0;
  #movedLastFrame = 0;
  /** Whether a mesh that moved in this frame, and in the last, had no tree yet. */
  #waiting = false;
  #waited = true;
  #trial?: { strategy: Strategy; start: number };

  constructor(readonly surface: Surface) {}

  draw(fill: Fill, mesh: Mesh, view: View): void {
    const { surface } = this;
    if (this.#frame !== surface.frame) this.#beginFrame();
    const indices = indicesOf(surface, mesh);
    const settings = this.#settingsOf(fill, mesh, view);
    const raster = settings
      ? [settings.opaqueFaces, settings.width, settings.height, settings.samples.length, settings.depthBits]
      : [];
    const entry = indices.entryFor(view.toClip, [keptWinding(surface, view), ...raster]);

    if (entry.firstFrame !== surface.frame && (entry.list || indices.hasRoom)) {
      const list = settings && (entry.list ?? this.#advanceStill(mesh, settings, entry));
      if (!list) return drawFacing(surface, mesh, view, true);
      surface.count(fill.faceCount, list.faceCount);
      // Occlusion culling keeps faces that are nearly edge-on, and GL has the last word on those.
      return withGLCulling(surface, settings.winding, () => list.draw());
    }

    // A mesh that is drawn once may never come back, so nothing is prepared for it.
    const isNew = indices.firstFrame === surface.frame;
    if (isNew) return drawBuiltin(surface, fill, view);
    const isLarge = settings && mesh.faceCount >= FEWEST_TO_OCCLUDE;
    const tree = isLarge ? this.#treeOf(mesh, isBehind(surface)) : undefined;
    this.#waiting ||= !!isLarge && !tree;
    const strategy = this.#strategy(mesh.faceCount);
    if (strategy === 'builtin') return drawBuiltin(surface, fill, view);
    if (strategy === 'facing' || !tree || !settings) return drawFacing(surface, mesh, view, false);
    const giveUpAt = this.#trial ? this.#trial.start + this.#tuner.record * 1.5 : Infinity;
    drawInBands(surface, this.#movingCuller, tree, settings, view, giveUpAt);
  }

  endFrame(): void {
    if (!this.#trial) return;
    const now = timeWhenDrawn(this.surface);
    this.#tuner.report(now, now - this.#trial.start);
    this.#trial = undefined;
  }

  free(): void {}

  #beginFrame(): void {
    const { surface } = this;
    if (this.#job?.entry.lastFrame !== this.#frame) this.#job = undefined;
    this.#frame = surface.frame;
    this.#budget = isBehind(surface) ? BUDGET.behind : BUDGET.keepingUp;
    this.#movedLastFrame = this.#movingFaces;
    this.#waited = this.#waiting;
    this.#movingFaces = 0;
    this.#waiting = false;
    this.#trial = undefined;
  }

  /** Undefined where only backs may be dropped. */
  #settingsOf(fill: Fill, mesh: Mesh, view: View): RasterSettings | undefined {
    const { surface } = this;
    const opacity = opacityOf(surface, fill);
    const raster = opacity !== 'translucent' && rasterState(surface);
    if (!raster) return undefined;
    // A translucent face writes depth too, so opaque faces that come after one cannot be relied on to hide.
    const opaqueFaces = opacity === 'solid' ? mesh.faceCount : leadingOpaqueFaces(mesh);
    if (opaqueFaces === 0) return undefined;
    return {
      ...raster,
      toClip: view.toClip,
      winding: keptWinding(surface, view),
      opaqueFaces,
    };
  }

  #strategy(faces: number): Strategy {
    const { surface } = this;
    if (
      this.#movingFaces === 0 &&
      this.#movedLastFrame > 0 &&
      !this.#waited &&
      !this.#waiting &&
      isBehind(surface)
    ) {
      const strategy = this.#tuner.nextTrial(performance.now(), this.#movedLastFrame);
      if (strategy) {
        this.#trial = { strategy, start: timeWhenDrawn(surface) };
        surface.afterFrame.add(this);
      }
    }
    this.#movingFaces += faces;
    return this.#trial?.strategy ?? this.#tuner.best;
  }

  #treeOf(mesh: Mesh, mayBuild: boolean): FaceTree | undefined {
    const work = treeWorkOf(mesh);
    if (!work.tree && mayBuild) work.tree = this.#spend(work.steps)?.value;
    return work.tree;
  }

  #advanceStill(mesh: Mesh, settings: RasterSettings, entry: CacheEntry): IndexList | undefined {
    const tree = this.#treeOf(mesh, true);
    if (!tree || this.#budget <= 0) return undefined;
    if (!this.#job) {
      const bits = faceBits(mesh.faceCount);
      // `settings.toClip` is overwritten by the next draw.
      this.#job = {
        entry,
        bits,
        steps: this.#stillCuller.mark(tree, { ...settings, toClip: entry.toClip }, bits),
      };
    }
    const { bits, steps } = this.#job;
    if (this.#job.entry !== entry || !this.#spend(steps)) return undefined;
    this.#job = undefined;
    this.surface.stats.tests++;
    const faces = scratchFaces(this.surface, mesh.faceCount);
    return indicesOf(this.surface, mesh).remember(
      entry,
      faces.subarray(0, takeFaces(bits, faces)),
      hasTwoSided(mesh),
    );
  }

  /** Runs steps until they are done or this frame's budget is. */
  #spend<Result>(steps: Steps<Result>): { value: Result } | undefined {
    while (this.#budget > 0) {
      const start = performance.now();
      const step = steps.next();
      const ms = performance.now() - start;
      this.#budget -= ms;
      this.surface.stats.cullMs += ms;
      if (step.done) return step;
    }
    return undefined;
  }
}
