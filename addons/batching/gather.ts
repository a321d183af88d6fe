// Adds shapes to a batch: each its fill and then its stroke, as p5 draws them. Every function here returns false,
// having added nothing, if the shape is p5's to draw.
import { TRANSLUCENT_FILL, TRANSLUCENT_STROKE, UNBLENDED, type Batch } from './batch.js';
import { CLOCKWISE, CLOCKWISE_OR_UNCULLED, UNCULLED, type Call } from './calls.js';
import { areStrokesClockwise, dropFacingAway, isCulledOnCPU, turnRound, windingOf } from './culling.js';
import * as layout from './layout.js';
import { FILLS, POINTS, SHAPE_SIZE, SHAPE_STYLE, STROKES } from './layout.js';
import { FILL, STROKE, type Figure } from './shapes/figure.js';
import { strokeVertices, writePoints, type Stroker } from './shapes/stroker.js';
import type { Stroke, Template } from './shapes/template.js';

/** A template with more corners stays in GL and gets draw calls of its own, which then cost less than the copy. */
const MOST_COPIED = 2000;
/** So does a small one, once it has come this many times in a row. */
const MOST_COPIES = 16;

/** From this many faces, `cullMethod('auto')` may do better than GL by looking at the shape on its own. */
const FEWEST_FOR_AUTO = 2000;

/**
 * A shader for both fills and strokes costs more for each pixel than one for either. So from this radius in pixels,
 * a fill shares its draw call with no stroke.
 */
const WIDE = 40;

export function gatherTemplate(
  batch: Batch,
  template: Template,
  model: Float32Array,
  parts: number,
): boolean {
  const { surface, state, stream } = batch;
  const { fill } = template;
  const isOpaque = state.curStrokeColor[3] >= 1 && batch.blending.isPlain;
  const stroke = isOpaque ? template.opaqueStroke : template.stroke;
  const fillCorners = parts & FILLS ? fill.to - fill.from : 0;
  const strokeCorners = parts & STROKES ? stroke.to - stroke.from : 0;
  const isLarge = fillCorners + strokeCorners > MOST_COPIED;
  const { settings } = surface;
  if (fillCorners && settings.cullFace !== 'none') {
    const isBetterAlone = settings.cullMethod === 'auto' && fillCorners >= FEWEST_FOR_AUTO * 3;
    if (!template.isWoundRight || isBetterAlone || (isLarge && isCulledOnCPU(settings))) return false;
  }

  let has = 0;
  if (fillCorners)
    has |= template.hasFillAlpha || state.curFillColor[3] < 1 ? FILLS | TRANSLUCENT_FILL : FILLS;
  if (strokeCorners) has |= state.curStrokeColor[3] < 1 ? STROKES | TRANSLUCENT_STROKE : STROKES;
  if (!has) return true;
  const { vertices, vertexCount, corners } = template.stream;
  if (!batch.addShape(model, has, isLarge ? 0 : vertexCount)) return false;
  const isRepeated = batch.calls.repeatsOf(template) >= MOST_COPIES && !isCulledOnCPU(settings);

  if (isLarge || isRepeated) {
    addOwnCall(batch, template, has, stroke);
    return true;
  }
  stream.reserve(vertexCount, fillCorners + strokeCorners);
  if (template.batch !== batch.number) {
    template.batch = batch.number;
    template.firstVertex = stream.vertexCount;
    stream.vertices.set(
      vertices.subarray(0, vertexCount * layout.VERTEX_SIZE),
      stream.vertexCount * layout.VERTEX_SIZE,
    );
    stream.vertexCount += vertexCount;
  }
  const offset = template.firstVertex << layout.VERTEX_SHIFT;
  if (fillCorners) {
    const winding = startFill(batch, template.reach);
    const from = stream.cornerCount;
    stream.addCorners(corners, fill.from, fill.to, stream.shapeBits | offset);
    endFill(batch, from, winding, model);
  }
  if (strokeCorners) {
    const call = startStroke(batch);
    stream.addCorners(corners, stroke.from, stroke.to, stream.shapeBits | offset);
    call.to = stream.cornerCount;
  }
  return true;
}

/** `isImmediate`: p5 would draw it by way of `beginShape`, which in 1.x has shaders and rules of its own. */
export function gatherFigure(
  batch: Batch,
  stroker: Stroker,
  filled: Figure | undefined,
  stroked: Figure | undefined,
  model: Float32Array,
  isImmediate: boolean,
): boolean {
  const { state, stream } = batch;
  const isOldImmediate = isImmediate && batch.surface.adapter.version === 1;
  const fill = filled?.faces.length ? filled : undefined;
  const stroke = stroked?.edges.length ? stroked : undefined;
  let has = 0;
  if (fill) has |= state.curFillColor[3] < 1 || fill.hasAlpha(FILL) ? FILLS | TRANSLUCENT_FILL : FILLS;
  if (stroke) {
    // p5 never sees that the colour of a vertex makes a stroke translucent. 1.x looks at its fill colour instead.
    const isBlended = state.curStrokeColor[3] < 1 || (isOldImmediate && stroke.hasAlpha(FILL));
    has |= STROKES | (isBlended ? TRANSLUCENT_STROKE : stroke.hasAlpha(STROKE) ? UNBLENDED : 0);
    if (has & UNBLENDED && has & TRANSLUCENT_FILL) {
      return (
        gatherFigure(batch, stroker, fill, undefined, model, isImmediate) &&
        gatherFigure(batch, stroker, undefined, stroke, model, isImmediate)
      );
    }
  }
  if (!has) return true;
  if (!batch.addShape(model, has, (fill?.count ?? 0) + (stroke ? strokeVertices(stroke) : 0))) return false;
  batch.calls.repeatsOf();

  if (fill) {
    if (isOldImmediate && batch.look.shading === 'flat') {
      batch.shapes[latestShape(batch) + SHAPE_STYLE + 3] = 1;
      batch.fillUses |= layout.MATRICES_FIRST;
    }
    const winding = startFill(batch, fill.measure());
    const from = stream.cornerCount;
    fill.writeFill(stream);
    if (winding && fill.isReversed) turnRound(stream, from);
    endFill(batch, from, winding, model);
  }
  if (stroke) {
    const call = startStroke(batch);
    stroker.write(stroke, stream);
    call.to = stream.cornerCount;
  }
  return true;
}

/** The points of p5 1.x. */
export function gatherPoints(batch: Batch, figure: Figure, model: Float32Array, size: number): boolean {
  const blends =
    batch.state.curStrokeColor[3] < 1 ? TRANSLUCENT_STROKE : figure.hasAlpha(STROKE) ? UNBLENDED : 0;
  if (!batch.addShape(model, STROKES | blends, figure.count)) return false;
  batch.calls.repeatsOf();
  batch.shapes[latestShape(batch) + SHAPE_STYLE] = size;
  const call = joinCall(batch, POINTS, CLOCKWISE_OR_UNCULLED, true);
  writePoints(figure, batch.stream);
  call.to = batch.stream.cornerCount;
  return true;
}

const latestShape = ({ shapeCount }: Batch): number => (shapeCount - 1) * SHAPE_SIZE;

function addOwnCall(batch: Batch, template: Template, has: number, stroke: Stroke): void {
  const { calls, look, fillUses, strokeUses } = batch;
  const shape = batch.shapeCount - 1;
  if (has & FILLS) {
    const faces = (template.fill.to - template.fill.from) / 3;
    const isDropped = batch.surface.settings.cullFace === 'both';
    const winding = isDropped ? UNCULLED : windingOfLatest(batch);
    count(batch, faces, isDropped ? 0 : faces, winding ? faces : 0);
    const suitsStroke = !winding || (winding === CLOCKWISE && isStrokeClockwise(batch));
    if (has & STROKES && !isDropped && suitsStroke && !isWide(batch, template.reach))
      return calls.addTemplate(look, fillUses | strokeUses, winding, shape, template, stroke.withFill);
    if (!isDropped) calls.addTemplate(look, fillUses, winding, shape, template, template.fill);
  }
  if (has & STROKES) calls.addTemplate(look, strokeUses, UNCULLED, shape, template, stroke);
}

function windingOfLatest(batch: Batch): number {
  const { surface } = batch;
  return surface.settings.cullFace === 'none'
    ? UNCULLED
    : windingOf(surface, batch.look, batch.shapes, latestShape(batch));
}

/** Finds the fill a draw call, and returns which way its kept faces run. */
function startFill(batch: Batch, reach: Float64Array): number {
  const winding = windingOfLatest(batch);
  const isLeftToGL = winding !== UNCULLED && !isCulledOnCPU(batch.surface.settings);
  joinCall(batch, batch.fillUses, isLeftToGL ? CLOCKWISE : UNCULLED, isWide(batch, reach));
  return winding;
}

/** Culls and counts the triangles that have been written from this corner on. */
function endFill(batch: Batch, from: number, winding: number, model: Float32Array): void {
  const { surface, stream, calls } = batch;
  const call = calls.list[calls.count - 1];
  const faces = (stream.cornerCount - from) / 3;
  if (surface.settings.cullFace === 'both') stream.cornerCount = from;
  else if (winding && !call.winding) dropFacingAway(surface, stream, from, model);
  else if (winding !== call.winding) turnRound(stream, from);
  call.to = stream.cornerCount;
  const submitted = (stream.cornerCount - from) / 3;
  count(batch, faces, submitted, call.winding ? submitted : 0);
}

const isStrokeClockwise = (batch: Batch): boolean =>
  areStrokesClockwise(batch.look, batch.shapes[latestShape(batch) + SHAPE_STYLE]);

function startStroke(batch: Batch): Call {
  return joinCall(
    batch,
    batch.strokeUses,
    isStrokeClockwise(batch) ? CLOCKWISE_OR_UNCULLED : UNCULLED,
    false,
  );
}

/** The draw call for the corners that are written next: the last one if that will do, or a new one. */
function joinCall(batch: Batch, uses: number, winding: number, isPure: boolean): Call {
  const { calls, look, stream } = batch;
  const shape = batch.shapeCount - 1;
  let call = calls.lastIfOpen(look, winding, shape);
  if (!call || ((isPure || call.isPure) && (call.uses ^ uses) & (FILLS | STROKES | POINTS))) {
    call = calls.add(look, uses, winding, shape);
    call.from = call.to = stream.cornerCount;
  }
  call.uses |= uses;
  call.isPure ||= isPure;
  stream.shapeBits = (shape - call.firstShape) << layout.SHAPE_SHIFT;
  return call;
}

/** A rough guess, from how far the latest shape reaches along each of its axes. */
function isWide(batch: Batch, reach: Float64Array): boolean {
  const { shapes, look } = batch;
  const at = latestShape(batch);
  let squared = 0;
  for (let k = 0; k < 3; k++) squared += (shapes[at + k] ** 2 + shapes[at + 4 + k] ** 2) * reach[k] ** 2;
  const w = look.projection[11] * shapes[at + 11] + look.projection[15];
  return squared * ((look.projection[5] * look.height) / 2) ** 2 > (WIDE * w) ** 2;
}

function count({ surface }: Batch, faces: number, submitted: number, leftToGL: number): void {
  if (surface.override) return;
  const { stats } = surface;
  stats.faces += faces;
  stats.submitted += submitted;
  stats.leftToGL += leftToGL;
}
