import earcut from 'earcut';

/**
 * Cuts a polygon of n corners, given as xyz triples, into n − 2 triangles that are wound as it is. Each side of
 * the polygon is a side of one triangle, so a closed model stays closed. The result holds corner numbers, three
 * a triangle. It is nothing where a fan from the first corner is right, as it nearly always is.
 */
export function triangulate(points: number[]): number[] | undefined {
  const count = points.length / 3;
  const normal = polygonNormal(points);
  // Looked at along the normal's longest axis, the polygon is least distorted.
  let axis = Math.abs(normal[1]) > Math.abs(normal[0]) ? 1 : 0;
  if (Math.abs(normal[2]) > Math.abs(normal[axis])) axis = 2;
  const sign = normal[axis];

  let corner = 2;
  while (corner < count && turn(points, axis, 0, corner - 1, corner) * sign > 0) corner++;
  if (corner === count) return undefined;
  if (count === 4) {
    const isBetter = turn(points, axis, 0, 1, 3) * sign > 0 && turn(points, axis, 1, 2, 3) * sign > 0;
    return isBetter ? [0, 1, 3, 1, 2, 3] : undefined;
  }

  const flat = [];
  for (let at = 0; at < points.length; at += 3)
    flat.push(points[at + ((axis + 1) % 3)], points[at + ((axis + 2) % 3)]);
  return fillGaps(earcut(flat), count);
}

/** Out of the front, and twice as long as the polygon's area. */
export function polygonNormal(points: number[]): number[] {
  const normal = [0, 0, 0];
  for (let axis = 0; axis < 3; axis++) {
    for (let i = 2; i * 3 < points.length; i++) normal[axis] += turn(points, axis, 0, i - 1, i);
  }
  return normal;
}

/**
 * Earcut leaves out what has no area or crosses itself as seen from one side, though in space it may have area,
 * and neighbours. This keeps its triangles and fills the rest with fans.
 *
 * A triangle with corners a < b < c is wound as the polygon is. It closes the span of corners from a to c, and
 * leaves the spans from a to b and from b to c to be closed in turn.
 */
function fillGaps(found: number[], count: number): number[] {
  /** For each corner a, the [b, c] of its triangles. */
  const startingAt = Array.from({ length: count }, (): number[][] => []);
  for (let i = 0; i < found.length; i += 3) {
    const [a, b, c] = found.slice(i, i + 3).sort((p, q) => p - q);
    startingAt[a].push([b, c]);
  }
  // Spans are met from the widest down, so the next that is needed is always the last of its list.
  for (const list of startingAt) list.sort((p, q) => p[1] - q[1]);

  const triangles = [];
  for (const spans = [[0, count - 1]]; spans.length > 0;) {
    const [a, c] = spans.pop()!;
    if (c - a < 2) continue;
    const widest = startingAt[a].at(-1)?.[1] ?? c;
    const b =
      startingAt[a].length > 0 && widest === c ? startingAt[a].pop()![0] : widest < c ? widest : a + 1;
    triangles.push(a, b, c);
    spans.push([b, c], [a, b]);
  }
  return triangles;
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
