// `push()` and `pop()` for p5 1.x, which copies three matrices, the camera and fourteen lists of lights into new
// objects each time. Here each level has its own, which are used again and again, and a list of lights is copied
// only when it is about to change.
import { createRGBA } from '../colors.js';
import { copyFill, copyLights, copyMaterial, copyMatrix } from './shared-state.js';
import type { DrawingState } from './internals.js';

interface Matrix {
  readonly mat4: Float32Array;
  copy(): Matrix;
}

interface Camera extends Record<`${'eye' | 'center' | 'up'}${'X' | 'Y' | 'Z'}`, number> {
  cameraFOV: number;
  aspectRatio: number;
  cameraNear: number;
  cameraFar: number;
  cameraType: string;
  yScale: number;
  useLinePerspective: boolean;
  readonly cameraMatrix: Matrix;
  readonly projMatrix: Matrix;
  copy(): Camera;
}

type Unread =
  | `_${'strokeSet' | 'fillSet' | 'imageMode' | 'rectMode' | 'ellipseMode' | 'leadingSet'}`
  | `_text${'Font' | 'Leading' | 'Size' | 'Align' | 'Baseline' | 'Style' | 'Wrap'}`
  | 'userPointShader'
  | 'curStrokeWeight';

/** What `push()` saves. */
export interface Style extends DrawingState, Record<Unread, unknown> {
  uModelMatrix: Matrix;
  uViewMatrix: Matrix;
  uPMatrix: Matrix;
  _curCamera: Camera;
  _doFill: boolean;
  _doStroke: boolean;
  _enableLighting: boolean;
  _tint: number[] | null;
  pointSize: number;
}

export interface Pushed {
  readonly properties: Style;
}

const LIGHT_LISTS = [
  'ambientLightColors',
  'directionalLightDirections',
  'directionalLightDiffuseColors',
  'directionalLightSpecularColors',
  'pointLightPositions',
  'pointLightDiffuseColors',
  'pointLightSpecularColors',
  'spotLightPositions',
  'spotLightDirections',
  'spotLightDiffuseColors',
  'spotLightSpecularColors',
  'spotLightAngle',
  'spotLightConc',
] as const;

function copyStyle(from: Style, to: Style): void {
  copyFill(from, to);
  copyMaterial(from, to);
  copyLights(from, to);
  to.cullSettings = from.cullSettings;
  to._curCamera = from._curCamera;
  to._doStroke = from._doStroke;
  to._strokeSet = from._strokeSet;
  to._doFill = from._doFill;
  to._fillSet = from._fillSet;
  to._tint = from._tint;
  to._imageMode = from._imageMode;
  to._rectMode = from._rectMode;
  to._ellipseMode = from._ellipseMode;
  to._textFont = from._textFont;
  to._textLeading = from._textLeading;
  to._leadingSet = from._leadingSet;
  to._textSize = from._textSize;
  to._textAlign = from._textAlign;
  to._textBaseline = from._textBaseline;
  to._textStyle = from._textStyle;
  to._textWrap = from._textWrap;
  to.userFillShader = from.userFillShader;
  to.userStrokeShader = from.userStrokeShader;
  to.userPointShader = from.userPointShader;
  to.pointSize = from.pointSize;
  to.curStrokeWeight = from.curStrokeWeight;
  to.curStrokeColor = from.curStrokeColor;
  to._enableLighting = from._enableLighting;
  to._currentNormal = from._currentNormal;
  to.curBlendMode = from.curBlendMode;
}

function copyCamera(from: Camera, to: Camera): void {
  to.cameraFOV = from.cameraFOV;
  to.aspectRatio = from.aspectRatio;
  to.eyeX = from.eyeX;
  to.eyeY = from.eyeY;
  to.eyeZ = from.eyeZ;
  to.centerX = from.centerX;
  to.centerY = from.centerY;
  to.centerZ = from.centerZ;
  to.upX = from.upX;
  to.upY = from.upY;
  to.upZ = from.upZ;
  to.cameraNear = from.cameraNear;
  to.cameraFar = from.cameraFar;
  to.cameraType = from.cameraType;
  to.useLinePerspective = from.useLinePerspective;
  to.yScale = from.yScale;
  copyMatrix(from.cameraMatrix.mat4, to.cameraMatrix.mat4);
  copyMatrix(from.projMatrix.mat4, to.projMatrix.mat4);
}

function copyMatrices(from: Style, to: Style): void {
  copyMatrix(from.uModelMatrix.mat4, to.uModelMatrix.mat4);
  copyMatrix(from.uViewMatrix.mat4, to.uViewMatrix.mat4);
  copyMatrix(from.uPMatrix.mat4, to.uPMatrix.mat4);
}

export class Swatches {
  readonly fill = createRGBA();
  readonly stroke = createRGBA();
  readonly ambient = createRGBA();
  readonly specular = createRGBA();
  readonly emissive = createRGBA();
}

interface Level extends Pushed {
  /** The camera that is current within the level. */
  readonly camera: Camera;
  readonly swatches: Swatches;
}

export class Stack {
  /** The current level's colours. */
  swatches = new Swatches();
  readonly #outermost = this.swatches;
  readonly #levels: Level[] = [];
  #depth = 0;
  /** What p5 saves and we do not know of: it may have been taught more by another library. */
  #unknown: (keyof Style)[] = [];

  constructor(readonly renderer: Style & { _pushPopDepth: number }) {}

  /** The first time at each depth, p5's own `push` makes the level. */
  push(pushInP5: () => Pushed): Pushed {
    const { renderer } = this;
    let level = this.#levels[this.#depth];
    if (level) {
      renderer._pushPopDepth++;
      copyMatrices(renderer, level.properties);
      copyCamera(renderer._curCamera, level.camera);
      copyStyle(renderer, level.properties);
      this.#copyUnknown(renderer, level.properties);
      renderer._curCamera = level.camera;
    } else level = this.#levels[this.#depth] = this.#createLevel(pushInP5.call(renderer).properties);
    this.#depth++;
    this.swatches = level.swatches;
    return level;
  }

  /** Whether this is the level that we pushed last. */
  isLatest(pushed: Pushed): boolean {
    return this.#depth > 0 && this.#levels[this.#depth - 1] === pushed;
  }

  pop(): void {
    const { renderer } = this;
    const { properties } = this.#levels[--this.#depth];
    renderer._pushPopDepth--;
    copyMatrices(properties, renderer);
    copyStyle(properties, renderer);
    this.#copyUnknown(properties, renderer);
    this.swatches = this.#depth > 0 ? this.#levels[this.#depth - 1].swatches : this.#outermost;
  }

  /** p5 changes these lists in place. */
  beforeLightsChange(): void {
    const { renderer } = this;
    for (const name of LIGHT_LISTS) renderer[name] = renderer[name].slice();
  }

  #createLevel(saved: Style): Level {
    const { uModelMatrix, uViewMatrix, uPMatrix } = saved;
    const properties = { uModelMatrix, uViewMatrix, uPMatrix } as Style;
    copyStyle(saved, properties);
    this.#unknown = (Object.keys(saved) as (keyof Style)[]).filter((key) => !(key in properties));
    this.#copyUnknown(saved, properties);
    return { properties, camera: this.renderer._curCamera, swatches: new Swatches() };
  }

  #copyUnknown(from: Style, to: Style): void {
    for (let i = 0; i < this.#unknown.length; i++) Reflect.set(to, this.#unknown[i], from[this.#unknown[i]]);
  }
}
