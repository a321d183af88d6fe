import type { Adapter, P5Class, Sketch } from './internals.js';

/** Gives sketches and p5.Graphics new methods, and global-mode sketches those of the names that are free. */
export function addMethods(
  p5: P5Class,
  adapter: Adapter,
  methods: Record<string, (this: Sketch) => unknown>,
): void {
  const names = Object.keys(methods);

  // p5 copies its prototype's own and enumerable names to the window, and 2.x throws if the sketch
  // has a `var` of that name. So ours go one step up the prototype chain, where it does not look.
  const hidden = Object.fromEntries(
    names.map((name) => [name, { value: methods[name], writable: true, configurable: true }]),
  );
  Object.setPrototypeOf(p5.prototype, Object.create(Object.getPrototypeOf(p5.prototype), hidden));
  Object.defineProperties(p5.Graphics.prototype, hidden);

  const globals = globalThis as Record<string, unknown>;
  const taken = new Map<string, unknown>();
  adapter.on(p5, 'start', (sketch) => {
    if (!sketch._isGlobal) return;
    for (const name of names) {
      if (Object.hasOwn(globals, name) && !(taken.has(name) && globals[name] === taken.get(name))) continue;
      const value = methods[name].bind(sketch);
      Object.defineProperty(globals, name, { value, writable: true, configurable: true });
      taken.set(name, value);
    }
  });
  adapter.on(p5, 'remove', (sketch) => {
    if (!sketch._isGlobal) return;
    for (const [name, value] of taken) if (globals[name] === value) delete globals[name];
    taken.clear();
  });
}
