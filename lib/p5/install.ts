import { addMethods } from './add-methods.js';
import type { Addon, Installation } from './addon.js';
import { api } from './api.js';
import { applyPatches, checkWorks, CORE, surfaceOf } from './attach.js';
import type { Lifecycle, P5Class, Sketch } from './internals.js';
import { commonPatches } from './patches/common.js';
import { meshes } from './patches/meshes.js';
import { adapterV1, patchesV1 } from './patches/v1.js';
import { adapterV2, patchesV2 } from './patches/v2.js';
import { windingPatches } from './patches/winding.js';
import { surfacesOf } from './surface.js';

const core: Addon = {
  name: CORE,
  methods: api,
  patches: [...patchesV1, ...patchesV2, ...commonPatches, ...windingPatches],
  on: {
    beforeDraw: (sketch) => surfacesOf(sketch).forEach((surface) => surface.beginFrame()),
    afterDraw: (sketch) => surfacesOf(sketch).forEach((surface) => surface.endFrame()),
    remove: (sketch) => surfacesOf(sketch).forEach((surface) => surface.releaseAll()),
  },
};

/** Adds culling to p5 1.11 or 2.x. Call it before `new p5()`. Twice is harmless. */
export function install(p5: unknown): void {
  installAddons(p5, []);
}

/** Installs the core, and then those of these add-ons, and of the ones they need, that are not there yet. */
export function installAddons(p5: unknown, addons: readonly Addon[]): void {
  const installation = installationIn(p5 as P5Class);
  for (const addon of [core, meshes, ...addons]) installAddon(installation, addon);
}

function installAddon(installation: Installation, addon: Addon): void {
  const { p5, adapter } = installation;
  if (installation.installed.has(addon.name)) return;
  installation.installed.add(addon.name);
  for (const needed of addon.needs ?? []) installAddon(installation, needed);

  const checked = Object.entries(addon.methods ?? {}).map(([name, method]) => [
    name,
    function (this: Sketch, ...args: never[]) {
      // A renderer's parts are first looked at here.
      if (this._renderer) surfaceOf(this._renderer);
      checkWorks(installation, addon.name, name);
      return method.apply(this, args);
    },
  ]);
  if (checked.length > 0) addMethods(p5, adapter, Object.fromEntries(checked));
  if (!applyPatches(installation, addon)) return;
  installation.addons = [...installation.addons, addon];
  for (const [event, listener] of Object.entries(addon.on ?? {}))
    adapter.on(p5, event as Lifecycle, listener);
}

function installationIn(p5: P5Class): Installation {
  const renderer = p5?.RendererGL?.prototype;
  if (!renderer || !p5.prototype) {
    throw new TypeError("p5.cull: install() takes p5 itself: import p5 from 'p5'; install(p5).");
  }
  if (renderer.cullInstallation) return renderer.cullInstallation;
  const version = p5.VERSION ?? p5.prototype.VERSION ?? '';
  const isKnown = /^(2|1\.(1[1-9]|[2-9]\d))\./.test(version);
  const value: Installation = {
    p5,
    version,
    adapter: 'registerAddon' in p5 ? adapterV2 : adapterV1,
    installed: new Set(),
    addons: [],
    faults: new Map(isKnown ? [] : [[CORE, 'a renderer that we know']]),
  };
  Object.defineProperty(renderer, 'cullInstallation', { value });
  return value;
}
