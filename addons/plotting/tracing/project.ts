// Puts draws on a sheet: the faces that hide, and every line that would be drawn if none did.
import { memo } from '../../../lib/mesh/memo.js';
import { countUpTo, type Mesh, type Segments } from '../../../lib/mesh/mesh.js';
import { withNormals, keepOutlines, weldSpacing } from '../../geometry/index.js';
import { planesOf } from '../../../lib/mesh/planes.js';
import { clip, pointAt, transform } from './clip.js';
import { hatch } from './hatch.js';
import { outline } from './outline.js';
import { penOf, type Draw, type PenChoice } from './scene.js';
import type { Settings } from './settings.js';
import { shading } from './shade.js';
import { addFace, addLine, DOT, OUTLINE, STROKE, toSheet, type Sheet, type Vertex } from './sheet.js';
import { CULLED, EDGE_ON, faceFlags, worldNormals } from './sides.js';

/** Faces with less alpha than this are glass: outlined, but neither hiding nor hatched. */
const OPAQUE = 0.9;

export function project(draws: readonly Draw[], sheet: Sheet, settings: Settings): void {
  const { silhouettes, strokes, smooth, rulings, pen } = settings;
  const shaded = memo((mesh: Mesh) =>
    mesh.normals ? mesh : withNormals(mesh, { spacing: weldSpacing(mesh) }),
  );

  for (const draw of draws) {
    const { mesh, strokeColor } = draw;
    const stroke = strokeColor?.[3] ? penOf(strokeColor, 0, 255) : undefined;
    if (mesh) addFill(rulings ? shaded(mesh) : mesh, draw, stroke);
    else if (strokes && stroke !== undefined) {
      addSegments(draw, draw.lines, STROKE, stroke);
      addSegments(draw, draw.conditionalLines, STROKE, stroke, 4);
    }
  }

  function addFill(mesh: Mesh, draw: Draw, stroke?: number): void {
    const { indices, lines, conditionalLines } = mesh;
    const colors = !draw.usesFillColor && mesh.colors;
    const { fillColor, view } = draw;
    const points = transform(view.toClip, mesh.positions);
    const flags = faceFlags(mesh, draw);
    const brightness = rulings && shading(mesh, draw, flags);
    const penAt = (vertex: number, choice: PenChoice = stroke ?? 0): number =>
      choice !== 'fill' ? choice : colors ? penOf(colors, vertex * 4) : penOf(fillColor, 0, 255);
    // LDraw's authors have drawn the outline. Their faces meet in T-junctions, which would pass for borders.
    const isOutlined = conditionalLines?.positions.length;

    for (let face = 0; face < flags.length; face++) {
      const first = indices[face * 3];
      const alpha = colors ? colors[first * 4 + 3] / 255 : fillColor[3];
      if (alpha === 0) flags[face] |= CULLED;
      if (flags[face] & CULLED || alpha < OPAQUE) continue;
      const corner = (vertex: number): Vertex => pointAt(points, vertex, brightness?.(vertex, face));
      const polygon = clip([corner(first), corner(indices[face * 3 + 1]), corner(indices[face * 3 + 2])]);
      for (const point of polygon) toSheet(sheet, point);
      const crossingPen = settings.intersections && !isOutlined ? penAt(first, pen) : -1;
      for (let i = 2; i < polygon.length; i++) {
        const [a, b, c] = [polygon[0], polygon[i - 1], polygon[i]];
        if (addFace(sheet, view.camera, a, b, c, crossingPen)) {
          if (rulings) hatch(sheet, rulings, [a, b, c], penAt(first, settings.hatchPen));
        } else if (polygon.length === 3) flags[face] |= EDGE_ON;
      }
    }

    if (!isOutlined) {
      if (!silhouettes && !settings.borders && smooth < -1) return;
      outline(mesh, flags, worldNormals(draw.model, planesOf(mesh), 4), settings, (a, b) => {
        addEdge(points, a, b, OUTLINE, penAt(a, pen));
      });
    } else if (stroke === undefined || !strokes) {
      // With a stroke, these come as a draw of their own.
      const ink = pen === 'fill' ? 0 : penAt(0, pen);
      if (smooth > -1) addSegments(draw, lines, OUTLINE, ink);
      if (silhouettes) addSegments(draw, conditionalLines, OUTLINE, ink, 4);
    }
  }

  /** `stride` is the number of points to a segment: 4 for conditional lines. */
  function addSegments(
    { view }: Draw,
    segments: Segments | undefined,
    kind: number,
    ink: number,
    stride = 2,
  ): void {
    if (!segments) return;
    const { positions } = segments;
    const colors = kind === STROKE && segments.colors;
    const points = transform(view.toClip, positions);
    const shown = countUpTo(positions.length / 3 / stride);
    for (const i of stride > 2 ? shown.subarray(0, keepOutlines(positions, view.eye, shown)) : shown) {
      const at = i * stride;
      const isDot =
        kind === STROKE && [0, 1, 2].every((k) => positions[at * 3 + k] === positions[at * 3 + k + 3]);
      addEdge(points, at, at + 1, isDot ? DOT : kind, colors ? penOf(colors, i * 4) : ink);
    }
  }

  function addEdge(points: Float64Array, from: number, to: number, kind: number, ink: number): void {
    const [a, b] = clip([pointAt(points, from), pointAt(points, to)]);
    if (b) addLine(sheet, toSheet(sheet, a), toSheet(sheet, b), ink, kind);
  }
}
