// What an add-on is, and the places where it can step in.
import type { Mesh } from '../mesh/mesh.js';
import type { Fill } from './fill.js';
import type { Adapter, Lifecycle, P5Class, Shader, Sketch } from './internals.js';
import type { Patch } from './patches/patch.js';
import type { Surface } from './surface.js';
import type { View } from './view.js';

export interface Addon extends DrawHooks {
  readonly name: string;
  /** The add-ons that must be installed for this one to work. */
  readonly needs?: readonly Addon[];
  /** What a sketch and a p5.Graphics can call. */
  readonly methods?: Record<string, (this: Sketch, ...args: never[]) => unknown>;
  readonly patches?: readonly Patch[];
  readonly on?: Partial<Record<Lifecycle, (sketch: Sketch) => void>>;
}

/** In the order in which a draw meets them. A fill meets none while the sketch has changed no setting. */
export interface DrawHooks {
  /** Returns true if it has taken the faces of `model(mesh)`, which then meet no other hook. */
  takeMesh?(surface: Surface, mesh: Mesh): boolean;
  /** Given the shader that p5 chose for a fill, returns the one to use. */
  chooseShader?(surface: Surface, chosen: Shader): Shader;
  /** Sets the uniforms that p5 does not know of. */
  setUniforms?(surface: Surface, view: View): void;
  /** May keep all or part of a fill for later. Returns what is to be drawn now. */
  holdBack?(surface: Surface, fill: Fill, view: View): Fill | undefined;
  /** Returns true if it has drawn the fill in a way of its own. */
  drawFill?(surface: Surface, fill: Fill, view: View): boolean;
  /** The same, for a fill that `cullMethod('auto')` is to cull. What no add-on takes is left to GL. */
  cullAuto?(surface: Surface, fill: Fill, view: View): boolean;
  /** `model(mesh)` has drawn the faces, and the sketch has a stroke set. */
  strokeMesh?(surface: Surface, mesh: Mesh): void;
}

/** What is installed in one copy of p5. A page may have more than one. */
export interface Installation {
  readonly p5: P5Class;
  readonly version: string;
  readonly adapter: Adapter;
  /** The names of all the add-ons that have been asked for. */
  readonly installed: Set<string>;
  /** Those that work, the core first. */
  addons: readonly Addon[];
  /** For each of the others, by name, what this p5 lacks. */
  readonly faults: Map<string, string>;
}

declare module './internals.js' {
  interface Renderer {
    /** On the prototype of the WEBGL renderer, and of no other. */
    readonly cullInstallation?: Installation;
  }
}

export function addonsOf({ renderer }: Surface): readonly Addon[] {
  return renderer.cullInstallation!.addons;
}
