// `cullPanel()`: the method toggle, a read-out and a race, on any sketch's page. The studio shows the same parts.
import type { Addon } from '../../lib/p5/addon.js';
import { surfaceFor } from '../../lib/p5/attach.js';
import type { Sketch } from '../../lib/p5/internals.js';
import type { CullMethods, MethodsOf } from '../../lib/p5/types.js';
import { Panel, type Playable } from './panel.js';

export { element } from './element.js';
export { format, Meter, type Readout } from './meter.js';
export { cullModes, type CullMode } from './modes.js';
export { beats, median, spreadOf, verdictOn, winnersOf, type Spread } from './verdict.js';
export { createToggle, readoutRows } from './widgets.js';

const panels = new WeakMap<Sketch, Panel>();

const methods = {
  /** Puts the method toggle, a read-out and a race on the page. A sketch has one panel, however often it asks. */
  cullPanel(this: Sketch): void {
    const { sketch } = surfaceFor(this, 'cullPanel');
    if (!panels.has(sketch)) panels.set(sketch, new Panel(sketch as Playable, this));
  },
};

export const panel: Addon = {
  name: 'panel',
  methods,
  on: {
    beforeDraw: (sketch) => panels.get(sketch)?.startFrame(),
    afterDraw: (sketch) => panels.get(sketch)?.endFrame(),
    remove: (sketch) => panels.get(sketch)?.host.remove(),
  },
};

declare module '../../lib/p5/types.js' {
  interface CullMethods extends MethodsOf<typeof methods> {}
}

declare global {
  var cullPanel: CullMethods['cullPanel'];
}
