// The strokes that cullStrokes() keeps. Each function returns undefined where all of them stay.
import { memo } from '../../lib/mesh/memo.js';
import { Mesh, type Segments } from '../../lib/mesh/mesh.js';
import { facingFaces } from '../../lib/p5/cull.js';
import { unindexed } from '../../lib/p5/geometry-fill.js';
import type { Geometry } from '../../lib/p5/internals.js';
import type { Surface } from '../../lib/p5/surface.js';
import { readView } from '../../lib/p5/view.js';
import { Neighbours } from './neighbours.js';
import { pieceEnds } from './stroke-pieces.js';

export function cullsStrokes({ settings }: Surface): boolean {
  return !!settings.cullStrokes && settings.cullFace !== 'none';
}

const ofLines = memo((mesh: Mesh) => memo((lines: Segments) => new Neighbours(mesh, lines.positions)));

/** Of these lines along a Mesh. */
export function keptLines(surface: Surface, mesh: Mesh, lines: Segments): Uint32Array | undefined {
  return cullsStrokes(surface) ? keptBy(surface, ofLines(mesh)(lines)) : undefined;
}

const ofGeometry = new WeakMap<Geometry, Neighbours>();

/** Of the pieces of a geometry's stroke. `mode` is GL's for a shape from `beginShape`, and none for a model. */
export function keptPieces(surface: Surface, geometry: Geometry, mode?: number): Uint32Array | undefined {
  const ends = pieceEnds(geometry);
  if (mode !== undefined) {
    const { positions } = Mesh.from({ vertices: geometry.vertices, faces: [] });
    const shape = new Mesh({ positions, indices: unindexed({ mode, count: geometry.vertices.length }) });
    return keptBy(surface, new Neighbours(surface.isPolygonReversed ? shape.flip() : shape, ends));
  }
  if (geometry.faces.length === 0) return undefined;
  let known = ofGeometry.get(geometry);
  // A sketch may have edited it since.
  if (known?.ends.length !== ends.length || known.ends.some((value, i) => value !== ends[i])) {
    ofGeometry.set(geometry, (known = new Neighbours(Mesh.from(geometry), ends)));
  }
  return keptBy(surface, known);
}

function keptBy(surface: Surface, neighbours: Neighbours): Uint32Array | undefined {
  if (surface.settings.cullFace === 'both') return neighbours.segmentsBeside(new Uint32Array(0));
  const view = readView(surface.state);
  return view.isFlat ? undefined : neighbours.segmentsBeside(facingFaces(surface, neighbours.mesh, view));
}
