import type p5 from 'p5';
import { format, Meter } from '../../addons/panel/index.js';
import { surfaceOf } from '../../lib/p5/attach.js';
import type { Sketch } from '../../lib/p5/internals.js';
import type { PageCalls } from '../channel.js';
import type { Dropped } from '../definition.js';
import { framesPerSecond, freshState, type CullMode, type Info, type State } from '../state.js';
import { Handover } from './handover.js';
import { canvasOf, glOf, hostOf, setVariable } from './sketch-parts.js';
import { watchStarts } from './patches.js';
import { alone } from './problems.js';
import { scramble } from './scramble.js';

type Page = {
  [Name in Exclude<keyof PageCalls, 'asset'>]?: (...args: Parameters<PageCalls[Name]>) => unknown;
};

/** How long a plain sketch may take to draw the frames that lead up to the one asked for. */
const maxSeekMs = 2000;

/** Keeps the clock, the seed and the toggle of any p5 sketch, by wrapping its `setup` and `draw`. */
export class Player {
  readonly state = freshState();
  readonly info: Info = {
    controls: [],
    buttons: [],
    cull: 'none',
    seed: 1,
    orbit: false,
    animated: true,
    poster: 30,
    plain: true,
    side: false,
  };
  /** What the sketch adds to this frame's read-out, by label. */
  readonly reports = new Map<string, string | number>();
  /** Whether the sketch has culled faces by itself in this frame. The meter cannot time that. */
  cullsByHand = false;
  readonly #meter = new Meter();
  readonly handover = new Handover();
  page: Page = alone;
  failed = false;
  actions: { press?(button: string): unknown; open?(files: Dropped[]): unknown; svg?: () => string } = {};
  /** The window's first sketch: the one that is timed and exported. */
  p?: p5;
  /** Its last `background()` or `clear()`: the `frameCount`, and the colour's arguments. */
  cleared?: { frame: number; color: unknown[] };
  beforeSetup?: (p: p5) => void;
  /** Runs at the start of each frame, after the toggle is set. */
  beforeDraw?: (p: p5) => void;
  /** Runs after each frame that was drawn to its end. */
  afterDraw?: (p: p5, running: boolean) => void;

  readonly #sketches = new Set<p5>();
  /** Those whose loop we stopped, as against those that called `noLoop` themselves. */
  readonly #halted = new Set<p5>();
  #drawn = false;
  #drawing = false;
  #held = false;
  #resumeAt = 0;
  #wanted = true;
  #scheduled = false;
  #noiseSeed?: number;
  #instead?: (draw: () => unknown) => unknown;

  get seed(): number {
    return this.state.seed ?? this.info.seed ?? 1;
  }

  get cull(): CullMode {
    return this.info.cull ? (this.state.cull ?? this.info.cull) : 'none';
  }

  get held(): boolean {
    return this.#held;
  }

  /** True from the start of a frame until its end, which after an error never comes. */
  get drawing(): boolean {
    return this.#drawing;
  }

  /** Whether an error that has just happened was the end of the sketch. */
  get stopped(): boolean {
    return !this.#drawn || this.#drawing;
  }

  get #running(): boolean {
    return this.info.animated && !this.state.paused && !this.#held;
  }

  /** Takes charge of every sketch that this p5 starts from now on. */
  follow(P5: typeof p5): void {
    watchStarts(P5, (p) => this.#attach(p));
  }

  /** A change from within the frame, of which the page must hear. */
  change(change: Partial<State>): void {
    this.set(change);
    this.page.changed?.(change);
  }

  set(change: Partial<State>): void {
    Object.assign(this.state, change);
    if ('cull' in change) this.#meter.restart();
    this.#syncLoops();
    // Another draw of a plain sketch would move it on, which pausing must not.
    if (!this.info.plain || !change.paused) this.invalidate();
    if (change.paused) this.page.changed?.({ frame: this.state.frame });
  }

  /** Stops the clock, whatever the pause button says. */
  hold(held: boolean): void {
    this.#held = held;
    this.#syncLoops();
  }

  /** Runs one of the sketch's callbacks, and draws what it changed. */
  act(action: () => unknown): void {
    void Promise.resolve()
      .then(action)
      .finally(() => this.invalidate());
  }

  /** Makes sure that another frame is drawn. */
  invalidate(): void {
    if (!this.#drawn || this.#scheduled) return;
    this.#scheduled = true;
    requestAnimationFrame(() => {
      this.#scheduled = false;
      if (!this.#held && !this.p?.isLooping()) void this.render();
    });
  }

  /** Draws a frame now. `instead` gets the sketch's draw function to run as it likes. */
  async render(frame = this.state.frame, instead?: (draw: () => unknown) => unknown): Promise<void> {
    this.state.frame = frame;
    this.#wanted = true;
    this.#instead = instead;
    try {
      for (const p of this.#sketches) await Promise.resolve(p.redraw());
    } finally {
      this.#wanted = false;
      this.#instead = undefined;
    }
  }

  /** Draws a frame. A plain sketch first gets the ones that lead up to it, for up to `maxSeekMs`. */
  async seek(frame: number): Promise<void> {
    const deadline = performance.now() + maxSeekMs;
    while (this.info.plain && this.state.frame + 1 < frame && performance.now() < deadline) {
      await this.render(this.state.frame + 1);
    }
    await this.render(frame);
  }

  reseed(p: p5): void {
    p.randomSeed(scramble(this.seed));
    if (p !== this.p || this.#noiseSeed !== this.seed) p.noiseSeed(scramble((this.#noiseSeed = this.seed)));
  }

  #attach(p: p5): void {
    const host = hostOf(p);
    const { setup, draw } = host;
    if (canvasOf(this.p)?.isConnected === false && this.#drawn) {
      this.#sketches.delete(this.p!);
      this.p = p;
    }
    if (!this.p && this.info.plain) {
      this.#resumeAt = this.state.paused ? this.state.frame : 0;
      this.state.frame = 0;
    }
    this.p ??= p;
    this.#sketches.add(p);
    if (!draw) this.info.animated = false;
    this.page.declared?.(this.info);
    host.setup = () => {
      this.reseed(p);
      this.beforeSetup?.(p);
      return setup?.call(host);
    };
    host.draw = () => this.#frame(p, () => draw?.call(host));
  }

  #frame(p: p5, draw: () => unknown): unknown {
    const main = p === this.p;
    const first = main && !this.#drawn;
    if (main) {
      if (this.#running && !this.#wanted) this.state.frame++;
      setVariable(p, 'frameCount', this.state.frame + 1);
      if (this.#held) setVariable(p, 'deltaTime', 1000 / framesPerSecond);
      // p5 draws once more after noLoop(), which would move a plain sketch on.
      if (this.info.plain && !this.#running && !this.#wanted) return;
    }
    this.#drawing = true;
    if (glOf(p) && this.info.cull) {
      p.cullFace(this.cull === 'none' ? 'none' : 'back');
      p.cullMethod(this.cull === 'none' ? 'auto' : this.cull);
    }
    this.beforeDraw?.(p);

    const surface = () => surfaceOf((p as unknown as Sketch)._renderer);
    const finish = () => {
      this.#drawing = false;
      if (!main) return;
      const running = this.#running && p.isLooping() && !first;
      const readout = this.#meter
        .stop(surface(), running)
        ?.filter(([label]) => !this.cullsByHand || label !== 'CPU culling');
      for (const [label, value] of this.reports) readout?.push([label, format(value)]);
      this.afterDraw?.(p, running);
      if (readout && !this.#held) {
        this.page.measured?.(readout);
        if (!first) this.page.changed?.({ frame: this.state.frame });
      }
      if (first) this.#firstFrame(p);
    };
    if (main) {
      this.reports.clear();
      this.cullsByHand = false;
      this.#meter.start(surface());
    }
    const result = main && this.#instead ? this.#instead(draw) : draw();
    return result instanceof Promise ? result.then(finish) : finish();
  }

  #firstFrame(p: p5): void {
    this.#drawn = true;
    this.#wanted = false;
    if (!glOf(p)) this.info.cull = false;
    this.hold(this.#resumeAt > 0);
    if (!this.#held) return void this.page.drawn?.(this.info);
    // Later, because p5 ignores a redraw from within a draw.
    setTimeout(async () => {
      await this.seek(this.#resumeAt);
      this.hold(false);
      this.page.drawn?.(this.info);
    });
  }

  #syncLoops(): void {
    if (!this.#drawn) return;
    for (const p of this.#sketches) {
      if (this.#running) {
        if (this.#halted.delete(p)) p.loop();
      } else if (p.isLooping()) {
        this.#halted.add(p);
        p.noLoop();
      }
    }
  }
}
