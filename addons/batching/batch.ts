// The shapes that wait on one canvas. GL's state is theirs for as long as they do: any call that would change it,
// or would see the picture, has them drawn first.
import type { Surface } from '../../lib/p5/surface.js';
import { writeMaterial } from '../lighting/index.js';
import { queueOf, watchContext, type Holder } from '../queue/index.js';
import { cullsStrokes } from '../strokes/index.js';
import { Backoff } from './backoff.js';
import { Blending } from './blending.js';
import { Calls } from './calls.js';
import { drawBatch } from './gl/draw.js';
import * as layout from './layout.js';
import { Looks, type Look } from './look.js';
import type { DrawingRenderer, DrawingState, Picture, Texture, Version } from './p5/internals.js';
import { grown, Stream } from './stream.js';

/** A batch that has any of these is drawn, so that memory is bounded however many shapes a frame has. */
const FULL = { shapes: 8192, vertices: 1 << 17, corners: 1 << 20, calls: 4096, looks: 1024 };

/** More than a box without strokes has. */
const FEW_CORNERS = 36;

/** What a shape has, as bits, beside `FILLS` and `STROKES`. */
export const TRANSLUCENT_FILL = 1 << 8;
export const TRANSLUCENT_STROKE = 1 << 9;
/** It has translucent colours that p5 overlooks, and draws without blending. */
export const UNBLENDED = 1 << 10;

export class Batch implements Holder {
  readonly stage = 0;
  readonly stream = new Stream();
  readonly calls = new Calls();
  readonly blending: Blending;
  readonly state: DrawingState;
  readonly renderer: DrawingRenderer;
  shapes: Float32Array = new Float32Array(0);
  shapeCount = 0;
  /** Counts the batches. */
  number = 0;
  /** Of the latest shape: its look, and the bits of layout.ts that its fill and its stroke need. */
  look!: Look;
  fillUses = 0;
  strokeUses = 0;
  readonly #looks: Looks;
  readonly #backoff = new Backoff();
  /** The pictures that GL has as they are now. The queue tells us before one changes. */
  readonly #uploaded = new Set<object>();

  constructor(
    readonly surface: Surface,
    readonly version: Version,
  ) {
    this.state = surface.state as DrawingState;
    this.renderer = surface.renderer as DrawingRenderer;
    this.#looks = new Looks(surface, version, (picture) => this.#textureOf(picture));
    this.blending = new Blending(surface);
    watchContext(surface, this);
  }

  /** Whether shapes are being gathered at all just now. */
  get isOn(): boolean {
    const { renderer } = this;
    return (
      !!this.state.cullSettings?.fastDrawing &&
      !this.surface.recorder &&
      !renderer._clipping &&
      !renderer.geometryBuilder &&
      this.version.isPlain(renderer) &&
      !this.#backoff.isResting(this.surface.frame)
    );
  }

  /** Starts a shape that will add at most this many vertices. Returns false if it is p5's to draw. */
  addShape(model: Float32Array, has: number, vertices: number): boolean {
    const isAffine = model[3] === 0 && model[7] === 0 && model[11] === 0 && model[15] === 1;
    if (!isAffine || vertices > layout.MOST_VERTICES || !this.#suitsSettings(has)) return false;
    if (this.#isFull(vertices)) this.beforeGL();
    const isTranslucent = (has & (TRANSLUCENT_FILL | TRANSLUCENT_STROKE)) !== 0;
    this.blending.apply(isTranslucent, this.shapeCount > 0 && !(has & UNBLENDED));
    // Only while shapes wait are we told of what would outdate a look.
    if (this.shapeCount === 0) this.#looks.clear();
    const look = has & layout.FILLS ? this.#looks.forFill() : this.#looks.forStroke();
    if (!look) return false;
    if (this.shapeCount === 0) queueOf(this.surface).hold(this);
    this.look = look;

    const at = this.shapeCount++ * layout.SHAPE_SIZE;
    if (at === this.shapes.length) this.shapes = grown(this.shapes, layout.SHAPE_SIZE * layout.ROW);
    this.#writeMatrix(model, at);
    if (has & layout.FILLS) this.#writeFill(at);
    if (has & layout.STROKES) this.#writeStroke(at);
    return true;
  }

  beforeGL(): void {
    const { surface, stream, calls, shapeCount } = this;
    if (shapeCount === 0) return;
    // From here on our own calls to GL find nothing waiting.
    this.shapeCount = 0;
    try {
      surface.tidy();
      this.#backoff.noteBatch(surface.frame, shapeCount > 1 || stream.cornerCount > FEW_CORNERS);
      if (calls.count > 0) drawBatch(surface, calls, stream, this.shapes, shapeCount);
    } finally {
      stream.vertexCount = stream.cornerCount = 0;
      calls.clear();
      this.#looks.clear();
      this.number++;
    }
  }

  flush(): void {
    this.beforeGL();
    if (this.#uploaded.size > 0) this.#uploaded.clear();
  }

  uses(picture: object): boolean {
    return this.#uploaded.has(picture);
  }

  #suitsSettings(has: number): boolean {
    const isBoth = has & layout.FILLS && has & layout.STROKES;
    if (this.blending.isCustom && isBoth && !(has & TRANSLUCENT_FILL) !== !(has & TRANSLUCENT_STROKE))
      return false;
    if (has & layout.STROKES && cullsStrokes(this.surface)) return false;
    if (!(has & layout.FILLS)) return true;
    const { settings } = this.surface;
    if (this.state._useNormalMaterial ? settings.palette : settings.twoSidedLighting || settings.backFill)
      return false;
    return !(settings.alphaPasses && (has & TRANSLUCENT_FILL || this.state._tex));
  }

  #isFull(vertices: number): boolean {
    const { stream } = this;
    return (
      this.shapeCount >= FULL.shapes ||
      stream.vertexCount + vertices > FULL.vertices ||
      stream.cornerCount >= FULL.corners ||
      this.calls.count >= FULL.calls ||
      this.#looks.count >= FULL.looks
    );
  }

  /** View times model, summed in doubles and in p5's order, so that it rounds to the same floats. */
  #writeMatrix(model: Float32Array, at: number): void {
    const { shapes } = this;
    const view = this.state.uViewMatrix.mat4;
    for (let row = 0; row < 3; row++, at += 4) {
      const x = view[row];
      const y = view[row + 4];
      const z = view[row + 8];
      shapes[at] = model[0] * x + model[1] * y + model[2] * z;
      shapes[at + 1] = model[4] * x + model[5] * y + model[6] * z;
      shapes[at + 2] = model[8] * x + model[9] * y + model[10] * z;
      shapes[at + 3] = model[12] * x + model[13] * y + model[14] * z + view[row + 12];
    }
  }

  #writeFill(at: number): void {
    const { shapes, state, look } = this;
    const color = state.curFillColor;
    for (let k = 0; k < 4; k++) shapes[at + layout.SHAPE_FILL + k] = color[k];
    shapes[at + layout.SHAPE_STYLE + 3] = 0;
    this.fillUses = layout.FILLS;
    if (look.shading !== 'shaded') return;
    const glow = at + layout.SHAPE_MATERIAL;
    writeMaterial(state, look.lights, shapes, glow);
    if (state._hasSetAmbient || shapes[glow] || shapes[glow + 1] || shapes[glow + 2])
      this.fillUses |= layout.GLOW;
    if (state._useSpecularMaterial) this.fillUses |= layout.GLOSS;
  }

  #writeStroke(at: number): void {
    const { shapes, renderer } = this;
    const color = this.state.curStrokeColor;
    for (let k = 0; k < 4; k++) shapes[at + layout.SHAPE_STROKE + k] = color[k];
    const cap = formOf(renderer.curStrokeCap);
    const join = formOf(renderer.curStrokeJoin);
    shapes[at + layout.SHAPE_STYLE] = this.surface.adapter.strokeWeight(renderer);
    shapes[at + layout.SHAPE_STYLE + 1] = cap;
    shapes[at + layout.SHAPE_STYLE + 2] = join;
    const isTrimmed = cap === layout.SQUARE_OR_BEVEL || join === layout.SQUARE_OR_BEVEL;
    this.strokeUses = isTrimmed ? layout.STROKES | layout.TRIMMED : layout.STROKES;
  }

  /** p5 uploads a p5.Graphics again for every shape. Once will do, until it changes. */
  #textureOf(picture: Picture): Texture | undefined {
    const texture = this.renderer.getTexture(picture);
    if (texture.isFramebufferTexture) {
      if (texture.src.framebuffer === this.renderer.activeFramebuffer()) return undefined;
      texture.update();
    } else if (!this.#uploaded.has(picture)) {
      texture.update();
      this.#uploaded.add(picture);
      queueOf(this.surface).hold(this, picture);
    }
    return texture;
  }
}

/** p5's constant `SQUARE` is 'butt', and its `PROJECT` is 'square'. */
function formOf(capOrJoin: string): number {
  if (capOrJoin === 'round') return layout.ROUND;
  return capOrJoin === 'butt' || capOrJoin === 'bevel' ? layout.SQUARE_OR_BEVEL : layout.PROJECT_OR_MITER;
}
