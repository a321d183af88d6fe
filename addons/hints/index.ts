// Says once, in the console, why a sketch's terrain has vanished: its strips face away from the camera.
import { memo } from '../../lib/mesh/memo.js';
import type { Mesh } from '../../lib/mesh/mesh.js';
import type { Addon } from '../../lib/p5/addon.js';
import { facingFaces, isCulled, meshToTest } from '../../lib/p5/cull.js';
import type { Fill } from '../../lib/p5/fill.js';
import type { Surface } from '../../lib/p5/surface.js';
import type { View } from '../../lib/p5/view.js';
import { edgesOf } from '../geometry/index.js';

/** Fewer faces than this may be a circle seen from behind. With more than that, looking would take a frame. */
const FACES = { fewest: 30, most: 100_000 };
/** The mistake shows at once, so only a sketch's first shapes are looked at. */
const MOST_LOOKS = 16;

const CULLED_WHOLE =
  "🌸 p5.cull says: cullFace('back') has removed all of a large open shape, because its faces point away from the " +
  "camera. If it should show, call frontFace('ccw') or cullFace('none') before drawing it. In a strip, you can " +
  'also swap each pair of vertex() calls.';

const looksOf = memo((_surface: Surface) => ({
  left: MOST_LOOKS,
  asks: MOST_LOOKS,
  seen: new WeakSet<Mesh>(),
}));

export const hints: Addon = { name: 'hints', drawFill: lookAt };

/** For an add-on that draws shapes past the hooks: whether to let this one go the usual way, to be looked at. */
export function asksToLook(surface: Surface, faceCount: number): boolean {
  return isWorthLook(surface, faceCount) && looksOf(surface).asks-- > 0;
}

function isWorthLook(surface: Surface, faceCount: number): boolean {
  if (faceCount < FACES.fewest || faceCount > FACES.most) return false;
  const { cullFace, frontFace } = surface.settings;
  return cullFace === 'back' && frontFace === 'cw' && looksOf(surface).left > 0;
}

/** Never draws the fill. */
function lookAt(surface: Surface, fill: Fill, view: View): false {
  if (!isWorthLook(surface, fill.faceCount) || !isCulled(surface, view)) return false;
  const looks = looksOf(surface);
  looks.left--;
  const mesh = meshToTest(surface, fill);
  if (!mesh || looks.seen.has(mesh)) return false;
  looks.seen.add(mesh);
  if (facingFaces(surface, mesh, view).length === 0 && isOpen(mesh)) {
    looks.left = 0;
    console.log(CULLED_WHOLE);
  }
  return false;
}

/** A closed shape is culled whole only from inside, where that is usually meant. */
function isOpen(mesh: Mesh): boolean {
  const { edges } = edgesOf(mesh);
  for (let edge = 0; edge < edges.count; edge++) if (edges.nextSide(edges.firstSide(edge)) < 0) return true;
  return false;
}
