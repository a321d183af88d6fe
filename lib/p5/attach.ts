// From a sketch or a renderer to its Surface, which is made on first use.
import type { Addon, Installation } from './addon.js';
import type { Renderer, Sketch } from './internals.js';
import { applyTable } from './patches/patch.js';
import { Surface } from './surface.js';

/** The name of the library's own add-on, which all the others need. */
export const CORE = 'core';

/** The surface of a sketch or a p5.Graphics on which `caller` was called. */
export function surfaceFor({ _renderer: renderer }: Sketch, caller: string): Surface {
  const surface = renderer && surfaceOf(renderer);
  if (renderer?.cullInstallation) checkWorks(renderer.cullInstallation, CORE, caller);
  if (surface) return surface;
  throw new Error(
    renderer?.isP3D
      ? `p5.cull: ${caller}() cannot drive this renderer. Use WEBGL: createCanvas(width, height, WEBGL).`
      : `p5.cull: ${caller}() needs a WEBGL canvas. Call createCanvas(width, height, WEBGL) first.`,
  );
}

/** Undefined for any renderer but WEBGL, and in a p5 that we cannot drive. */
export function surfaceOf(renderer: Renderer): Surface | undefined {
  const installation = renderer.cullInstallation;
  if (renderer.cullSurface || !installation) return renderer.cullSurface;
  const { addons, faults, adapter, p5 } = installation;
  installation.addons = addons.filter((addon) => applyPatches(installation, addon, renderer));
  return faults.has(CORE) ? undefined : (renderer.cullSurface = new Surface(renderer, adapter, p5));
}

/** Applies an add-on's table to p5, or to a new renderer. Returns false, and notes why, if that cannot be done. */
export function applyPatches(installation: Installation, addon: Addon, renderer?: Renderer): boolean {
  const { p5, adapter, faults } = installation;
  const { name, needs = [], patches = [] } = addon;
  const inherited = [addon, ...needs].find((each) => faults.has(each.name));
  const missing = inherited ? faults.get(inherited.name) : applyTable(patches, p5, adapter.version, renderer);
  if (missing) faults.set(name, missing);
  return !missing;
}

/** A p5 that we cannot drive is no error until the sketch asks for something that depends on it. */
export function checkWorks({ faults, version }: Installation, addon: string, caller: string): void {
  const missing = faults.get(CORE) ?? faults.get(addon);
  if (!missing) return;
  throw new Error(
    `p5.cull: ${caller}() cannot drive p5 ${version}, which lacks ${missing}. It is tested with p5 1.11 and 2.0 to 2.4.`,
  );
}
