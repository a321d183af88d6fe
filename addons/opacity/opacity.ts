import type { Fill } from '../../lib/p5/fill.js';
import type { Surface } from '../../lib/p5/surface.js';
import { mayBeSeeThrough } from './textures.js';

/**
 * What decides a fill's alpha: 'solid' if it is 1 everywhere, 'vertices' if the vertex colours say,
 * and 'translucent' if it may be less anywhere.
 */
export function opacityOf(surface: Surface, fill: Fill): 'solid' | 'vertices' | 'translucent' {
  const { state, settings, renderer } = surface;
  if (state._useNormalMaterial) return 'solid';
  if (settings.backFill && settings.backFill[3] < 1) return 'translucent';
  if (state._tex) {
    const tint = renderer._curShader.uniforms.uTint?._cachedData as number[] | undefined;
    return (tint && tint[3] < 255) || mayBeSeeThrough(surface) ? 'translucent' : 'solid';
  }
  if (fill.usesFillColor && state.curFillColor[3] < 1) return 'translucent';
  return renderer._useVertexColor ? 'vertices' : 'solid';
}
