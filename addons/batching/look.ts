// What the shapes of one draw call share: the projection, the lights and the texture.
import { determinant } from '../../lib/mesh/matrix.js';
import type { Surface } from '../../lib/p5/surface.js';
import {
  lightCount,
  lightNumbers,
  MOST_LIGHT_NUMBERS,
  needsP5Lighting,
  writeLights,
  type LightCounts,
} from '../lighting/index.js';
import type { DrawingRenderer, DrawingState, Picture, Texture, Version } from './p5/internals.js';

/** 'shaded' is lit, textured or both. A look that has had only strokes so far is 'unset'. */
export type Shading = 'unset' | 'flat' | 'normals' | 'shaded';

export class Look implements LightCounts {
  /** New whenever anything else here is. */
  serial = 0;
  /** The `serial` of the first look in a row with this projection. */
  camera = 0;
  readonly projection = new Float32Array(16);
  projectionDeterminant = 0.5;
  width = 0;
  height = 0;
  hasLinePerspective = true;
  shading: Shading = 'unset';
  directional = 0;
  point = 0;
  spot = 0;
  readonly lights = new Float32Array(MOST_LIGHT_NUMBERS);
  texture: Texture | undefined = undefined;
  /** Premultiplied. */
  readonly tint = new Float32Array(4);
  /** All that a fill's shader is written for, as one number. */
  features = 0;
}

/**
 * Follows p5's state from shape to shape. p5 replaces a list of lights when it changes (in 1.x we see to that), so
 * a few comparisons of identity tell that the last look still holds.
 */
export class Looks {
  readonly #pool: Look[] = [];
  #count = 0;
  #serial = 0;
  #current: Look | undefined = undefined;
  readonly #state: DrawingState;
  readonly #renderer: DrawingRenderer;

  // What the current look's shading was read from.
  readonly #view = new Float32Array(16);
  #isLit = false;
  #ambient: unknown;
  #directional: unknown;
  #point: unknown;
  #spot: unknown;
  #picture: unknown;
  #tint: unknown;

  /** `textureOf` may flush the batch. It returns undefined for a picture that we cannot draw with. */
  constructor(
    readonly surface: Surface,
    readonly version: Version,
    readonly textureOf: (picture: Picture) => Texture | undefined,
  ) {
    this.#state = surface.state as DrawingState;
    this.#renderer = surface.renderer as DrawingRenderer;
  }

  get count(): number {
    return this.#count;
  }

  clear(): void {
    this.#count = 0;
    this.#current = undefined;
  }

  /** A stroke can go with any shading. */
  forStroke(): Look {
    const look = this.#current;
    const isSame =
      look?.hasLinePerspective === this.version.hasLinePerspective(this.#renderer) &&
      areSame(look.projection, this.#state.uPMatrix.mat4, 16);
    return isSame ? look : this.#add(undefined);
  }

  /** Undefined if only p5 can draw this fill. */
  forFill(): Look | undefined {
    const state = this.#state;
    const isLit = this.surface.adapter.isLit(this.#renderer);
    const shading = state._useNormalMaterial ? 'normals' : isLit || state._tex ? 'shaded' : 'flat';
    if (
      shading === 'shaded' &&
      (needsP5Lighting(this.surface) || this.version.hasMaterialMaps(this.#renderer))
    )
      return undefined;
    const look = this.forStroke();
    if (look.shading === shading && (shading !== 'shaded' || this.#isShadedAlike(look, isLit))) return look;
    return this.#shade(shading, isLit);
  }

  #isShadedAlike({ lights }: Look, isLit: boolean): boolean {
    const state = this.#state;
    if (isLit !== this.#isLit || state._tex !== this.#picture) return false;
    if (state._tex && this.version.tint(this.#renderer) !== this.#tint) return false;
    return (
      !isLit ||
      (state.ambientLightColors === this.#ambient &&
        state.directionalLightDiffuseColors === this.#directional &&
        state.pointLightDiffuseColors === this.#point &&
        state.spotLightDiffuseColors === this.#spot &&
        Math.fround(state.constantAttenuation) === lights[4] &&
        Math.fround(state.linearAttenuation) === lights[5] &&
        Math.fround(state.quadraticAttenuation) === lights[6] &&
        areSame(state.uViewMatrix.mat4, this.#view, 16))
    );
  }

  #shade(shading: Shading, isLit: boolean): Look | undefined {
    const state = this.#state;
    const picture = shading === 'shaded' ? state._tex : undefined;
    const texture = picture ? this.textureOf(picture) : undefined;
    if (picture && !texture) return undefined;

    const before = this.forStroke();
    const look = before.shading === 'unset' ? before : this.#add(before);
    look.shading = shading;
    look.texture = texture;
    look.features = shading === 'normals' ? 1 : 0;
    if (shading !== 'shaded') return look;

    look.directional = lightCount(state.directionalLightDiffuseColors);
    look.point = lightCount(state.pointLightDiffuseColors);
    look.spot = lightCount(state.spotLightDiffuseColors);
    look.features = (texture ? 3 : 2) | (look.directional << 2) | (look.point << 5) | (look.spot << 8);
    writeLights(this.surface, look, look.lights);
    if (texture) {
      const levels = this.version.tintLevels(this.#renderer);
      for (let k = 0; k < 4; k++) look.tint[k] = ((k < 3 ? levels[k] / 255 : 1) * levels[3]) / 255;
    }
    this.#view.set(state.uViewMatrix.mat4);
    this.#isLit = isLit;
    this.#ambient = state.ambientLightColors;
    this.#directional = state.directionalLightDiffuseColors;
    this.#point = state.pointLightDiffuseColors;
    this.#spot = state.spotLightDiffuseColors;
    this.#picture = state._tex;
    this.#tint = this.version.tint(this.#renderer);

    // A sketch may set the same lights again for each shape.
    const isRepeat =
      look !== before &&
      look.features === before.features &&
      texture === before.texture &&
      areSame(look.lights, before.lights, lightNumbers(look)) &&
      (!texture || areSame(look.tint, before.tint, 4));
    if (!isRepeat) return look;
    this.#count--;
    return (this.#current = before);
  }

  #add(sameCamera: Look | undefined): Look {
    const look = (this.#pool[this.#count++] ??= new Look());
    look.serial = this.#serial = (this.#serial + 1) & 0x3fff_ffff;
    look.camera = sameCamera?.camera ?? look.serial;
    look.projection.set(this.#state.uPMatrix.mat4);
    look.projectionDeterminant = sameCamera?.projectionDeterminant ?? determinant(look.projection);
    look.width = this.#renderer._viewport[2];
    look.height = this.#renderer._viewport[3];
    look.hasLinePerspective = this.version.hasLinePerspective(this.#renderer);
    look.shading = 'unset';
    look.texture = undefined;
    look.features = 0;
    return (this.#current = look);
  }
}

function areSame(a: Float32Array, b: Float32Array, length: number): boolean {
  for (let i = 0; i < length; i++) if (a[i] !== b[i]) return false;
  return true;
}
