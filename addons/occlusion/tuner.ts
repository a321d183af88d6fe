// Chooses how 'auto' treats what moves, by timing each way on this machine. Which is fastest depends on
// the GPU, the scene and the view, so there are no thresholds here, only measurements.

/** GL's culling; the CPU facing test; that and everything else that cannot be seen. */
export type Strategy = 'builtin' | 'facing' | 'occlusion';

const STRATEGIES: readonly Strategy[] = ['builtin', 'facing', 'occlusion'];

/**
 * After each round of a trial, how far behind the best a strategy may be and still get another frame. All get
 * two, since the first pays for compiling and precomputing.
 */
const LEEWAY = [Infinity, 2, 1.4, 1.15, 1.08, 0];
/** The share of all time that trials may waste. */
const OVERHEAD = 0.01;
const LEAST_PAUSE_MS = 3000;
/** A scene whose face count changes by this factor is another scene. */
const NEW_SCENE = 1.3;

export class Tuner {
  best: Strategy = 'builtin';
  /** The least time seen for each strategy. */
  #times = new Map<Strategy, number>();
  /** What remains of this round. Empty between trials. */
  #queue: Strategy[] = [];
  #round = 0;
  #spent = 0;
  #frames = 0;
  #nextTrial = 0;
  #faces = 0;

  /** The strategy to time in this frame, if any. `faces` moved in the last frame. */
  nextTrial(now: number, faces: number): Strategy | undefined {
    const newScene = faces > this.#faces * NEW_SCENE || faces < this.#faces / NEW_SCENE;
    if (this.#queue.length === 0 && (newScene || now > this.#nextTrial)) {
      this.#queue = [...STRATEGIES];
      this.#faces = faces;
      this.#round = this.#spent = this.#frames = 0;
      this.#times.clear();
    }
    return this.#queue[0];
  }

  /** The time to beat in this trial. */
  get record(): number {
    return Math.min(...this.#times.values());
  }

  /** Reports how long the frame took with the strategy that `nextTrial` gave. */
  report(now: number, ms: number): void {
    const times = this.#times;
    const strategy = this.#queue.shift() as Strategy;
    times.set(strategy, Math.min(times.get(strategy) ?? ms, ms));
    this.#spent += ms;
    this.#frames++;
    if (this.#queue.length > 0) return;

    const { record } = this;
    const leeway = LEEWAY[this.#round++];
    const rivals = STRATEGIES.filter((rival) => (times.get(rival) ?? 0) / leeway <= record);
    this.best = STRATEGIES.find((rival) => times.get(rival) === record) ?? this.best;
    if (rivals.length > 1) this.#queue = rivals;
    else this.#nextTrial = now + Math.max(LEAST_PAUSE_MS, (this.#spent - this.#frames * record) / OVERHEAD);
  }
}
