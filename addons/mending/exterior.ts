// Drops what cannot be seen from outside. No number of views finds every face that shows through some gap, but
// most of those missed lie next to ones found. So a margin of neighbours is kept too, as narrow as the views
// allow: they are dealt into eight groups, and what only one group would have kept estimates what all missed.
import { EdgeTable, following, withoutOutliers } from '../geometry/index.js';
import { countUpTo, type Mesh, type Segments } from '../../lib/mesh/mesh.js';
import { isTranslucent } from '../../lib/mesh/partition.js';
import { planesOf } from '../../lib/mesh/planes.js';
import { doubleArea, weldLoosely } from './face-size.js';
import { survey } from './survey.js';
import { gather, joined } from '../../lib/mesh/arrays.js';

const SIZE = 512;
/** The estimated share of covered pixels that may show a dropped face. */
const TOLERANCE = 9e-5;
/** In faces drawn, for up to a million faces. Work is counted, not timed, so every machine gets one result. */
const BUDGET = 33e6;
/** How many margins follow the surface, before wider ones reach across the gaps between parts. */
const SURFACE_MARGINS = 5;
const WIDEST_MARGIN = 16;

/** The mesh without the faces and lines that cannot be seen from outside. The rest keep their order. */
export function exterior(mesh: Mesh): Mesh {
  if (!mesh?.twoSided) throw new TypeError('p5.cull: exterior() takes a Mesh (see Mesh.from).');
  const kept = mesh.select(exteriorFaces(mesh));
  return kept.faceCount < mesh.faceCount ? withoutHiddenLines(mesh, kept) : kept;
}

/** The numbers of the faces that `exterior` keeps, in order. */
export function exteriorFaces(mesh: Mesh): Uint32Array {
  const faces = countUpTo(mesh.faceCount);
  const glass = faces.filter((face) => isTranslucent(mesh, face));
  const opaqueFaces = faces.length - glass.length;
  faces.set(faces.filter((face) => !isTranslucent(mesh, face)));
  faces.set(glass, opaqueFaces);
  const sorted = mesh.select(faces);
  sorted.twoSided.fill(1, opaqueFaces);
  // A face with an outlying corner would not fit in the views. It is kept, and hides nothing.
  const { mesh: shape, outliers } = withoutOutliers(sorted);
  const kept = findOutside(shape, opaqueFaces);
  for (const face of outliers) kept[face] = 1;
  return faces.filter((_, i) => kept[i]).sort();
}

/** Nonzero for each face to keep. */
function findOutside(mesh: Mesh, opaqueFaces: number): Uint8Array {
  const { faceCount, indices, vertexCount } = mesh;
  const look = survey(mesh, SIZE, opaqueFaces);
  const pointsWithin = (reach?: number): Uint32Array =>
    gather(weldLoosely(mesh, mesh.positions, reach).pointOf, 1, indices);
  const points = pointsWithin();
  const budget = BUDGET * Math.max(1, faceCount / 1e6);
  /** For each face, a bit for each group of views that saw it, and at how many samples. */
  const groups = new Uint8Array(faceCount);
  const hits = new Uint32Array(faceCount);
  let samples = 0;
  let found = 0;

  const isEnough = (kept: Uint8Array, tolerance: number): boolean => {
    let missed = 0;
    for (let face = 0; face < faceCount; face++) if (!(kept[face] & (kept[face] - 1))) missed += hits[face];
    return missed <= tolerance * samples;
  };

  for (let view = 0, work = 0, nextCheck = 48; ;) {
    // A viewer who culls backs sees through them, and one who does not sees them.
    const { owners, seen, isCloseUp } = look(view, view % 3 > 0);
    const group = 1 << (view++ % 8);
    const weight = isCloseUp ? 1 : 4;
    for (let i = 0; i < owners.length; i++) {
      const face = owners[i];
      if (face < 0) continue;
      if (hits[face] === 0) found++;
      hits[face] += weight;
      groups[face] |= group;
      samples += weight;
    }
    work += found + faceCount - opaqueFaces + owners.length / 4;
    if (view < nextCheck && work < budget) continue;
    nextCheck *= 1.25;

    for (let face = opaqueFaces; face < faceCount; face++) groups[face] = (seen[face >> 5] >> face) & 1;
    // The narrowest margin follows shared vertices, which stop at creases, unless the faces share hardly any.
    let kept = withNeighbours(groups, vertexCount > 2.5 * faceCount ? points : indices, vertexCount);
    if (isEnough(groups, TOLERANCE / 100)) {
      // Simple shapes need no margin, but for faces so small that the samples may have passed them by. A large
      // face with a few hits got them by rounding, where it meets the surface from inside.
      const planes = planesOf(mesh);
      const small = hits.reduce((sum, n, face) => (n ? sum + doubleArea(planes, face) : sum), 0) * TOLERANCE;
      return kept.map(
        (bits, face) =>
          (face >= opaqueFaces ? groups[face] : 0) ||
          +(hits[face] > samples * 1e-6) ||
          (doubleArea(planes, face) < small ? bits : 0),
      );
    }
    // An estimate from few views is rough, and more views cost only time: stop early only when well inside.
    if (isEnough(kept, work < budget ? TOLERANCE / 4 : TOLERANCE)) return kept;
    if (work < budget) continue;
    kept = groups;
    for (let width = 1; width <= WIDEST_MARGIN; width++) {
      const corners = width > SURFACE_MARGINS ? pointsWithin(2 ** (width - SURFACE_MARGINS) / 4) : points;
      kept = withNeighbours(kept, corners, vertexCount);
      if (isEnough(kept, TOLERANCE)) break;
    }
    return kept;
  }
}

/** Each face's bits, joined with those of the faces that share a corner with it. */
function withNeighbours(bits: Uint8Array, corners: Uint32Array, cornerCount: number): Uint8Array {
  const at = new Uint8Array(cornerCount);
  for (let i = 0; i < corners.length; i++) at[corners[i]] |= bits[(i / 3) | 0];
  return bits.map((_, face) => at[corners[face * 3]] | at[corners[face * 3 + 1]] | at[corners[face * 3 + 2]]);
}

/** A line is hidden if it is the side of a dropped face and neither end touches a kept one. */
function withoutHiddenLines(mesh: Mesh, kept: Mesh): Mesh {
  const sift = (segments: Segments | undefined, width: number): Segments | undefined => {
    if (!segments?.positions.length) return segments;
    const { positions, colors } = segments;
    const { vertexCount, indices } = mesh;
    const { pointOf } = weldLoosely(mesh, joined(mesh.positions, positions));
    const isKept = new Uint8Array(pointOf.length);
    for (const vertex of kept.indices) isKept[pointOf[vertex]] = 1;
    const sides = new EdgeTable(0, mesh.faceCount);
    const side = (a: number, b: number): number => {
      const [p, q] = [pointOf[a], pointOf[b]];
      return isKept[p] | isKept[q] ? Infinity : sides.between(p, q);
    };
    indices.forEach((vertex, corner) => side(vertex, indices[following(corner)]));
    const hiddenSides = sides.count;
    const picks = countUpTo(positions.length / width).filter((line) => {
      const start = vertexCount + (line * width) / 3;
      return side(start, start + 1) >= hiddenSides;
    });
    return { positions: gather(positions, width, picks), colors: colors && gather(colors, 4, picks) };
  };
  return kept.with({ lines: sift(mesh.lines, 6), conditionalLines: sift(mesh.conditionalLines, 12) });
}
