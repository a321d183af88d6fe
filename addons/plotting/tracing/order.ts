import { pointTree, type Path } from './graph.js';

/** Orders and turns paths so that the pen, from the top left corner on, always goes to the nearest end. */
export function orderPaths(paths: Path[]): Path[] {
  const ordered: Path[] = [];
  let [x, y] = [0, 0];
  while (paths.length > 0) {
    const ends = paths.flatMap((path) => [path[0], path[path.length - 1]]);
    const search = pointTree(ends);
    const done = new Uint8Array(paths.length);
    // The tree is built anew for each half, so that searches do not wade through finished paths.
    for (let left = paths.length / 2; left > 0; left--) {
      let nearest = 0;
      let least = Infinity;
      const visit = (end: number): void => {
        const squared = (ends[end][0] - x) ** 2 + (ends[end][1] - y) ** 2;
        if (squared < least && !done[end >> 1]) [least, nearest] = [squared, end];
      };
      for (let reach = 0; least > reach ** 2;) {
        reach = Math.min(reach * 2 + 2, Math.sqrt(least) + 1e-6);
        search(x, y, x, y, reach, visit);
      }
      const path = paths[nearest >> 1];
      ordered.push(nearest & 1 ? path.reverse() : path);
      done[nearest >> 1] = 1;
      [x, y] = ends[nearest ^ 1];
    }
    paths = paths.filter((_, i) => !done[i]);
  }
  return ordered;
}
