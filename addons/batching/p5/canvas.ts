// What `fastDrawing()` keeps for a canvas, and the shapes that both versions of p5 place in the same way.
import type { Mesh } from '../../../lib/mesh/mesh.js';
import { uploaded } from '../../../lib/p5/geometry-fill.js';
import type { Buffers, Geometry } from '../../../lib/p5/internals.js';
import type { Surface } from '../../../lib/p5/surface.js';
import { Batch } from '../batch.js';
import { gatherFigure, gatherTemplate } from '../gather.js';
import { FILLS, STROKES } from '../layout.js';
import { Arcs } from '../shapes/arcs.js';
import { Figure, Indices } from '../shapes/figure.js';
import { Path } from '../shapes/path.js';
import { Polygons, type Tessellator } from '../shapes/polygon.js';
import { makeArc, makeQuad, MOST_ARC_DETAIL, type ArcMode } from '../shapes/primitives.js';
import { Stroker } from '../shapes/stroker.js';
import { MOST_FACES, templateOf, templateOfMesh, type Template } from '../shapes/template.js';
import type { Version } from './internals.js';
import { createNames } from './solids.js';

export interface RetainedGeometry extends Geometry {
  readonly lineVertices?: { readonly length: number };
  readonly dirtyFlags: Record<string, boolean | undefined>;
  readonly userVertexProperties?: object;
}

/** An entry in p5's cache of geometry. p5 makes a new one each time that it uploads the faces. */
export interface Retained {
  readonly geometry?: RetainedGeometry;
  readonly model?: RetainedGeometry;
  /** Ours: null if only p5 can draw it. */
  cullTemplate?: Template | null;
  /** Ours: how often it has been drawn without a template. */
  cullDraws?: number;
  /** Ours: for a sketch's own geometry, what it was like when p5 first drew it. */
  cullSeen?: { flags: object; faces: number; colors: unknown[]; colorCount: number };
}

/** Whose the last `beginShape` is, and whether it has yet to end. */
export type PathState = 'recording' | 'recorded' | 'p5 recording' | 'p5 recorded';

/** To put this many faces in a template takes about as long as p5 spends on a draw. */
const FACES_A_DRAW = 8;

export const DEFAULT_ARC_DETAIL = 25;

export class FastCanvas {
  readonly batch: Batch;
  readonly stroker: Stroker;
  readonly polygons: Polygons;
  readonly path = new Path();
  pathState: PathState = 'p5 recorded';
  readonly contourEnds = new Indices();
  readonly names = createNames();
  /** The model matrix of the shape at hand. It is of floats, to round as p5's does. */
  readonly #model = new Float32Array(16);
  /** A Mesh's template, or how often it has been drawn without one. */
  readonly #meshes = new WeakMap<Mesh, Template | number>();
  /** Most sketches have a few shapes and draw them for ever. */
  #templatesOnTrust = 16;
  readonly #arcs: Arcs;
  readonly #figure = new Figure();

  constructor(
    readonly surface: Surface,
    version: Version,
    tessellator: Tessellator,
    /** p5's cache of geometry. */
    readonly retained: Record<string, Retained | undefined>,
  ) {
    const isV2 = surface.adapter.version === 2;
    this.batch = new Batch(surface, version);
    this.stroker = new Stroker(isV2);
    this.#arcs = new Arcs(this.stroker);
    this.polygons = new Polygons(tessellator, isV2);
  }

  /** `FILLS`, `STROKES`, both or neither. */
  get parts(): number {
    const { adapter, renderer } = this.surface;
    return (adapter.hasFill(renderer) ? FILLS : 0) | (adapter.strokeWeight(renderer) ? STROKES : 0);
  }

  /** One of p5's own unit shapes, stretched. Like all that follow, it returns false if the shape is p5's to draw. */
  solid(name: string, x: number, y: number, z: number): boolean {
    const from = this.surface.state.uModelMatrix.mat4;
    const model = this.#model;
    for (let k = 0; k < 4; k++) {
      model[k] = from[k] * x;
      model[k + 4] = from[k + 4] * y;
      model[k + 8] = from[k + 8] * z;
      model[k + 12] = from[k + 12];
    }
    return this.#builtIn(this.retained[name]);
  }

  rect(x: number, y: number, width: number, height: number): boolean {
    this.#place(x, y, width, height);
    return this.#builtIn(this.retained['rect|1|1']);
  }

  triangle(corners: readonly number[]): boolean {
    const [x1, y1, x2, y2, x3, y3] = corners;
    const from = this.surface.state.uModelMatrix.mat4;
    const model = this.#model;
    const { fround } = Math;
    const orientation = Math.sign(x1 * y2 - x2 * y1 + x2 * y3 - x3 * y2 + x3 * y1 - x1 * y3);
    for (let k = 0; k < 4; k++) {
      model[k] = fround(x2 - x1) * from[k] + fround(y2 - y1) * from[k + 4];
      model[k + 4] = fround(x3 - x1) * from[k] + fround(y3 - y1) * from[k + 4];
      model[k + 8] = orientation * from[k + 8];
      model[k + 12] = fround(x1) * from[k] + fround(y1) * from[k + 4] + from[k + 12];
    }
    return this.#builtIn(this.retained.tri);
  }

  arc(
    x: number,
    y: number,
    width: number,
    height: number,
    start: number,
    stop: number,
    mode: unknown,
    detail: number,
  ): boolean {
    this.#place(x, y, width, height);
    if (Math.abs(stop - start) >= Math.PI * 2)
      return this.#builtIn(
        this.retained[detail === DEFAULT_ARC_DETAIL ? 'ellipse|25|' : `ellipse|${detail}|`],
      );
    const isUsual =
      stop - start > 1e-9 &&
      Number.isInteger(detail) &&
      detail > 2 &&
      detail <= MOST_ARC_DETAIL &&
      (mode === undefined || mode === 'pie' || mode === 'chord' || mode === 'open');
    if (!isUsual || !this.batch.isOn) return false;
    const template = this.#arcs.templateOf(start, stop, mode as ArcMode, detail);
    if (template) return gatherTemplate(this.batch, template, this.#model, this.parts);
    makeArc(this.#figure, start, stop, mode as ArcMode, detail);
    return this.#gatherFigure(this.#model);
  }

  /** Twelve coordinates, and then the detail across and down. */
  quad(numbers: readonly number[]): boolean {
    let isUsual = (numbers[12] ?? 2) === 2 && (numbers[13] ?? 2) === 2;
    for (let k = 0; k < 12; k++) isUsual &&= Number.isFinite(numbers[k]);
    if (!isUsual || !this.batch.isOn) return false;
    makeQuad(this.#figure, numbers);
    return this.#gatherFigure(this.surface.state.uModelMatrix.mat4);
  }

  /**
   * Any geometry in p5's cache. p5 draws it the first time, which is when it uploads it, and
   * from the moment that the sketch marks it as changed.
   */
  geometry(entry: Retained | undefined, parts: number): boolean {
    if (!entry || entry.cullTemplate === null || !this.batch.isOn) return false;
    const geometry = (entry.geometry ?? entry.model)!;
    const { dirtyFlags: flags, faces, vertexColors: colors } = geometry;
    const seen = entry.cullSeen;
    if (!seen) {
      entry.cullSeen = { flags, faces: faces.length, colors, colorCount: colors.length };
      return false;
    }
    const isUnchanged =
      seen.flags === flags &&
      !(flags.vertices || flags.vertexNormals || flags.vertexColors || flags.uvs || flags.lineVertices) &&
      seen.faces === faces.length &&
      seen.colors === colors &&
      seen.colorCount === colors.length;
    if (!isUnchanged) entry.cullTemplate = null;
    return this.#gatherRetained(entry, this.surface.state.uModelMatrix.mat4, parts);
  }

  /** The faces of a Mesh, from the second time that it is drawn. */
  mesh(mesh: Mesh): boolean {
    if (mesh.faceCount > MOST_FACES || !this.batch.isOn) return false;
    let known = this.#meshes.get(mesh) ?? 0;
    if (typeof known === 'number') {
      known =
        known > 0 && this.#isWorthTemplate(mesh.faceCount, known)
          ? templateOfMesh(mesh, this.stroker)
          : known + 1;
      this.#meshes.set(mesh, known);
    }
    return (
      typeof known !== 'number' &&
      gatherTemplate(this.batch, known, this.surface.state.uModelMatrix.mat4, FILLS)
    );
  }

  /** Maps the unit square to a rectangle. */
  #place(x: number, y: number, width: number, height: number): void {
    const from = this.surface.state.uModelMatrix.mat4;
    const model = this.#model;
    for (let k = 0; k < 4; k++) {
      model[k] = from[k] * width;
      model[k + 4] = from[k + 4] * height;
      model[k + 8] = from[k + 8];
      model[k + 12] = from[k + 12] + (from[k] * x + from[k + 4] * y);
    }
  }

  #builtIn(entry: Retained | undefined): boolean {
    return !!entry && this.batch.isOn && this.#gatherRetained(entry, this.#model, this.parts);
  }

  #gatherRetained(entry: Retained, model: Float32Array, parts: number): boolean {
    if (entry.cullTemplate === undefined) {
      const geometry = (entry.geometry ?? entry.model)!;
      entry.cullDraws = (entry.cullDraws ?? 0) + 1;
      if (!this.#isWorthTemplate(geometry.faces.length, entry.cullDraws)) return false;
      const template =
        isAsUploaded(geometry, entry) && templateOf(geometry, !!geometry.lineVertices?.length, this.stroker);
      entry.cullTemplate = template || null;
    }
    return !!entry.cullTemplate && gatherTemplate(this.batch, entry.cullTemplate, model, parts);
  }

  /** A sketch that keeps making new geometry would pay more for templates than they save. */
  #isWorthTemplate(faces: number, draws: number): boolean {
    return draws * FACES_A_DRAW >= faces || this.#templatesOnTrust-- > 0;
  }

  #gatherFigure(model: Float32Array): boolean {
    const { parts } = this;
    const figure = this.#figure;
    return gatherFigure(
      this.batch,
      this.stroker,
      parts & FILLS ? figure : undefined,
      parts & STROKES ? figure : undefined,
      model,
      false,
    );
  }
}

/** A sketch may move a geometry's vertices without p5 uploading them again. p5 then goes on drawing the old ones. */
function isAsUploaded({ vertices, userVertexProperties = {} }: RetainedGeometry, entry: Retained): boolean {
  const positions = uploaded((entry as Buffers).vertexBuffer);
  const isThere = (at: number, value: number): boolean => !positions || positions[at] === Math.fround(value);
  return (
    Object.keys(userVertexProperties).length === 0 &&
    vertices.every(({ x, y, z }, i) => isThere(i * 3, x) && isThere(i * 3 + 1, y) && isThere(i * 3 + 2, z))
  );
}
