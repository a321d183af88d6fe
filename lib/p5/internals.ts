// The private side of p5, as far as we use it. What 1.x and 2.x share is typed here;
// where they differ, an Adapter answers.
import type { ColorObject } from '../mesh/color.js';
import type { GeometryLike } from '../mesh/from-geometry.js';
import type { Point } from '../hack/vector.js';
import type { Settings } from './settings.js';

export type Lifecycle = 'start' | 'beforeDraw' | 'afterDraw' | 'remove';

export interface Adapter {
  readonly version: 1 | 2;
  /** Where matrices, materials and lights are kept. */
  state(renderer: Renderer): State;
  /** Stores settings so that `pop()` brings the earlier ones back. */
  setSettings(renderer: Renderer, settings: Settings): void;
  isLit(renderer: Renderer): boolean;
  hasFill(renderer: Renderer): boolean;
  /** 0 after `noStroke()`. */
  strokeWeight(renderer: Renderer): number;
  /** The GL mode of the shape that `endShape()` is drawing. */
  shapeMode(renderer: Renderer): number;
  /** Binds the current fill shader with all its uniforms, as p5 does before it draws. */
  bindFillShader(renderer: Renderer): void;
  /** A sketch may be heard to start more than once. */
  on(p5: P5Class, event: Lifecycle, listener: (sketch: Sketch) => void): void;
  /** Whether the light shader multiplies by alpha before it lights (1.x) or after (2.x). */
  readonly premultipliesFirst: boolean;
}

/** The draw call that p5 was about to make. */
export interface DrawCall {
  readonly geometry: Geometry;
  readonly buffers: Buffers;
  /** GL's TRIANGLES, TRIANGLE_STRIP or TRIANGLE_FAN. */
  readonly mode: number;
  /** How many indices, or without an index buffer how many vertices. */
  readonly count: number;
  readonly instances: number;
  /** From `beginShape`: p5 overwrites these buffers with the next shape. */
  readonly immediate: boolean;
  readonly layout: readonly BufferLayout[];
  /** Makes the call as p5 would. */
  draw(): void;
}

/** One geometry's GL buffers. p5 makes a new record each time that it uploads the faces. */
export type Buffers = Record<string, WebGLBuffer | null | undefined>;

export interface BufferLayout {
  readonly attr: string;
  readonly size: number;
  readonly src: string;
  readonly dst: string;
}

export interface Geometry extends GeometryLike {
  gid: string;
  vertices: Point[];
  faces: number[][];
  edges: number[][];
  vertexNormals: Point[];
  vertexColors: number[];
  vertexStrokeColors: number[];
  uvs: number[];
  parts?: Geometry[];
  hasFillTransparency(): boolean;
}

export interface GeometryBuilder {
  geometry: Geometry;
  currentPart?: Geometry;
  addGeometry(input: Geometry): void;
  addImmediate(...args: unknown[]): void;
}

export interface Shader {
  readonly _vertSrc: string;
  readonly shaderType?: string;
  readonly attributes: Record<string, { location: number }>;
  readonly uniforms: Record<string, { location: WebGLUniformLocation; _cachedData?: unknown }>;
  readonly hooks: { modified: { vertex: object }; fragment: Record<string, string> };
  bindShader(type?: string): void;
  unbindShader(): void;
  bindTextures(): void;
  setUniform(name: string, value: unknown): void;
  enableAttrib(attribute: object, size: number, type?: number, normalized?: boolean): void;
  modify(hooks: Record<string, string>): Shader;
}

export interface State {
  cullSettings?: Settings;
  uModelMatrix: { mat4: Float32Array };
  uViewMatrix: { mat4: Float32Array };
  uPMatrix: { mat4: Float32Array };
  curFillColor: number[];
  curStrokeColor: number[];
  curBlendMode: string;
  userFillShader?: Shader;
  userImageShader?: Shader;
  userStrokeShader?: Shader;
  activeImageLight?: object | null;
  _tex?: object | null;
  _useNormalMaterial: boolean;
  _useSpecularMaterial: boolean;
  _useMetalness: number;
  _useShininess: number;
  _hasSetAmbient: boolean;
  curAmbientColor: number[];
  curEmissiveColor: number[];
  ambientLightColors: number[];
  directionalLightDirections: number[];
  pointLightPositions: number[];
  spotLightPositions: number[];
  spotLightDirections: number[];
  curSpecularColor: number[];
  directionalLightDiffuseColors: number[];
  directionalLightSpecularColors: number[];
  pointLightDiffuseColors: number[];
  pointLightSpecularColors: number[];
  spotLightDiffuseColors: number[];
  spotLightSpecularColors: number[];
  spotLightAngle: number[];
  spotLightConc: number[];
  constantAttenuation: number;
  linearAttenuation: number;
  quadraticAttenuation: number;
}

export interface Framebuffer {
  readonly width: number;
  readonly height: number;
  readonly color: object;
  readonly renderer?: Renderer;
  readonly target?: Sketch;
}

export interface Renderer {
  readonly isP3D: boolean;
  readonly GL: WebGL2RenderingContext;
  readonly webglVersion: string;
  readonly width: number;
  readonly height: number;
  readonly _pInst: Sketch;
  readonly _viewport: ArrayLike<number>;
  readonly _clipping: boolean;
  readonly _stencilTestOn: boolean;
  readonly _isBlending: unknown;
  readonly _isErasing: boolean;
  _settingFillUniforms?: boolean;
  readonly _defaultNormalShader?: Shader;
  /** The attribute locations that are switched on. */
  readonly registerEnabled: Set<number>;
  readonly geometryBuilder?: GeometryBuilder;
  _curShader: Shader;
  _useVertexColor: boolean;
  activeFramebuffer(): Framebuffer | null;
  _getLightShader(): Shader;
  _getColorShader(): Shader;
  _getNormalShader(): Shader;
  _applyColorBlend(color: number[], translucent: boolean): void;
}

/** A p5 instance or a p5.Graphics. */
export interface Sketch {
  readonly _renderer: Renderer;
  /** A p5.Graphics's sketch. */
  readonly _pInst?: Sketch;
  readonly VERSION?: string;
  readonly _isGlobal?: boolean;
  readonly _glAttributes?: { perPixelLighting?: boolean };
  isLooping(): boolean;
  getTargetFrameRate(): number;
  normalMaterial(): void;
  color(...args: unknown[]): ColorObject;
}

interface Class<T = object> {
  new (...args: unknown[]): T;
  prototype: T;
}

export interface P5Class extends Class<Sketch> {
  VERSION?: string;
  RendererGL: Class<Renderer>;
  Renderer2D: Class;
  Graphics: Class<Sketch>;
  Geometry: Class<Geometry>;
  Vector: Class<Point>;
  Shader: Class<Shader>;
  Framebuffer: Class<Framebuffer>;
  Texture: Class<{ src: unknown }>;
  Image: Class;
  Camera: Class;
  Font?: Class;
}
