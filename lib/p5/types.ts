// Tells TypeScript what `install` adds, for p5 2.x's own types and for @types/p5 alike.
import type {} from 'p5';
import type { Mesh } from '../mesh/mesh.js';
import type { api } from './api.js';

/** An add-on's `methods`, as a sketch sees them. */
export type MethodsOf<Methods> = { [Name in keyof Methods]: OmitThisParameter<Methods[Name]> };

/** The methods that p5.cull gives a sketch and a p5.Graphics. Each add-on extends this with its own. */
export interface CullMethods extends MethodsOf<typeof api> {}

declare module 'p5' {
  export default interface p5 extends CullMethods {
    model(mesh: Mesh, count?: number): void;
    freeGeometry(mesh: Mesh): void;
  }
  export interface p5InstanceExtensions extends CullMethods {
    model(mesh: Mesh, count?: number): void;
    freeGeometry(mesh: Mesh): void;
  }
}

declare global {
  function model(mesh: Mesh, count?: number): void;
  function freeGeometry(mesh: Mesh): void;
  var cullFace: CullMethods['cullFace'];
  var frontFace: CullMethods['frontFace'];
  var cullMethod: CullMethods['cullMethod'];
  var cullStats: CullMethods['cullStats'];
  var eyePosition: CullMethods['eyePosition'];
}
