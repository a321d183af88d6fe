import type { Surface } from '../../../lib/p5/surface.js';
import type { RGBA } from '../colors.js';
import { Figure } from '../shapes/figure.js';
import type { Tessellator } from '../shapes/polygon.js';
import { FastCanvas, type Retained } from './canvas.js';
import type { DrawingRenderer, DrawingState, Version } from './internals.js';
import { Stack, type Pushed, type Style } from './stack-v1.js';

type Draw<Args extends unknown[]> = (...args: Args) => unknown;
type Placed = [x: number, y: number, width: number, height: number];

/** The renderer of p5 1.x, as far as batching uses it. */
export interface Renderer1 extends DrawingRenderer, Omit<DrawingState, keyof Style>, Style, Tessellator {
  cullCanvas?: Canvas1;
  readonly _pInst: DrawingRenderer['_pInst'] & {
    readonly _colorMode: string;
    readonly _colorMaxes: Record<string, number[]>;
    readonly _pixelDensity: number;
  };
  readonly retainedMode: { readonly geometry: Record<string, Retained | undefined> };
  readonly immediateMode: {
    readonly geometry: { vertexColors: number[]; vertexStrokeColors: number[] };
    readonly _bezierVertex: number[];
    readonly _quadraticVertex: number[];
    readonly _curveVertex: number[];
  };
  isBezier: boolean;
  isQuadratic: boolean;
  isCurve: boolean;
  isProcessingVertices: boolean;

  drawBuffers: Draw<[gid: string]>;
  drawBuffersScaled: Draw<[gid: string, x: number, y: number, z: number]>;
  rect: Draw<[args: number[]]>;
  triangle: Draw<[args: number[]]>;
  arc: Draw<[...Placed, start: number, stop: number, mode: unknown, detail?: number]>;
  quad: Draw<number[]>;
  point: Draw<[x: number, y: number, z?: number]>;
  beginShape: Draw<[kind: unknown]>;
  vertex: Draw<number[]>;
  bezierVertex: Draw<number[]>;
  quadraticVertex: Draw<number[]>;
  beginContour: Draw<[]>;
  endShape: Draw<unknown[]>;

  push(): Pushed;
  pop(style: Pushed): void;
  fill: Draw<unknown[]>;
  stroke: Draw<unknown[]>;
  _update(): void;
}

const version: Version = {
  isPlain: (renderer: Renderer1) =>
    !renderer.userFillShader && !renderer.userStrokeShader && !renderer.userPointShader,
  hasLinePerspective: (renderer: Renderer1) => !!renderer._curCamera.useLinePerspective,
  hasMaterialMaps: () => false,
  tint: (renderer: Renderer1) => renderer._tint,
  // After `noTint()` p5 sets no tint at all, and its shader keeps the last.
  tintLevels: (renderer: Renderer1) => renderer._tint ?? [255, 255, 255, 255],
};

export class Canvas1 extends FastCanvas {
  readonly stack: Stack;
  /** The colours that the sketch has named, such as 'red'. */
  readonly named = new Map<string, RGBA>();
  /** For `point()`. */
  readonly dot = new Figure();
  /** While set, `beginShape` is p5's own. */
  isReplaying = false;

  constructor(surface: Surface) {
    const renderer = surface.renderer as Renderer1;
    super(surface, version, renderer, renderer.retainedMode.geometry);
    this.stack = new Stack(renderer);
  }
}
