import type { Mesh } from '../../../lib/mesh/mesh.js';
import { planesOf } from '../../../lib/mesh/planes.js';
import { transform } from './clip.js';
import type { Draw } from './scene.js';
import { BACK, dotAt, worldNormals } from './sides.js';

/** Without lights, one shines over the viewer's left shoulder: so far along right, up and away. */
const SUN = [0.45, -0.62, 0.64];
const SKY = 0.25;

/**
 * Returns how bright the side of a face that is seen is at a vertex, by Lambert's law:
 * 0 in the dark, and 1 square to the strongest light.
 */
export function shading(mesh: Mesh, draw: Draw, flags: Uint8Array): (vertex: number, face: number) => number {
  const { model, lightPositions, lightColors = [], ambientColors = [] } = draw;
  const world = transform(model, mesh.positions);
  const normals = worldNormals(model, mesh.normals!, 3);
  let directions = draw.lightDirections;
  let ambient = ambientColors.reduce((sum, channel) => sum + channel, 0);
  if (directions.length + lightPositions.length === 0) {
    // The rows of the camera point right, up and away.
    const m = draw.view.camera;
    const shares = SUN.map((share, row) => share / Math.hypot(m[row], m[row + 4], m[row + 8]));
    directions = [0, 4, 8].map((column) => dotAt(m, column, shares, 0));
    ambient = SKY;
  }
  const lights = [...directions, ...lightPositions];
  const planes = planesOf(mesh);

  return (vertex, face) => {
    // A flipped face keeps the normals that it had.
    const side = dotAt(planes, face * 4, mesh.normals!, vertex * 3) < 0 === !(flags[face] & BACK) ? -1 : 1;
    let sum = ambient;
    let strongest = 0;
    for (let at = 0; at < lights.length; at += 3) {
      const ray = [0, 1, 2].map((k) =>
        at < directions.length ? lights[at + k] : world[vertex * 4 + k] - lights[at + k],
      );
      const strength = at < lightColors.length ? dotAt(lightColors, at, [1, 1, 1], 0) : 1;
      const cosine = (-side * dotAt(normals, vertex * 4, ray, 0)) / Math.sqrt(dotAt(ray, 0, ray, 0));
      if (cosine > 0) sum += strength * cosine;
      strongest = Math.max(strongest, strength);
    }
    return sum / (ambient + strongest || 1);
  };
}
