import type { Geometry, P5Class } from '../../../lib/p5/internals.js';
import type { Surface } from '../../../lib/p5/surface.js';
import { createRGBA } from '../colors.js';
import { Flattener } from '../shapes/curves.js';
import { FILL, NORMAL, STROKE } from '../shapes/figure.js';
import type { Tessellator } from '../shapes/polygon.js';
import { FastCanvas, type Retained } from './canvas.js';
import { ColorMaker, rgbaOf, Swatch, type Color, type ColorClass } from './color-v2.js';
import type { DrawingRenderer, Picture, Version } from './internals.js';
import { Stack, type States } from './stack-v2.js';

type Draw<Args extends unknown[]> = (...args: Args) => unknown;
type Placed = [x: number, y: number, width: number, height: number];

/** The renderer of p5 2.x, as far as batching uses it. */
export interface Renderer2 extends DrawingRenderer {
  cullCanvas?: Canvas2;
  readonly states: States;
  readonly shapeBuilder: Tessellator & { readonly geometry: Geometry };
  readonly geometryBufferCache: { readonly cache: Record<string, Retained | undefined> };
  readonly currentShape: Record<
    'fill' | 'stroke' | 'normal' | 'bezierOrder' | 'splineProperties',
    Draw<[unknown]>
  >;
  readonly _simpleLines?: boolean;
  readonly _instanceCount?: number;
  readonly _drawingFilter: boolean;
  readonly _drawingImage: boolean;
  _hasActiveTextureMap?(): boolean;
  updateShapeProperties(): void;

  _drawGeometryScaled: Draw<[geometry: Geometry, x: number, y: number, z: number]>;
  _drawFills: Draw<[geometry: Geometry, options: { count: number }]>;
  _drawStrokes: Draw<[geometry: Geometry, options: { count: number }]>;
  rect: Draw<[args: number[]]>;
  triangle: Draw<[args: number[]]>;
  arc: Draw<[...Placed, start: number, stop: number, mode: unknown, detail?: number]>;
  quad: Draw<number[]>;
  beginShape: Draw<[kind: unknown]>;
  vertex: Draw<[x: number, y: number, z?: number, u?: number, v?: number]>;
  bezierVertex: Renderer2['vertex'];
  splineVertex: Renderer2['vertex'];
  beginContour: Draw<[kind: unknown]>;
  endContour: Draw<[mode: unknown]>;
  vertexProperty: Draw<unknown[]>;
  endShape: Draw<[mode: unknown, count?: number]>;

  push(): void;
  pop(): void;
  translate: Draw<[x: number, y: number, z?: number]>;
  scale: Draw<[x: number, y: number, z: number]>;
  rotate: Draw<[angle: number, axisOrX?: unknown, y?: number, z?: number]>;
  applyMatrix: Draw<number[]>;
  fill: Draw<unknown[]>;
  stroke: Draw<unknown[]>;
  normal: Draw<unknown[]>;
  normalMaterial: Draw<[]>;
  texture: Draw<[Picture]>;
  ambientLight: Draw<unknown[]>;
  directionalLight: Draw<unknown[]>;
  pointLight: Draw<unknown[]>;
  lights: Draw<[]>;
  beginGeometry(): void;
}

const WHITE = [255, 255, 255, 255];

const version: Version = {
  isPlain: (renderer: Renderer2) =>
    !renderer.states.userFillShader &&
    !renderer.states.userStrokeShader &&
    !(renderer._drawingImage && renderer.states.userImageShader) &&
    !renderer._drawingFilter &&
    !renderer._simpleLines &&
    renderer._instanceCount === undefined,
  hasLinePerspective: ({ states }: Renderer2) => !!states.curCamera.useLinePerspective,
  hasMaterialMaps: (renderer: Renderer2) => !!renderer._hasActiveTextureMap?.(),
  tint: ({ states }: Renderer2) => states.tint,
  // Before 2.3 a tint is a list of levels.
  tintLevels: ({ states: { tint } }: Renderer2) =>
    !tint ? WHITE : Array.isArray(tint) ? tint : rgbaOf(tint, createRGBA()).map((value) => value * 255),
};

export class Canvas2 extends FastCanvas {
  readonly p5: P5Class & { Color: ColorClass };
  readonly states: States;
  readonly stack: Stack;
  readonly colors: ColorMaker;
  readonly white: Swatch;
  /** For the colour of a light, and as much of a p5.Color as a light looks at. */
  readonly light: Swatch;
  readonly lightColor: Color;
  readonly flattener = new Flattener();
  /** The colours that the sketch has named, such as 'red'. */
  readonly named = new Map<string, Color>();
  /** While set, `beginShape` is p5's own. */
  isReplaying = false;
  hasSpline = false;
  splineEnds: unknown;
  readonly #spare = createRGBA();

  constructor(surface: Surface) {
    const renderer = surface.renderer as Renderer2;
    super(surface, version, renderer.shapeBuilder, renderer.geometryBufferCache.cache);
    this.p5 = surface.p5 as Canvas2['p5'];
    this.states = renderer.states;
    this.stack = new Stack(renderer, renderer.states, this.p5.Color);
    this.colors = new ColorMaker(this.p5.Color);
    this.white = new Swatch(this.p5.Color);
    this.white.read('rgb', WHITE, 1, 255, 0, 0, 0);
    this.light = new Swatch(this.p5.Color);
    this.lightColor = Object.create(this.p5.Color.prototype, { _array: { value: this.light.rgba } }) as Color;
  }

  /** p5 gives a vertex the normal and the colours as they were at the last `beginShape`, `fill`, `stroke` or `normal`. */
  readPen(): void {
    const { pen } = this.path;
    const { fillColor, strokeColor, _currentNormal: normal } = this.states;
    pen[NORMAL] = normal.x;
    pen[NORMAL + 1] = normal.y;
    pen[NORMAL + 2] = normal.z;
    if (fillColor) this.#readColor(fillColor, FILL);
    if (strokeColor) this.#readColor(strokeColor, STROKE);
  }

  /** A spline has the properties that were set at its first point. */
  noteSpline(): void {
    if (this.hasSpline) return;
    const { ends, tightness } = this.states.splineProperties;
    this.hasSpline = true;
    this.splineEnds = ends;
    this.flattener.includesEnds = !/exclude/.test(String(ends));
    this.flattener.tightness = tightness;
  }

  #readColor(color: Color, at: number): void {
    const rgba = rgbaOf(color, this.#spare);
    for (let k = 0; k < 4; k++) this.path.pen[at + k] = rgba[k];
  }
}
