// What batching uses of p5's private side, beyond what the core does.
import type { Framebuffer, Renderer, State } from '../../../lib/p5/internals.js';

export interface Texture {
  readonly src: { readonly framebuffer?: Framebuffer };
  readonly isFramebufferTexture: boolean;
  bindTexture(): void;
  update(): void;
}

/** What a sketch gives to `texture()`. */
export interface Picture {
  readonly width: number;
  readonly height: number;
}

export interface DrawingState extends State {
  drawMode: string;
  textureMode: string;
  specularColors: number[];
  _useEmissiveMaterial: boolean;
  _currentNormal: { x: number; y: number; z: number };
  _tex?: Picture | null;
}

export interface DrawingRenderer extends Renderer {
  readonly curStrokeCap: string;
  readonly curStrokeJoin: string;
  /** The blend mode that GL is set to. */
  readonly _cachedBlendMode?: string;
  _pushPopDepth: number;
  readonly _clipDepths: number[];
  _clearClip(): void;
  _applyBlendMode(): void;
  _applyStencilTestIfClipping(): void;
  getTexture(picture: Picture): Texture;
}

/** Where the two versions of p5 keep the same thing in different places. */
export interface Version {
  /** False if the sketch has a shader of its own set, or anything else that only p5 can draw with. */
  isPlain(renderer: DrawingRenderer): boolean;
  hasLinePerspective(renderer: DrawingRenderer): boolean;
  hasMaterialMaps(renderer: DrawingRenderer): boolean;
  /** Something that is replaced when the tint changes. */
  tint(renderer: DrawingRenderer): unknown;
  /** From 0 to 255. */
  tintLevels(renderer: DrawingRenderer): readonly number[];
}
