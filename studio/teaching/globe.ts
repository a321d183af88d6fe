import { Mesh } from '../../lib/mesh/mesh.js';

const RADIUS = 100;

/** A striped green sphere of radius 100, fronts outward. Whole thousands of triangles are met exactly. */
export function globe(triangles: number): Mesh {
  const rings = ringsFor(triangles / 2);
  const around = Math.floor(triangles / 2 / rings);
  const [normals, colors, indices]: number[][] = [[], [], []];
  for (let ring = 0; ring <= rings; ring++) {
    for (let step = 0; step <= around; step++) {
      const [down, turn] = [(Math.PI * ring) / rings, (2 * Math.PI * step) / around];
      normals.push(Math.sin(down) * Math.sin(turn), -Math.cos(down), Math.sin(down) * Math.cos(turn));
      const shade = 0.86 + 0.14 * Math.sin(8 * turn + 6 * down) * Math.sin(down);
      colors.push(150 * shade, 255 * shade, 165 * shade, 255);
      const [corner, below] = [ring * (around + 1) + step, (ring + 1) * (around + 1) + step];
      if (ring < rings && step < around)
        indices.push(corner, corner + 1, below + 1, corner, below + 1, below);
    }
  }
  return new Mesh({ positions: normals.map((n) => n * RADIUS), normals, colors, indices });
}

/** Quads are square at the equator when there are twice as many around as down. A divisor near that is better. */
function ringsFor(quads: number): number {
  const square = Math.max(2, Math.floor(Math.sqrt(quads / 2)));
  for (let rings = square; rings >= square / 2; rings--) if (quads % rings === 0) return rings;
  return square;
}
