import type p5 from 'p5';
import type { Point, Vector3f } from '../../lib/hack/vector.js';

/** A solid arrow in the current fill. Its head is `girth` wide at the base. */
export function arrow(p: p5, tail: Point, tip: Vector3f, girth: number): void {
  const way = tip.sub(tail);
  const { x, y, z } = way.normalize();
  const head = 1.4 * girth;
  const shaft = way.mag() - head;
  p.push();
  p.translate(tail.x, tail.y, tail.z);
  // p5's cylinder and cone stand along y, so turn y onto the way, about their cross product.
  p.rotate(p.acos(y), x || z ? [z, 0, -x] : [1, 0, 0]);
  p.translate(0, shaft / 2, 0);
  p.cylinder(girth / 7, shaft);
  p.translate(0, (shaft + head) / 2, 0);
  p.cone(girth / 2, head);
  p.pop();
}
