// Everything that the studio changes in p5.
import type p5 from 'p5';
import { installAddons } from '../../lib/p5/install.js';
import { patch, type Patch, type Patches } from '../../lib/p5/patches/patch.js';
import { hostOf } from './sketch-parts.js';

/** What the studio learns from a plain sketch's calls, and what it answers in place of p5. */
export interface CallWatcher {
  /** Undefined leaves it to p5's clock. */
  millis(): number | undefined;
  /** The sketch has called `background` with these arguments, or `clear`. */
  cleared(p: p5, color: unknown[]): void;
  cameraSet(camera: p5.Camera): void;
  /** Runs in place of `orbitControl`, which `call` is. */
  orbitControl(p: p5, call: () => void): void;
}

type Method = (...args: unknown[]) => unknown;
type Sketch = Record<'millis' | 'background' | 'clear' | 'orbitControl', Method>;

const table = (watcher: CallWatcher): Patch[] => [
  {
    owner: 'p5',
    methods: {
      millis: (original) =>
        function () {
          return watcher.millis() ?? original.call(this);
        },
      background: (original) =>
        function (...color) {
          watcher.cleared(this as unknown as p5, color);
          return original.apply(this, color);
        },
      clear: (original) =>
        function (...args) {
          watcher.cleared(this as unknown as p5, [0]);
          return original.apply(this, args);
        },
      orbitControl: (original) =>
        function (...args) {
          watcher.orbitControl(this as unknown as p5, () => original.apply(this, args));
          return this;
        },
    } satisfies Patches<Sketch>,
  },
  {
    owner: 'Camera',
    methods: {
      camera: (original) =>
        function (...args) {
          const result = original.apply(this, args);
          watcher.cameraSet(this as unknown as p5.Camera);
          return result;
        },
    } satisfies Patches<{ camera: Method }>,
  },
];

export function watchCalls(P5: typeof p5, watcher: CallWatcher): void {
  installAddons(P5, [{ name: 'studio calls', patches: table(watcher) }]);
}

/** Calls `listener` with each sketch of this p5, before its `setup`. Only the first listener counts. */
export function watchStarts(P5: typeof p5, listener: (p: p5) => void): void {
  const seen = new WeakSet<object>();
  function start(sketch: object): void {
    if ('registerAddon' in P5) return listener(sketch as p5);
    // p5 1.x also starts an add-on before the sketch has its functions, and before `preload`.
    if (seen.has(sketch)) return;
    seen.add(sketch);
    patch(sketch as { callRegisteredHooksFor: Method }, {
      callRegisteredHooksFor: (original) =>
        function (event) {
          original.call(this, event);
          if (event === 'beforeSetup') listener(sketch as p5);
        },
    });
  }
  installAddons(P5, [{ name: 'studio', on: { start } }]);
}

/**
 * Tells of each culling call that this sketch makes, with a way to repeat it. In global mode, the sketch calls
 * copies that p5 has bound to the window, so this goes on each sketch and not in the table.
 */
export function watchCulling(p: p5, listener: (name: string, repeat: () => unknown) => void): void {
  const watched = (name: string) => (original: Method) =>
    function (this: unknown, ...args: unknown[]) {
      const call = () => original.apply(this, args);
      const result = call();
      listener(name, call);
      return result;
    };
  patch(hostOf(p) as Record<'cullFace' | 'cullMethod', Method>, {
    cullFace: watched('cullFace'),
    cullMethod: watched('cullMethod'),
  });
}
