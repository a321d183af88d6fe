// A second view, which looks from the side at what the first camera's culling has left.
import type p5 from 'p5';
import { cross, Vector3f } from '../../lib/hack/vector.js';
import { boundsOf } from '../../lib/mesh/bounds.js';
import type { Mesh } from '../../lib/mesh/mesh.js';
import { frontFaces } from '../../lib/mesh/planes.js';
import { surfaceOf } from '../../lib/p5/attach.js';
import type { Sketch } from '../../lib/p5/internals.js';
import type { AnyStudio } from '../definition.js';
import { arrow } from './arrow.js';
import { lightFrom, STAGE_COLOR } from './lights.js';

/** The tangent of half the angle that each view takes in, across its shorter side. */
const LENS = 0.3;
/** In radii of the mesh: the second camera's distance, and the ends of the arrow from the first. */
const [DISTANCE, TAIL, TIP] = [5.4, 1.62, 1.12];
const DOWN = new Vector3f(0, 1, 0);

/** Moves what follows to the left half of the canvas, or to the top half of a tall one. */
export function splitView({ p }: AnyStudio): void {
  useHalf(p, -1, p.eyePosition().mag());
}

/**
 * Fills the other half, uncounted, with a mesh that lies around the origin. Its backs are pink. `kept` is what
 * the sketch gave to `model()`: under Built-in and Auto its backs go here as they went there.
 */
export function sideView({ p, cull, memo, uncounted }: AnyStudio, kept: Mesh): void {
  const eye = p.eyePosition();
  const shown = cull === 'builtin' || cull === 'auto' ? kept.select(frontFaces(kept, eye)) : kept;
  const radius = memo('sideView', [kept.positions], () =>
    Math.max(...boundsOf(kept.positions).map(Math.abs)),
  );

  // To the first camera's right and a little behind the mesh, at a distance that no drag or zoom changes.
  const toEye = eye.normalize();
  const right = cross(DOWN, toEye).normalize();
  const from = right.sub(toEye.mult(0.42)).normalize();
  const camera = from.mult(DISTANCE * radius);

  uncounted(() => {
    p.push();
    p.noStroke();
    p.noLights();
    p.cullFace('none');
    // A line drawing has no paint, and there the cover would hide the second view.
    if (!surfaceOf((p as unknown as Sketch)._renderer)?.recorder) clearSecondHalf(p);
    useHalf(p, 1, camera.mag());
    p.camera(camera.x, camera.y, camera.z, 0, 0, 0, 0, 1, 0);
    lightFrom(p, camera);
    p.ambientLight(50);
    p.fill('#e6e3da');
    arrow(p, toEye.mult(TAIL * radius), toEye.mult(TIP * radius), radius / 8);
    p.backFill('#ff8080');
    p.model(shown);
    p.pop();
  });
}

/** Centres the picture in one half of the canvas: −1 is the left or the top. */
function useHalf(p: p5, half: number, distance: number): void {
  const wide = p.width >= p.height;
  const room = wide ? Math.min(p.width / 2, p.height) : Math.min(p.width, p.height / 2);
  const near = distance / 40;
  const [x, y] = [p.width, p.height].map((length) => (near * LENS * length) / room);
  const [dx, dy] = wide ? [(x * half) / 2, 0] : [0, (y * half) / 2];
  p.frustum(-x - dx, x - dx, -y + dy, y + dy, near, 2 * distance + 10_000);
}

/** Paints over whatever of the first view has spilled across the middle, and rules a line there. */
function clearSecondHalf(p: p5): void {
  const [x, y] = [p.width / 2, p.height / 2];
  const [left, top] = p.width >= p.height ? [0, -y] : [-x, 0];
  p.camera(0, 0, 1, 0, 0, 0, 0, 1, 0);
  p.ortho(-x, x, -y, y, 0, 2);
  for (const [color, inset] of [
    ['#30332f', 1],
    [STAGE_COLOR, 0],
  ] as const) {
    p.clearDepth();
    p.fill(color);
    p.quad(left - inset, top - inset, x, top - inset, x, y, left - inset, y);
  }
  p.clearDepth();
}
