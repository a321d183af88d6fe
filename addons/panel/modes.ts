/** The positions of the toggle: no culling, or backs culled by one of the methods. */
export const cullModes = ['none', 'manual', 'static', 'builtin', 'auto'] as const;
export type CullMode = (typeof cullModes)[number];

export const MODES: Record<CullMode, { label: string; meaning: string }> = {
  none: { label: 'None', meaning: 'Every face is drawn.' },
  manual: { label: 'Manual', meaning: 'The CPU tests every face, every frame.' },
  static: { label: 'Static', meaning: 'The CPU tests only when the view changes.' },
  builtin: { label: 'Built-in', meaning: 'Every face is submitted, and GL decides.' },
  auto: { label: 'Auto', meaning: 'The fastest mix, with the same picture.' },
};
