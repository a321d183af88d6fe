// Where the shapes of p5 1.x are taken from it.
import { each, type Patches } from '../../../lib/p5/patches/patch.js';
import { asksToLook } from '../../hints/index.js';
import { gatherFigure, gatherPoints } from '../gather.js';
import { FILLS, STROKES } from '../layout.js';
import { FILL, NORMAL, POINT_SIZE, STROKE, UV, type Figure, type Indices } from '../shapes/figure.js';
import { addEdges, addFaces, isComplete, Kind, kindOf } from '../shapes/kinds.js';
import { VERTEX } from '../shapes/path.js';
import type { Canvas1, Renderer1 } from './canvas-v1.js';

export const shapesV1 = {
  drawBuffersScaled: (original) =>
    function (gid, x, y, z) {
      if (!this.cullCanvas?.solid(gid, x, y, z)) original.call(this, gid, x, y, z);
    },
  drawBuffers: (original) =>
    function (gid) {
      const canvas = this.cullCanvas;
      return canvas?.geometry(canvas.retained[gid], canvas.parts) ? this : original.call(this, gid);
    },
  rect: (original) =>
    function (args) {
      const canvas = this.cullCanvas;
      if (!canvas) return original.call(this, args);
      if (args[4] === undefined && canvas.rect(args[0], args[1], args[2], args[3])) return this;
      // p5 puts a rounded rectangle's texture coordinates straight into its own geometry.
      canvas.isReplaying = !!this._tex;
      original.call(this, args);
      canvas.isReplaying = false;
      return this;
    },
  point: (original) =>
    function (x, y, z = 0) {
      const canvas = this.cullCanvas;
      if (canvas?.batch.isOn && Number.isFinite(x + y + z)) {
        canvas.dot.clear();
        canvas.dot.addPlainPoint(x, y, z, 0, 0);
        if (gatherDots(canvas, this, canvas.dot)) return this;
      }
      return original.call(this, x, y, z);
    },

  beginShape: (original) =>
    function (argument) {
      const canvas = this.cullCanvas;
      const kind = canvas?.batch.isOn && !canvas.isReplaying ? kindOf(argument, 1) : undefined;
      if (canvas) canvas.pathState = kind === undefined ? 'p5 recording' : 'recording';
      if (!canvas || kind === undefined) return original.call(this, argument);
      canvas.path.start(kind);
      return this;
    },
  vertex: (original) =>
    function (...args) {
      const canvas = this.cullCanvas;
      if (!canvas) return original.apply(this, args);
      const { length } = args;
      const z = length === 3 || length === 5 ? args[2] : 0;
      const u = length === 4 ? args[2] : length === 5 ? args[3] : 0;
      const v = length === 4 ? args[3] : length === 5 ? args[4] : 0;
      // p5 warns of coordinates in an image when there is none.
      const isUsual = length < 4 || this.textureMode !== 'image' || this._tex;
      if (canvas.pathState !== 'recording' || !isUsual || !Number.isFinite(args[0] + args[1] + z + u + v)) {
        handOver(canvas, this);
        return original.apply(this, args);
      }
      addVertex(canvas, this, args[0], args[1], z, u, v);
      return this;
    },
  // p5 turns a curve into calls of `vertex`. It starts from the colours of the last one.
  ...each(
    ['bezierVertex', 'quadraticVertex'],
    (original: Renderer1['bezierVertex']) =>
      function (this: Renderer1, ...args: number[]) {
        if (this.cullCanvas?.pathState === 'recording') {
          const { points, count } = this.cullCanvas.path.figure;
          const { vertexColors, vertexStrokeColors } = this.immediateMode.geometry;
          vertexColors.length = vertexStrokeColors.length = 0;
          for (let k = (count - 1) * POINT_SIZE; count > 0 && vertexColors.length < 4; k++) {
            vertexColors.push(points[k + FILL]);
            vertexStrokeColors.push(points[k + STROKE]);
          }
        }
        return original.apply(this, args);
      },
  ),
  beginContour: (original) =>
    function () {
      const canvas = this.cullCanvas;
      const path = canvas?.path;
      if (canvas?.pathState === 'recording' && path?.kind === Kind.PATH && path.figure.count > path.anchor)
        return path.contourStarts.add(path.figure.count);
      if (canvas) handOver(canvas, this);
      return original.call(this);
    },
  endShape: (original) =>
    function (...args) {
      const canvas = this.cullCanvas;
      if (!canvas) return original.apply(this, args);
      if (
        canvas.pathState === 'recording' &&
        (args[6] ?? 1) === 1 &&
        gatherPath(canvas, this, args[0] === 'close')
      ) {
        canvas.pathState = 'recorded';
        return this;
      }
      handOver(canvas, this);
      canvas.pathState = 'p5 recorded';
      return original.apply(this, args);
    },
} satisfies Patches<Renderer1>;

function addVertex(
  { path }: Canvas1,
  renderer: Renderer1,
  x: number,
  y: number,
  z: number,
  u: number,
  v: number,
): void {
  const { pen } = path;
  const { curFillColor, curStrokeColor, _currentNormal: normal, _tex: picture } = renderer;
  pen[NORMAL] = normal.x;
  pen[NORMAL + 1] = normal.y;
  pen[NORMAL + 2] = normal.z;
  for (let k = 0; k < 4; k++) {
    pen[FILL + k] = curFillColor[k];
    pen[STROKE + k] = curStrokeColor[k];
  }
  if (picture && renderer.textureMode === 'image' && picture.width > 0 && picture.height > 0)
    path.add(VERTEX, x, y, z, u / picture.width, v / picture.height);
  else path.add(VERTEX, x, y, z, u, v);
  const { _bezierVertex: bezier, _quadraticVertex: quadratic } = renderer.immediateMode;
  bezier[0] = quadratic[0] = x;
  bezier[1] = quadratic[1] = y;
  bezier[2] = quadratic[2] = z;
}

function gatherDots({ batch }: Canvas1, renderer: Renderer1, figure: Figure): boolean {
  return gatherPoints(
    batch,
    figure,
    renderer.uModelMatrix.mat4,
    renderer.pointSize * renderer._pInst._pixelDensity,
  );
}

function gatherPath(canvas: Canvas1, renderer: Renderer1, closes: boolean): boolean {
  const { path, batch, contourEnds, parts } = canvas;
  const { figure, contourStarts } = path;
  const { count } = figure;
  if (!batch.isOn || !isComplete(path.kind, count) || path.anchor === count) return false;
  figure.clear(count);
  if (path.kind === Kind.POINTS) return gatherDots(canvas, renderer, figure);

  const kind = path.kind === Kind.PATH && count === 3 ? Kind.TRIANGLES : path.kind;
  const hasCurves = renderer.isBezier || renderer.isQuadratic || renderer.isCurve;
  let fill = parts & FILLS ? figure : undefined;
  if (kind === Kind.PATH) {
    contourEnds.length = 0;
    for (let i = 0; i < contourStarts.length; i++) contourEnds.add(contourStarts.values[i]);
    contourEnds.add(count);
    if (parts & STROKES) addPathEdges(figure, contourEnds, closes);
    fill = fill && count > 2 ? canvas.polygons.fill(figure, contourEnds) : undefined;
    // Whether p5 blends such a stroke depends on the colours that libtess has mixed for the fill.
    if (
      fill &&
      fill !== figure &&
      parts & STROKES &&
      renderer.curStrokeColor[3] >= 1 &&
      figure.hasAlpha(STROKE)
    )
      return false;
  } else {
    // p5 would stroke it as one kind and fill it as another.
    if (fill && (hasCurves || contourStarts.length > 0)) return false;
    if (fill) addFaces(fill, kind);
    if (fill && asksToLook(canvas.surface, fill.faces.length / 3)) return false;
    if (parts & STROKES) addEdges(figure, kind, 1);
    if (parts & STROKES && closes) figure.addEdge(count - 1, 0);
  }
  if (!gatherFigure(batch, canvas.stroker, fill, figure, renderer.uModelMatrix.mat4, true)) return false;

  if (kind === Kind.PATH && fill?.faces.length) keepLastNormal(canvas, renderer, fill);
  renderer.isBezier = renderer.isQuadratic = renderer.isCurve = false;
  if (hasCurves || renderer.immediateMode._curveVertex.length > 0)
    renderer.immediateMode._curveVertex.length = 0;
  return true;
}

/** Every contour but the first is closed. */
function addPathEdges(figure: Figure, { values, length }: Indices, closes: boolean): void {
  for (let contour = 0, first = 0; contour < length; first = values[contour++]) {
    for (let point = first + 1; point < values[contour]; point++) figure.addEdge(point - 1, point);
    if (closes || contour > 0) figure.addEdge(values[contour] - 1, first);
  }
}

/** p5 tessellates by calling `normal` and `vertex` again, and so leaves the last corner's normal set. */
function keepLastNormal({ surface }: Canvas1, renderer: Renderer1, { points, faces }: Figure): void {
  const at = faces.values[faces.length - 1] * POINT_SIZE + NORMAL;
  const { x, y, z } = renderer._currentNormal;
  if (x !== points[at] || y !== points[at + 1] || z !== points[at + 2])
    renderer._currentNormal = new surface.p5.Vector(points[at], points[at + 1], points[at + 2]);
}

/** Repeats to p5 what we have recorded, so that it can go on from there. */
function handOver(canvas: Canvas1, renderer: Renderer1): void {
  const { path, pathState, isReplaying, surface } = canvas;
  if (pathState !== 'recording' && pathState !== 'recorded') return;
  const { curFillColor, curStrokeColor, _currentNormal } = renderer;
  canvas.isReplaying = true;
  const { kind } = path;
  renderer.beginShape(
    kind === Kind.QUADS
      ? 'quads'
      : kind === Kind.QUAD_STRIP
        ? 'quad_strip'
        : kind === Kind.PATH
          ? undefined
          : kind,
  );
  canvas.isReplaying = isReplaying;
  // The texture coordinates have been divided already.
  renderer.isProcessingVertices = true;
  path.replay(
    (point) => {
      renderer.curFillColor = [point[FILL], point[FILL + 1], point[FILL + 2], point[FILL + 3]];
      renderer.curStrokeColor = [point[STROKE], point[STROKE + 1], point[STROKE + 2], point[STROKE + 3]];
      renderer._currentNormal = new surface.p5.Vector(point[NORMAL], point[NORMAL + 1], point[NORMAL + 2]);
      renderer.vertex(point[0], point[1], point[2], point[UV], point[UV + 1]);
    },
    () => renderer.beginContour(),
  );
  Object.assign(renderer, { curFillColor, curStrokeColor, _currentNormal, isProcessingVertices: false });
  if (pathState === 'recorded') canvas.pathState = 'p5 recorded';
}
