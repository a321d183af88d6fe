import type { Fill } from '../../lib/p5/fill.js';
import type { Surface } from '../../lib/p5/surface.js';
import { mayBeSeeThrough } from './textures.js';

/**
 * What decides a fill's alpha: 'solid' if it is 1 everywhere, 'vertices' if the vertex colours say,
 * and 'translucent' if it may be less anywhere.
 */
export function opacityOf(surface: Surface, fill: Fill): 'solid' | 'vertices' | 'translucent' {
  const { state, renderer } = surface;
  const { uTint, uBackFill } = renderer._curShader.uniforms;
  if (state._useNormalMaterial) return 'solid';
  // A shader that paints backs has their colour here, with an alpha of −1 for none.
  const backAlpha = (uBackFill?._cachedData as number[] | undefined)?.[3] ?? 1;
  if (backAlpha >= 0 && backAlpha < 1) return 'translucent';
  if (state._tex) {
    const tint = uTint?._cachedData as number[] | undefined;
    return (tint && tint[3] < 255) || mayBeSeeThrough(surface) ? 'translucent' : 'solid';
  }
  if (fill.usesFillColor && state.curFillColor[3] < 1) return 'translucent';
  return renderer._useVertexColor ? 'vertices' : 'solid';
}
