import earcut from 'earcut';

/**
 * Cuts a polygon, given as xyz triples, into triangles that are wound as it is. The result holds corner
 * numbers, three a triangle. It is nothing where a fan from the first corner is right, as it nearly always is.
 */
export function triangulate(points: number[]): number[] | undefined {
  const count = points.length / 3;
  const normal = [0, 0, 0];
  for (let axis = 0; axis < 3; axis++) {
    for (let i = 2; i < count; i++) normal[axis] += turn(points, axis, 0, i - 1, i);
  }
  // Looked at along the normal's longest axis, the polygon is least distorted.
  let axis = Math.abs(normal[1]) > Math.abs(normal[0]) ? 1 : 0;
  if (Math.abs(normal[2]) > Math.abs(normal[axis])) axis = 2;
  let corner = 2;
  while (corner < count && turn(points, axis, 0, corner - 1, corner) * normal[axis] >= 0) corner++;
  if (corner === count) return undefined;

  const flat = [];
  for (let at = 0; at < points.length; at += 3)
    flat.push(points[at + ((axis + 1) % 3)], points[at + ((axis + 2) % 3)]);
  const triangles = earcut(flat);
  // Earcut winds all its triangles one way, whichever way the polygon runs.
  let area = 0;
  for (let i = 0; i < triangles.length; i += 3)
    area += turn(points, axis, triangles[i], triangles[i + 1], triangles[i + 2]);
  return area * normal[axis] < 0 ? triangles.reverse() : triangles;
}

/** One component of the normal of the triangle with these corner numbers. */
export function turn(points: number[], axis: number, a: number, b: number, c: number): number {
  const u = (axis + 1) % 3;
  const v = (axis + 2) % 3;
  const x = points[a * 3 + u];
  const y = points[a * 3 + v];
  return (
    (points[b * 3 + u] - x) * (points[c * 3 + v] - y) - (points[b * 3 + v] - y) * (points[c * 3 + u] - x)
  );
}
