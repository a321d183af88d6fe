import type { CullMethod } from '../../lib/index.js';

/** `'plain'` is p5 alone, and `'lit'` adds `fastLighting()`. All the others use `fastDrawing()`. */
export type Method = 'plain' | 'lit' | 'none' | 'hack' | CullMethod;

/** In the order of the chart. */
export const METHODS: Record<Method, { label: string; about: string; color: string }> = {
  plain: { label: 'Plain p5', about: 'Every face, with p5’s own shader', color: '#a39e8f' },
  lit: { label: 'Lean shader', about: 'Every face, with fastLighting()', color: '#77756a' },
  none: { label: 'No culling', about: 'Every face, with fastDrawing()', color: '#45463f' },
  hack: { label: 'The hack', about: 'visible(), then vertex(), for each face', color: '#b9433b' },
  manual: { label: 'Manual', about: 'The CPU tests each face in each frame', color: '#c98716' },
  static: { label: 'Static', about: 'The same, only when the view changes', color: '#8a5a9e' },
  builtin: { label: 'Built-in', about: 'GL tests each face', color: '#3a6ea8' },
  auto: { label: 'Auto', about: 'The fastest mix, hidden faces dropped too', color: '#1c7443' },
};

export const ALL_METHODS = Object.keys(METHODS) as Method[];

export const culls = (method: Method): boolean => !['plain', 'lit', 'none'].includes(method);
