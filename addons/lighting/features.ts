import type { LightCounts } from './lights.js';

/** What a shader is written for. Each combination is compiled once. */
export interface Features extends LightCounts {
  readonly specular: boolean;
  readonly color: 'fill' | 'vertex' | 'texture';
  /** Backs are lit by the flipped normal, and may have a colour of their own. */
  readonly sides: boolean;
  /** Draws only opaque or only translucent texels, as `uPass` says: 1 or −1, or 0 for all. */
  readonly passes: boolean;
  /** Shades by facet alone, for the orientation material. */
  readonly facets: boolean;
}
