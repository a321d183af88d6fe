import { EdgeTable, following } from './edge-table.js';
import { join } from './forest.js';
import { countUpTo, type Mesh } from '../../lib/mesh/mesh.js';
import { gather, joined } from '../../lib/mesh/arrays.js';
import { weld } from './weld.js';

export interface Shading {
  /** Faces that meet at more than this many degrees keep a sharp edge. */
  readonly creaseAngle?: number;
  /** Segments, 6 numbers each, that are sharp edges whatever the angle. */
  readonly sharpLines?: Float32Array;
  /** How far apart two corners may be and still join their faces. See `weld`. */
  readonly spacing?: number;
  /** A number for each vertex. Faces are smoothed together only within a group. */
  readonly groups?: Uint32Array;
  /** Says that no two vertices coincide and that there are no sharp lines, which saves looking. */
  readonly isWelded?: boolean;
}

export interface Shaded {
  /** The same faces, over new vertices numbered in the order of first use. */
  readonly indices: Uint32Array;
  /** Of length one, on the front side of their faces. */
  readonly normals: Float32Array;
  /** For each new vertex, the old one that it was split from. */
  readonly origins: Uint32Array;
}

/** The mesh with new normals, its vertices split along creases. Face numbers are kept. */
export function withNormals(mesh: Mesh, shading?: Shading): Mesh {
  const { indices, normals, origins } = shade(mesh.positions, mesh.indices, shading);
  return mesh.with({
    indices,
    normals,
    positions: gather(mesh.positions, 3, origins),
    colors: mesh.colors && gather(mesh.colors, 4, origins),
    uvs: mesh.uvs && gather(mesh.uvs, 2, origins),
  });
}

/**
 * Smooth normals with creases. Around each point, corners joined by smooth edges form a fan, and share the
 * mean of their faces' normals. A face that is wound against its neighbours joins them too and takes the
 * opposite normal, so that an unoriented surface is still smooth under two-sided lighting.
 */
export function shade(positions: Float32Array, indices: Uint32Array, shading: Shading = {}): Shaded {
  const faceNormals = new Float32Array(indices.length);
  const angles = new Float32Array(indices.length);
  measureFaces(positions, indices, faceNormals, angles);
  const { sharpLines = [], spacing, creaseAngle = 40 } = shading;
  const vertexCount = positions.length / 3;
  const pointOf = shading.isWelded
    ? countUpTo(vertexCount)
    : weld(joined(positions, sharpLines), spacing, shading.groups).pointOf;
  // Points are numbered in order, so if the last vertex has its own number, all have.
  const points = pointOf[vertexCount - 1] === vertexCount - 1 ? indices : gather(pointOf, 1, indices);
  const sharpEnds = pointOf.subarray(vertexCount);
  const crease = (creaseAngle * Math.PI) / 180;
  const isCreased = new Uint8Array(pointOf.length);
  for (let end = 0; end < sharpEnds.length; end++) isCreased[sharpEnds[end]] = 1;
  const firsts = findCreases(points, faceNormals, Math.cos(crease / 2), isCreased);
  const fans = startFans(points, firsts, isCreased);
  joinCorners(fans, points, sharpEnds, isCreased, faceNormals, Math.cos(crease));
  return splitVertices(indices, vertexCount, fans, sumFans(fans, faceNormals, angles));
}

function measureFaces(
  positions: Float32Array,
  indices: Uint32Array,
  normals: Float32Array,
  angles: Float32Array,
): void {
  for (let i = 0; i < indices.length; i += 3) {
    const a = indices[i] * 3;
    const b = indices[i + 1] * 3;
    const c = indices[i + 2] * 3;
    const ux = positions[b] - positions[a];
    const uy = positions[b + 1] - positions[a + 1];
    const uz = positions[b + 2] - positions[a + 2];
    const vx = positions[c] - positions[a];
    const vy = positions[c + 1] - positions[a + 1];
    const vz = positions[c + 2] - positions[a + 2];
    const sine = setUnit(normals, i, uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx);
    // Weighting by angle makes the mean independent of how a polygon was cut up. 1 − cos/(|cos| + sin)
    // stands in for the angle: it is exact at 0°, 45°, 90° and 180°, and needs no trigonometry.
    const cosA = ux * vx + uy * vy + uz * vz;
    const cosB = ux * ux + uy * uy + uz * uz - cosA;
    const cosC = vx * vx + vy * vy + vz * vz - cosA;
    if (sine === 0) continue;
    angles[i] = 1 - cosA / (Math.abs(cosA) + sine);
    angles[i + 1] = 1 - cosB / (Math.abs(cosB) + sine);
    angles[i + 2] = 1 - cosC / (Math.abs(cosC) + sine);
  }
}

/** Writes the direction of (x, y, z), or +z if it has none, and returns its length. */
export function setUnit(out: Float32Array, at: number, x: number, y: number, z: number): number {
  const length = Math.sqrt(x * x + y * y + z * z);
  const scale = length > 0 ? 1 / length : 0;
  out[at] = x * scale;
  out[at + 1] = y * scale;
  out[at + 2] = length > 0 ? z * scale : 1;
  return length;
}

/** Of the angle between two normals, each given by the place of any of its three numbers, such as a corner. */
function cosine(normals: Float32Array, a: number, b: number): number {
  const f = a - (a % 3);
  const g = b - (b % 3);
  return normals[f] * normals[g] + normals[f + 1] * normals[g + 1] + normals[f + 2] * normals[g + 2];
}

/**
 * Where all faces at a point are within half the crease angle of the first, no two can make a crease, and
 * their edges need not be looked at. Marks the other points, and returns each point's first corner plus 1.
 */
function findCreases(
  points: Uint32Array,
  normals: Float32Array,
  flatness: number,
  isCreased: Uint8Array,
): Int32Array {
  const firsts = new Int32Array(isCreased.length);
  for (let corner = 0; corner < points.length; corner++) {
    const point = points[corner];
    if (firsts[point] === 0) firsts[point] = corner + 1;
    else if (cosine(normals, corner, firsts[point] - 1) < flatness) isCreased[point] = 1;
  }
  return firsts;
}

/** A union-find forest over corners. Each holds twice its parent, plus 1 if they are wound against each other. */
function startFans(points: Uint32Array, firsts: Int32Array, isCreased: Uint8Array): Int32Array {
  const fans = new Int32Array(points.length);
  for (let corner = 0; corner < points.length; corner++) {
    fans[corner] = 2 * (isCreased[points[corner]] ? corner : firsts[points[corner]] - 1);
  }
  return fans;
}

function joinCorners(
  fans: Int32Array,
  points: Uint32Array,
  sharpEnds: Uint32Array,
  isCreased: Uint8Array,
  normals: Float32Array,
  flatness: number,
): void {
  // The sharp edges are numbered first, and get no sides.
  const edges = new EdgeTable(
    points.length + sharpEnds.length / 2,
    points.length * 0.6 + sharpEnds.length / 2,
  );
  for (let end = 0; end < sharpEnds.length; end += 2) edges.between(sharpEnds[end], sharpEnds[end + 1]);
  const sharpCount = edges.count;
  for (let corner = 0; corner < points.length; corner++) {
    const next = following(corner);
    if (!(isCreased[points[corner]] | isCreased[points[next]])) continue;
    const edge = edges.between(points[corner], points[next]);
    if (edge < sharpCount) continue;
    const other = edges.add(edge, corner);
    if (other < 0) continue;
    // Neighbours that are wound alike run along their edge in opposite directions.
    const against = +(points[other] === points[corner]);
    if (cosine(normals, corner, other) * (1 - 2 * against) < flatness) continue;
    const otherNext = following(other);
    join(fans, corner, against ? other : otherNext, against);
    join(fans, next, against ? otherNext : other, against);
  }
}

/** Renumbers `fans` as twice the number of the fan, plus 1 if against it, and sums each fan's normals. */
function sumFans(fans: Int32Array, normals: Float32Array, angles: Float32Array): Float32Array {
  const sums = new Float32Array(fans.length * 3);
  for (let corner = 0, count = 0; corner < fans.length; corner++) {
    const parent = fans[corner];
    const fan = (fans[corner] = parent >> 1 === corner ? 2 * count++ : fans[parent >> 1] ^ (parent & 1));
    const weight = angles[corner] * (1 - 2 * (fan & 1));
    const face = corner - (corner % 3);
    const at = (fan >> 1) * 3;
    sums[at] += normals[face] * weight;
    sums[at + 1] += normals[face + 1] * weight;
    sums[at + 2] += normals[face + 2] * weight;
  }
  return sums;
}

/** Normals whose dot product is above this are the same: they are under a tenth of a degree apart. */
const SAME_NORMAL = 0.999999;
/** The tip of a cone may be split thousands of ways, so only its latest splits are compared. */
const SPLITS_COMPARED = 16;

function splitVertices(old: Uint32Array, vertexCount: number, fans: Int32Array, sums: Float32Array): Shaded {
  const indices = new Uint32Array(old.length);
  const origins = new Uint32Array(old.length);
  const normals = new Float32Array(old.length * 3);
  // The splits of each old vertex form a list, latest first. These hold numbers plus 1.
  const latest = new Int32Array(vertexCount);
  const earlier = new Int32Array(old.length);
  const fanOf = new Int32Array(old.length);
  let count = 0;
  for (let corner = 0; corner < old.length; corner++) {
    const vertex = old[corner];
    const fan = fans[corner];
    let split = latest[vertex];
    if (split === 0 || fanOf[split - 1] !== fan) {
      const sign = 1 - 2 * (fan & 1);
      const from = (fan >> 1) * 3;
      setUnit(normals, count * 3, sums[from] * sign, sums[from + 1] * sign, sums[from + 2] * sign);
      for (let tries = 1; split > 0 && cosine(normals, split * 3 - 3, count * 3) < SAME_NORMAL; tries++) {
        split = tries < SPLITS_COMPARED ? earlier[split - 1] : 0;
      }
      if (split === 0) {
        origins[count] = vertex;
        fanOf[count] = fan;
        earlier[count] = latest[vertex];
        split = latest[vertex] = ++count;
      }
    }
    indices[corner] = split - 1;
  }
  return { indices, normals: normals.slice(0, count * 3), origins: origins.subarray(0, count) };
}
