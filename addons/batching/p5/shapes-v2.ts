// Where the shapes of p5 2.x are taken from it.
import type { Patches } from '../../../lib/p5/patches/patch.js';
import { asksToLook } from '../../hints/index.js';
import { gatherFigure } from '../gather.js';
import { FILLS, STROKES } from '../layout.js';
import { FILL, NORMAL, STROKE, UV, type Figure, type Indices } from '../shapes/figure.js';
import { addEdges, addFaces, isComplete, Kind, kindOf } from '../shapes/kinds.js';
import { CUBIC, QUADRATIC, SPLINE, VERTEX } from '../shapes/path.js';
import type { Canvas2, Renderer2 } from './canvas-v2.js';

/** With more points than this, p5 asks before it tessellates. */
const MOST_TESSELLATED = 50_000;

const addingPoint =
  (roleOf: (renderer: Renderer2) => number) =>
  (original: Renderer2['vertex']): Renderer2['vertex'] =>
    function (this: Renderer2, x, y, z = 0, u = 0, v = 0) {
      const canvas = this.cullCanvas;
      if (canvas?.pathState === 'recording' && Number.isFinite(x + y + z + u + v)) {
        const { path } = canvas;
        const role = roleOf(this);
        if (role >= 0 && path.kind === Kind.PATH) {
          if (role === SPLINE) canvas.noteSpline();
          path.hasCurves = true;
          return path.add(role, x, y, z, u, v);
        }
      }
      if (canvas) handOver(canvas, this);
      original.call(this, x, y, z, u, v);
    };

export const shapesV2 = {
  _drawGeometryScaled: (original) =>
    function (geometry, x, y, z) {
      if (!this.cullCanvas?.solid(geometry.gid, x, y, z)) original.call(this, geometry, x, y, z);
    },
  _drawFills: (original) =>
    function (geometry, options) {
      const canvas = this.cullCanvas;
      const isOnce = options.count === 1 && geometry !== this.shapeBuilder.geometry;
      if (!(isOnce && canvas?.geometry(canvas.retained[geometry.gid], FILLS)))
        original.call(this, geometry, options);
    },
  _drawStrokes: (original) =>
    function (geometry, options) {
      const canvas = this.cullCanvas;
      const isOnce = options.count === 1 && geometry !== this.shapeBuilder.geometry;
      if (!(isOnce && canvas?.geometry(canvas.retained[geometry.gid], STROKES)))
        original.call(this, geometry, options);
    },
  rect: (original) =>
    function (args) {
      return args[4] === undefined && this.cullCanvas?.rect(args[0], args[1], args[2], args[3])
        ? this
        : original.call(this, args);
    },

  beginShape: (original) =>
    function (argument) {
      const canvas = this.cullCanvas;
      const kind = canvas?.batch.isOn && !canvas.isReplaying ? kindOf(argument, 2) : undefined;
      if (canvas) canvas.pathState = kind === undefined ? 'p5 recording' : 'recording';
      if (!canvas || kind === undefined) return original.call(this, argument);
      canvas.path.start(kind);
      canvas.hasSpline = false;
      canvas.readPen();
    },
  vertex: (original) =>
    function (x, y, z = 0, u = 0, v = 0) {
      const canvas = this.cullCanvas;
      if (canvas?.pathState === 'recording' && Number.isFinite(x + y + z + u + v))
        return canvas.path.add(VERTEX, x, y, z, u, v);
      if (canvas) handOver(canvas, this);
      original.call(this, x, y, z, u, v);
    },
  bezierVertex: addingPoint(({ states: { bezierOrder } }) =>
    bezierOrder === QUADRATIC || bezierOrder === CUBIC ? bezierOrder : -1,
  ),
  splineVertex: addingPoint(() => SPLINE),
  beginContour: (original) =>
    function (kind) {
      const canvas = this.cullCanvas;
      if (
        canvas?.pathState === 'recording' &&
        canvas.path.kind === Kind.PATH &&
        kindOf(kind, 2) === Kind.PATH
      ) {
        const { path } = canvas;
        if (path.figure.count > path.anchor) path.contourStarts.add(path.figure.count);
        return;
      }
      if (canvas) handOver(canvas, this);
      original.call(this, kind);
    },
  endContour: (original) =>
    function (mode) {
      const canvas = this.cullCanvas;
      if (canvas?.pathState === 'recording' && !canvas.hasSpline) {
        const { path } = canvas;
        if (mode !== 'close' || path.kind !== Kind.PATH) return;
        if (path.figure.count > path.anchor) return path.repeat(path.anchor);
      }
      if (canvas) handOver(canvas, this);
      original.call(this, mode);
    },
  vertexProperty: (original) =>
    function (...args) {
      if (this.cullCanvas) handOver(this.cullCanvas, this);
      original.apply(this, args);
    },
  endShape: (original) =>
    function (mode, count) {
      const canvas = this.cullCanvas;
      if (!canvas) return original.call(this, mode, count);
      if (
        canvas.pathState === 'recording' &&
        (count ?? 1) === 1 &&
        gatherPath(canvas, this, mode === 'close')
      ) {
        canvas.pathState = 'recorded';
        return;
      }
      handOver(canvas, this);
      canvas.pathState = 'p5 recorded';
      original.call(this, mode, count);
    },
} satisfies Patches<Renderer2>;

function gatherPath(canvas: Canvas2, { states }: Renderer2, closes: boolean): boolean {
  const { path, batch, contourEnds, flattener, parts } = canvas;
  const { kind } = path;
  const given = path.figure.count;
  if (!batch.isOn || !isComplete(kind, given)) return false;
  let outline = path.figure;
  outline.clear(given);
  let fill = parts & FILLS ? outline : undefined;

  if (kind === Kind.PATH) {
    contourEnds.length = 0;
    if (path.hasCurves || path.contourStarts.length > 0) {
      flattener.detail = states.curveDetail;
      if (!flattener.flatten(path, closes, contourEnds)) return false;
      outline = flattener.figure;
    } else {
      if (closes) outline.addCopy(outline, 0);
      contourEnds.add(outline.count);
    }
    if (parts & STROKES) addPathEdges(outline, contourEnds);
    fill = fill && outline.count > 2 ? canvas.polygons.fill(outline, contourEnds) : undefined;
    // Where libtess finds no inside, p5 draws the points as a strip.
    if (fill?.faces.length === 0) addFaces((fill = outline), Kind.TRIANGLE_STRIP);
  } else {
    if (fill) addFaces(fill, kind);
    if (fill && asksToLook(canvas.surface, fill.faces.length / 3)) return false;
    if (parts & STROKES) addEdges(outline, kind, 2);
  }

  const picture = states._tex;
  if (fill && picture && states.textureMode === 'image' && picture.width > 0 && picture.height > 0) {
    fill.textureWidth = picture.width;
    fill.textureHeight = picture.height;
  }
  const isGathered =
    (kind !== Kind.PATH || !fill || outline.count <= MOST_TESSELLATED) &&
    gatherFigure(batch, canvas.stroker, fill, outline, states.uModelMatrix.mat4, true);
  path.figure.count = given;
  return isGathered;
}

/** A point that is where its contour began counts as that first point. */
function addPathEdges(outline: Figure, { values, length }: Indices): void {
  for (let contour = 0, first = 0; contour < length; first = values[contour++]) {
    for (let point = first + 1; point < values[contour]; point++)
      outline.addEdge(point - 1, outline.agree(point, first, 0, 3) ? first : point);
  }
}

/** Repeats to p5 what we have recorded, so that it can go on from there. */
function handOver(canvas: Canvas2, renderer: Renderer2): void {
  const { path, pathState, flattener } = canvas;
  if (pathState !== 'recording' && pathState !== 'recorded') return;
  const { Color, Vector } = canvas.p5;
  const shape = renderer.currentShape;
  const last = new Float64Array(path.pen.length).fill(NaN);
  const setPen = (point: Float64Array): void => {
    if (point.every((value, k) => k < NORMAL || value === last[k])) return;
    last.set(point);
    shape.normal(new Vector(...point.subarray(NORMAL, FILL)));
    shape.fill(new Color([...point.subarray(FILL, STROKE)]));
    shape.stroke(new Color([...point.subarray(STROKE)]));
  };

  canvas.isReplaying = true;
  renderer.beginShape(
    path.kind === Kind.QUADS ? 'quads' : path.kind === Kind.QUAD_STRIP ? 'quad_strip' : path.kind,
  );
  canvas.isReplaying = false;
  if (canvas.hasSpline) shape.splineProperties({ ends: canvas.splineEnds, tightness: flattener.tightness });
  path.replay(
    (point, role) => {
      setPen(point);
      if (role >= QUADRATIC) shape.bezierOrder(role);
      const method = role === VERTEX ? 'vertex' : role === SPLINE ? 'splineVertex' : 'bezierVertex';
      renderer[method](point[0], point[1], point[2], point[UV], point[UV + 1]);
    },
    () => renderer.beginContour(undefined),
  );
  setPen(path.pen);
  renderer.updateShapeProperties();
  if (pathState === 'recorded') canvas.pathState = 'p5 recorded';
}
