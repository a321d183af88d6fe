// The toggle has to win over the sketch's own calls, or a race would time one method five times. The sketch
// still says which side goes, and where nothing is culled.
import { memo } from '../../lib/mesh/memo.js';
import { patch } from '../../lib/p5/patches/patch.js';
import type { Settings } from '../../lib/p5/settings.js';
import type { Surface } from '../../lib/p5/surface.js';
import type { CullMode } from './modes.js';

declare module '../../lib/p5/settings.js' {
  interface Settings {
    /** What the sketch has set, while a toggle overrules it. No side means that it has never chosen one. */
    readonly asked?: { readonly cullFace?: CullFace; readonly cullMethod: CullMethod };
  }
}

const toggleOf = memo((surface: Surface) => {
  const toggle: { mode?: CullMode } = {};
  patch(surface, {
    change: (original) =>
      function (changes) {
        const now = this.state.cullSettings;
        const before = now?.asked ?? {
          cullFace: now?.cullFace === 'none' ? undefined : now?.cullFace,
          cullMethod: now?.cullMethod ?? 'auto',
        };
        const asked = {
          cullFace: changes.cullFace ?? before.cullFace,
          cullMethod: changes.cullMethod ?? before.cullMethod,
        };
        original.call(this, { ...changes, ...overruled(asked, toggle.mode), asked });
      },
  });
  return toggle;
});

/** Call at the start of a frame. With no mode, the sketch's own settings hold again. */
export function forceMode(surface: Surface, mode: CullMode | undefined): void {
  toggleOf(surface).mode = mode;
  surface.change({});
}

function overruled(
  { cullFace, cullMethod }: NonNullable<Settings['asked']>,
  mode?: CullMode,
): Partial<Settings> {
  if (!mode) return { cullFace: cullFace ?? 'none', cullMethod };
  return mode === 'none'
    ? { cullFace: 'none', cullMethod }
    : { cullFace: cullFace ?? 'back', cullMethod: mode };
}
