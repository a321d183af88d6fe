// Times contenders against one another. The comparison page and `npm run bench` both run this.
//
// A frame is timed from the call that draws it until one of its pixels has been read back. So the GPU's
// work counts, and the display's refresh rate does not.
import { nextTask } from '../../addons/models/index.js';
import { median, spreadOf } from '../../addons/panel/index.js';
import { difference, pictureOf, rendererOf, type Difference } from './pictures.js';

export interface Contender {
  name: string;
  gl: WebGL2RenderingContext;
  /** Whether it learns from frame to frame. It then gets a long warm-up, and skips no frame. */
  learns?: boolean;
  upsideDown?: boolean;
  draw(frame: number): Promise<void> | void;
  /** For the frame just drawn. */
  stats(): { submitted: number; tests: number };
  remove(): unknown;
}

export interface RaceOptions {
  /** The contender whose picture the others are held to. By default the first. */
  reference?: string;
  /** Whether the camera is still, so that a learner's warm-up lasts until it has no more to do. */
  still?: boolean;
  rounds?: number;
  /** About how long each contender's turn in a round lasts. */
  turnMs?: number;
  /** The longest that a warm-up lasts, for a contender that does not learn. By default one turn. */
  warmUpMs?: number;
  /** Frames a turn, in place of `turnMs`. */
  frames?: number;
  signal?: AbortSignal;
  onProgress?: (fraction: number, doing: string, contender: string) => void;
}

/** Times are in milliseconds a frame. */
export interface Result extends Difference {
  name: string;
  /** The mean of each round. Means, as a browser's clock may be coarser than a frame, and rare costs count. */
  rounds: number[];
  mean: number;
  /** These three are over the rounds. */
  median: number;
  least: number;
  most: number;
  /** The median again, without the wait for GL. This part no graphics card makes faster. */
  script: number;
  frames: number;
  /** The first frame, which uploads the model and compiles the shader. */
  first: number;
  /** The longest of all later frames, warm-up included. */
  longest: number;
  /** The same, without the wait for GL. */
  longestScript: number;
  /** Triangles handed to GL, on average. */
  submitted: number;
  picture: ImageData;
}

export interface Race {
  renderer: string;
  results: Result[];
}

const LEARNING_FRAMES = 24;
const SETTLED_FRAMES = 5;
const MOST_FRAMES = 500;

/** Runs the race, and removes the contenders whatever happens. */
export async function race(starters: (() => Promise<Contender>)[], options: RaceOptions = {}): Promise<Race> {
  const { rounds = 5, turnMs = 200, warmUpMs = turnMs, onProgress } = options;
  const lanes: Lane[] = [];
  let turns = 0;
  const announce = (doing: string, { contender }: Lane) =>
    onProgress?.(turns++ / (starters.length * (rounds + 1)), doing, contender.name);
  try {
    for (const start of starters) {
      const lane = new Lane(await start(), options.signal);
      lanes.push(lane);
      announce('Warming up', lane);
      await lane.warmUp(warmUpMs, options.still);
    }

    // In a round all draw the same stretch of the camera path. Those too slow for every frame sample it evenly.
    const fits = (lane: Lane) => options.frames ?? Math.min(Math.ceil(turnMs / lane.pace), MOST_FRAMES);
    const learner = lanes.find((lane) => lane.contender.learns);
    const stretch = options.frames ?? Math.max(2, ...(learner ? [learner] : lanes).map(fits));
    for (let round = 0; round < rounds; round++) {
      // Every other round runs backwards, so that a machine that warms up or tires favours nobody.
      for (const lane of round % 2 ? lanes.toReversed() : lanes) {
        announce(`Round ${round + 1} of ${rounds}`, lane);
        const count = lane.contender.learns ? stretch : Math.min(stretch, fits(lane));
        await lane.turn(round * stretch, stretch, count);
      }
    }

    const pictures: ImageData[] = [];
    for (const lane of lanes) pictures.push(await lane.picture(rounds * stretch));
    const reference = pictures[lanes.findIndex((lane) => lane.contender.name === options.reference)];
    return {
      renderer: rendererOf(lanes[0].contender.gl),
      results: lanes.map((lane, i) => ({
        ...lane.summary(),
        ...difference(pictures[i], reference ?? pictures[0]),
        picture: pictures[i],
      })),
    };
  } finally {
    for (const lane of lanes) await dismiss(lane.contender);
  }
}

export async function dismiss(contender: Contender): Promise<void> {
  await contender.remove();
  release(contender.gl);
}

/** A browser allows few contexts at a time, and would free this one only when it next collects garbage. */
export function release(gl: WebGL2RenderingContext): void {
  gl.getExtension('WEBGL_lose_context')?.loseContext();
}

export const mean = (values: number[]): number => values.reduce((a, b) => a + b, 0) / values.length;

export { median };

/** One contender's record. */
class Lane {
  /** About how long a frame takes, by the warm-up. */
  pace = 0;
  readonly #times: number[] = [];
  readonly #rounds: number[] = [];
  readonly #scriptRounds: number[] = [];
  readonly #submitted: number[] = [];
  readonly #pixel = new Uint8Array(4);
  #scriptTotal = 0;
  #longest = 0;
  #longestScript = 0;

  constructor(
    readonly contender: Contender,
    readonly signal?: AbortSignal,
  ) {}

  /** Draws the frames that lead up to frame 0. */
  async warmUp(limitMs: number, still = false): Promise<void> {
    const { contender } = this;
    await this.#frame(-LEARNING_FRAMES - 1);
    for (
      let frame = -LEARNING_FRAMES, spent = 0;
      frame < 0 && (contender.learns || spent < limitMs);
      frame++
    ) {
      spent += await this.#frame(frame);
    }
    for (let calm = 0, frame = 0; still && contender.learns && calm < SETTLED_FRAMES; frame++) {
      const before = contender.stats().submitted;
      await this.#frame(frame);
      const { submitted, tests } = contender.stats();
      calm = (submitted === before && tests === 0) || frame > MOST_FRAMES ? calm + 1 : 0;
    }
    this.pace = mean(this.#times.slice(1).slice(-SETTLED_FRAMES));
  }

  async turn(first: number, stretch: number, count: number): Promise<void> {
    let total = 0;
    this.#scriptTotal = 0;
    for (let i = 0; i < count; i++) {
      total += await this.#frame(first + Math.floor(((i + 0.5) * stretch) / count));
      this.#submitted.push(this.contender.stats().submitted);
    }
    this.#rounds.push(total / count);
    this.#scriptRounds.push(this.#scriptTotal / count);
  }

  async picture(frame: number): Promise<ImageData> {
    await this.#frame(frame);
    return pictureOf(this.contender.gl, this.contender.upsideDown);
  }

  summary(): Omit<Result, keyof Difference | 'picture'> {
    const rounds = this.#rounds;
    return {
      name: this.contender.name,
      rounds,
      mean: mean(rounds),
      ...spreadOf(rounds),
      script: median(this.#scriptRounds),
      frames: this.#submitted.length,
      first: this.#times[0],
      longest: this.#longest,
      longestScript: this.#longestScript,
      submitted: Math.round(mean(this.#submitted)),
    };
  }

  async #frame(frame: number): Promise<number> {
    const { contender } = this;
    const { gl } = contender;
    await nextTask();
    this.signal?.throwIfAborted();
    const start = performance.now();
    await contender.draw(frame);
    const script = performance.now() - start;
    this.#scriptTotal += script;
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, this.#pixel);
    const time = performance.now() - start;
    // A lost context draws nothing, and would win.
    if (gl.isContextLost()) throw new Error('The browser took WebGL away, perhaps for lack of memory.');
    if (this.#times.push(time) > 1) {
      this.#longest = Math.max(this.#longest, time);
      this.#longestScript = Math.max(this.#longestScript, script);
    }
    return time;
  }
}
