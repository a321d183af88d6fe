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

/** The lists that each of p5's functions changes in place. */
export const LIGHT_LISTS = {
  ambientLight: ['ambientLightColors'],
  directionalLight: [
    'directionalLightDirections',
    'directionalLightDiffuseColors',
    'directionalLightSpecularColors',
  ],
  pointLight: ['pointLightPositions', 'pointLightDiffuseColors', 'pointLightSpecularColors'],
  spotLight: [
    'spotLightPositions',
    'spotLightDirections',
    'spotLightDiffuseColors',
    'spotLightSpecularColors',
    'spotLightAngle',
    'spotLightConc',
  ],
} as const;

export type LightList = (typeof LIGHT_LISTS)[keyof typeof LIGHT_LISTS][number];

export const EVERY_LIGHT_LIST = Object.values(LIGHT_LISTS).flat();

// Most of a style is the same from one push or pop to the next, and to see that is quicker than to copy it.

const haveSameMaterial = (renderer: Style, saved: Style): boolean =>
  renderer.curAmbientColor === saved.curAmbientColor &&
  renderer.curSpecularColor === saved.curSpecularColor &&
  renderer.curEmissiveColor === saved.curEmissiveColor &&
  renderer._hasSetAmbient === saved._hasSetAmbient &&
  renderer._useSpecularMaterial === saved._useSpecularMaterial &&
  renderer._useEmissiveMaterial === saved._useEmissiveMaterial &&
  renderer._useShininess === saved._useShininess &&
  renderer._useMetalness === saved._useMetalness;

const haveSameLights = (renderer: Style, saved: Style): boolean =>
  renderer.ambientLightColors === saved.ambientLightColors &&
  renderer.directionalLightDirections === saved.directionalLightDirections &&
  renderer.pointLightPositions === saved.pointLightPositions &&
  renderer.spotLightPositions === saved.spotLightPositions &&
  renderer.specularColors === saved.specularColors &&
  renderer.constantAttenuation === saved.constantAttenuation &&
  renderer.linearAttenuation === saved.linearAttenuation &&
  renderer.quadraticAttenuation === saved.quadraticAttenuation &&
  renderer.activeImageLight === saved.activeImageLight;

const haveSameRest = (renderer: Style, saved: Style): boolean =>
  renderer.cullSettings === saved.cullSettings &&
  renderer._tint === saved._tint &&
  renderer._imageMode === saved._imageMode &&
  renderer._rectMode === saved._rectMode &&
  renderer._ellipseMode === saved._ellipseMode &&
  renderer._textFont === saved._textFont &&
  renderer._textLeading === saved._textLeading &&
  renderer._leadingSet === saved._leadingSet &&
  renderer._textSize === saved._textSize &&
  renderer._textAlign === saved._textAlign &&
  renderer._textBaseline === saved._textBaseline &&
  renderer._textStyle === saved._textStyle &&
  renderer._textWrap === saved._textWrap &&
  renderer.userFillShader === saved.userFillShader &&
  renderer.userStrokeShader === saved.userStrokeShader &&
  renderer.userPointShader === saved.userPointShader &&
  renderer._currentNormal === saved._currentNormal &&
  renderer.curBlendMode === saved.curBlendMode;

function copyOftenChanged(from: Style, to: Style): void {
  copyFill(from, to);
  to._doFill = from._doFill;
  to._fillSet = from._fillSet;
  to._doStroke = from._doStroke;
  to._strokeSet = from._strokeSet;
  to.curStrokeColor = from.curStrokeColor;
  to.curStrokeWeight = from.curStrokeWeight;
  to.pointSize = from.pointSize;
  to._enableLighting = from._enableLighting;
  to._curCamera = from._curCamera;
  to.uModelMatrix = from.uModelMatrix;
  to.uViewMatrix = from.uViewMatrix;
  to.uPMatrix = from.uPMatrix;
}

function copyRest(from: Style, to: Style): void {
  to.cullSettings = from.cullSettings;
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

export class Swatches {
  readonly fill = createRGBA();
  readonly stroke = createRGBA();
  readonly ambient = createRGBA();
  readonly specular = createRGBA();
  readonly emissive = createRGBA();
}

interface Level extends Pushed {
  /** The camera and the matrices that are current within the level. */
  readonly camera: Camera;
  readonly model: Matrix;
  readonly view: Matrix;
  readonly projection: Matrix;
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
      copyCamera(renderer._curCamera, level.camera);
      copyMatrix(renderer.uModelMatrix.mat4, level.model.mat4);
      copyMatrix(renderer.uViewMatrix.mat4, level.view.mat4);
      copyMatrix(renderer.uPMatrix.mat4, level.projection.mat4);
      this.#copy(renderer, level.properties, level.properties);
      renderer._curCamera = level.camera;
      renderer.uModelMatrix = level.model;
      renderer.uViewMatrix = level.view;
      renderer.uPMatrix = level.projection;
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
    this.#copy(properties, renderer, properties);
    this.swatches = this.#depth > 0 ? this.#levels[this.#depth - 1].swatches : this.#outermost;
  }

  beforeChange(lists: readonly LightList[]): void {
    const { renderer } = this;
    for (const name of lists) renderer[name] = renderer[name].slice();
  }

  #createLevel(saved: Style): Level {
    const camera = this.renderer._curCamera;
    const [model, view, projection] = [
      saved.uModelMatrix.copy(),
      saved.uViewMatrix.copy(),
      saved.uPMatrix.copy(),
    ];
    const properties = {} as Style;
    for (const copy of [copyOftenChanged, copyMaterial, copyLights, copyRest]) copy(saved, properties);
    this.#unknown = (Object.keys(saved) as (keyof Style)[]).filter((key) => !(key in properties));
    for (const key of this.#unknown) Reflect.set(properties, key, saved[key]);
    return { properties, camera, model, view, projection, swatches: new Swatches() };
  }

  /** `saved` is whichever of the two is not the renderer. */
  #copy(from: Style, to: Style, saved: Style): void {
    const { renderer } = this;
    copyOftenChanged(from, to);
    if (!haveSameMaterial(renderer, saved)) copyMaterial(from, to);
    if (!haveSameLights(renderer, saved)) copyLights(from, to);
    if (!haveSameRest(renderer, saved)) copyRest(from, to);
    for (let i = 0; i < this.#unknown.length; i++) Reflect.set(to, this.#unknown[i], from[this.#unknown[i]]);
  }
}
