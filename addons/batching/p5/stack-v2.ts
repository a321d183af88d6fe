// `push()` and `pop()` for p5 2.x. p5 notes each value that changes in a new object for each level, and copies the
// model matrix in every transform. Here each level has a matrix and colours of its own, which are used again and
// again, and notes the few values that change most. Only if anything else changes does p5 push too.
import type { Color, ColorClass } from './color-v2.js';
import { Swatch } from './color-v2.js';
import { copyFill, copyLights, copyMaterial, copyMatrix } from './shared-state.js';
import type { DrawingState } from './internals.js';

export interface Matrix {
  readonly mat4: Float32Array;
  copy(): Matrix;
  translate(by: number[]): void;
  scale(x: number, y: number, z: number): void;
  rotate4x4(angle: number, x: number, y: number, z: number): void;
}

export interface States extends DrawingState {
  uModelMatrix: Matrix;
  fillColor: Color | null;
  strokeColor: Color | null;
  fillSet: boolean;
  strokeSet: boolean;
  strokeWeight: number;
  enableLighting: boolean;
  readonly colorMode: string;
  readonly colorMaxes: Record<string, number[]>;
  readonly bezierOrder: number;
  readonly curveDetail: number;
  readonly splineProperties: { readonly ends: unknown; readonly tightness: number };
  readonly curCamera: { readonly useLinePerspective: boolean };
  readonly tint: Color | null;
  setValue(key: string, value: unknown): void;
}

/** The values that a level notes by itself, in groups that are named by bits. */
export const MATRIX = 1;
export const FILL = 2;
export const STROKE = 4;
export const MATERIAL = 8;
export const NORMAL = 16;
const LIGHTS = 32;

function copy(groups: number, from: States, to: States): void {
  if (groups & MATRIX) to.uModelMatrix = from.uModelMatrix;
  if (groups & FILL) {
    copyFill(from, to);
    to.fillColor = from.fillColor;
    to.fillSet = from.fillSet;
  }
  if (groups & STROKE) {
    to.strokeColor = from.strokeColor;
    to.strokeSet = from.strokeSet;
    to.curStrokeColor = from.curStrokeColor;
    to.strokeWeight = from.strokeWeight;
  }
  if (groups & MATERIAL) {
    copyMaterial(from, to);
    to.enableLighting = from.enableLighting;
  }
  if (groups & LIGHTS) copyLights(from, to);
  if (groups & NORMAL) to._currentNormal = from._currentNormal;
}

function keysOf(groups: number): (keyof States)[] {
  const values = {} as States;
  copy(groups, values, values);
  return Object.keys(values) as (keyof States)[];
}

const GROUPS = [MATRIX, FILL, STROKE, MATERIAL, NORMAL, LIGHTS];
const EVERY_GROUP = LIGHTS * 2 - 1;
const KEYS = new Map(GROUPS.map((group) => [group, keysOf(group)]));
const GROUP_OF = new Map<string, number>(
  GROUPS.flatMap((group) => keysOf(group).map((key) => [key, group] as const)),
);

export class Swatches {
  readonly fill: Swatch;
  readonly stroke: Swatch;
  readonly ambient: Swatch;
  readonly specular: Swatch;
  readonly emissive: Swatch;

  constructor(Color: ColorClass) {
    this.fill = new Swatch(Color);
    this.stroke = new Swatch(Color);
    this.ambient = new Swatch(Color);
    this.specular = new Swatch(Color);
    this.emissive = new Swatch(Color);
  }
}

class Level {
  matrix: Matrix | undefined = undefined;
  swatches: Swatches | undefined = undefined;
  /** The values from before this level, of the groups in `saved`. */
  readonly before = {} as States;
  saved = 0;
  /** Whether p5 has pushed for this level, and the groups that it has been told of since. */
  isP5s = false;
  told = 0;

  constructor(states: States) {
    copy(EVERY_GROUP, states, this.before);
  }
}

/** p5's own `push` and `pop`, and what we keep up in their place. */
export interface Pusher {
  _pushPopDepth: number;
  readonly _clipDepths: number[];
  push(): void;
  pop(): void;
}

export class Stack {
  /** While set, `push` and `pop` are to be p5's own. */
  isInP5 = false;
  /** Level 0 stands for all that p5 pushed before we came. */
  readonly #levels: Level[];
  #level: Level;
  #depth = 0;
  readonly #setValue: States['setValue'];

  constructor(
    readonly renderer: Pusher,
    readonly states: States,
    readonly Color: ColorClass,
  ) {
    this.#levels = [(this.#level = new Level(states))];
    this.#level.isP5s = true;
    this.#setValue = states.setValue.bind(states);
    states.setValue = (key, value) => {
      const group = GROUP_OF.get(key);
      if (group) this.beforeChange(group);
      else this.#pushInP5();
      if (group) (states as unknown as Record<string, unknown>)[key] = value;
      else this.#setValue(key, value);
    };
  }

  push(): void {
    const level = (this.#level = this.#levels[++this.#depth] ??= new Level(this.states));
    level.saved = level.told = 0;
    level.isP5s = false;
    this.renderer._pushPopDepth++;
  }

  pop(): void {
    const { renderer } = this;
    const level = this.#level;
    // It may be time for a clip mask to go.
    if (renderer._clipDepths.length > 0) this.#pushInP5();
    if (level.isP5s) {
      this.isInP5 = true;
      renderer.pop();
      this.isInP5 = false;
    } else renderer._pushPopDepth--;
    copy(level.saved, level.before, this.states);
    if (this.#depth > 0) this.#level = this.#levels[--this.#depth];
    else level.told = 0;
  }

  /** After this, the values of these groups may be set directly. */
  beforeChange(groups: number): void {
    const level = this.#level;
    const fresh = groups & ~(level.saved | level.told);
    if (!fresh) return;
    if (level.isP5s) return this.#tell(fresh);
    copy(fresh, this.states, level.before);
    level.saved |= fresh;
  }

  /** The model matrix, to be changed in place. */
  get matrix(): Matrix {
    const { states } = this;
    const current = states.uModelMatrix;
    const own = (this.#level.matrix ??= current.copy());
    if (own === current) return own;
    this.beforeChange(MATRIX);
    copyMatrix(current.mat4, own.mat4);
    return (states.uModelMatrix = own);
  }

  get swatches(): Swatches {
    return (this.#level.swatches ??= new Swatches(this.Color));
  }

  /** Leaves the colours that are in the state to whoever is about to keep them. */
  giveUpSwatches(): void {
    for (const level of this.#levels) level.swatches = undefined;
  }

  #tell(groups: number): void {
    for (const [group, keys] of KEYS)
      if (groups & group) for (const key of keys) this.#setValue(key, this.states[key]);
    this.#level.told |= groups;
  }

  #pushInP5(): void {
    if (this.#level.isP5s) return;
    this.#level.isP5s = this.isInP5 = true;
    this.renderer._pushPopDepth--;
    this.renderer.push();
    this.isInP5 = false;
  }
}
