// depthSort()'s ordering of faces, without the drawing. three.js sorts whole objects only, so the peer is what
// its users write: the faces' numbers sorted by the depth of their centres. Times are medians over an orbit.
import { DepthOrder } from '../addons/glass/depth-order.js';
import { multiply } from '../lib/mesh/matrix.js';
import { countUpTo } from '../lib/mesh/mesh.js';
import { count, ms } from '../studio/compare/figures.js';
import { median } from '../studio/compare/race.js';
import { bricks, scan } from '../studio/compare/scenes.js';
import { printTable } from './support/report.js';

const PERSPECTIVE = [2, 0, 0, 0, 0, 2, 0, 0, 0, 0, -1.1, -1, 0, 0, -100, 0];

function orbit(sort) {
  const times = Array.from({ length: 31 }, (_, frame) => {
    const [cos, sin] = [Math.cos(frame / 5), Math.sin(frame / 5)];
    const toClip = multiply(PERSPECTIVE, [cos, 0, -sin, 0, 0, 1, 0, 0, sin, 0, cos, 0, 0, 0, -500, 1]);
    const start = performance.now();
    sort(toClip);
    return performance.now() - start;
  });
  return ms(median(times));
}

function byCentres({ positions, indices, faceCount }) {
  const [faces, depths] = [countUpTo(faceCount), new Float32Array(faceCount)];
  return (m) => {
    depths.fill(0);
    for (let corner = 0; corner < indices.length; corner++) {
      const at = indices[corner] * 3;
      depths[(corner / 3) | 0] += m[2] * positions[at] + m[6] * positions[at + 1] + m[10] * positions[at + 2];
    }
    faces.sort((a, b) => depths[b] - depths[a]);
  };
}

const rows = [];
for (const [name, make] of Object.entries({ scan, bricks })) {
  for (const triangles of name === 'scan' ? [1e3, 1e4, 1e5, 1e6] : [1e4, 1e5]) {
    const mesh = await make(triangles);
    const [order, faces] = [new DepthOrder(), countUpTo(mesh.faceCount)];
    const ours = orbit((toClip) => order.sort([{ mesh, faces, toClip }], () => {}));
    rows.push([name, count(mesh.faceCount), ours, orbit(byCentres(mesh))]);
  }
}
printTable('Sorting faces', ['Scene', 'Faces', 'depthSort, ms', 'By centres, ms'], rows);
