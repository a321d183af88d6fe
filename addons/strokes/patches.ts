// p5 draws a stroke with one `drawArrays`. While it does, that call draws only the pieces that are kept.
import { memo } from '../../lib/mesh/memo.js';
import { streamList } from '../../lib/p5/buffers.js';
import type { Geometry, Renderer } from '../../lib/p5/internals.js';
import { patch, type Patch, type Patches } from '../../lib/p5/patches/patch.js';
import type { Renderer1 } from '../../lib/p5/patches/v1.js';
import type { Renderer2 } from '../../lib/p5/patches/v2.js';
import type { Surface } from '../../lib/p5/surface.js';
import { cullsStrokes, keptPieces } from './kept-strokes.js';
import { PIECE } from './stroke-pieces.js';

/** GL's modes below this are points and lines, which have no faces. */
const TRIANGLES = 4;

interface Stroking {
  /** While p5 draws a stroke that is being culled. */
  pieces?: Uint32Array;
  /** In 1.x: whether the shape that `endShape()` is drawing was begun as lines. */
  isLines?: boolean;
}

const strokingOf = memo((surface: Surface): Stroking => {
  const stroking: Stroking = {};
  patch(surface.gl, {
    drawArrays: (original) =>
      function (mode, first, count) {
        const { pieces } = stroking;
        if (!pieces) return original.call(this, mode, first, count);
        const vertices = new Uint32Array(pieces.length * PIECE);
        for (let i = 0; i < vertices.length; i++)
          vertices[i] = pieces[Math.floor(i / PIECE)] * PIECE + (i % PIECE);
        streamList(surface).upload(vertices).draw();
      },
  });
  return stroking;
});

/** The pieces that are kept of the stroke that p5 is drawing now, unless all are. */
export function currentPieces(surface: Surface): Uint32Array | undefined {
  return cullsStrokes(surface) ? strokingOf(surface).pieces : undefined;
}

const isCulling = (renderer: Renderer): renderer is Renderer & { cullSurface: Surface } =>
  !!renderer.cullSurface && cullsStrokes(renderer.cullSurface);

function stroke(surface: Surface, geometry: Geometry, mode: number | undefined, draw: () => void): void {
  const stroking = strokingOf(surface);
  const hasFaces = mode === undefined || (mode >= TRIANGLES && !stroking.isLines);
  // When unsure, keep: the sketch's own stroke shader may put the vertices anywhere.
  if (hasFaces && !surface.state.userStrokeShader) stroking.pieces = keptPieces(surface, geometry, mode);
  try {
    draw();
  } finally {
    stroking.pieces = undefined;
  }
}

export const patches: Patch[] = [
  {
    version: 2,
    owner: 'RendererGL',
    methods: {
      _drawStrokes: (original) =>
        function (geometry, options) {
          if (!isCulling(this)) return original.call(this, geometry, options);
          const mode = geometry === this.shapeBuilder.geometry ? this.shapeBuilder.shapeMode : undefined;
          stroke(this.cullSurface, geometry, mode, () => original.call(this, geometry, options));
        },
    } satisfies Patches<Renderer2>,
  },
  {
    version: 1,
    owner: 'RendererGL',
    methods: {
      _drawArrays: (original) =>
        function (mode, gid) {
          if (!isCulling(this)) return original.call(this, mode, gid);
          const { model } = this.retainedMode.geometry[gid];
          stroke(this.cullSurface, model, undefined, () => original.call(this, mode, gid));
        },
      _drawImmediateStroke: (original) =>
        function () {
          if (!isCulling(this)) return original.call(this);
          const { geometry, shapeMode } = this.immediateMode;
          stroke(this.cullSurface, geometry, shapeMode, () => original.call(this));
        },
      // 1.x cuts a polygon into faces only if it has a fill, and later relabels lines as a fan.
      _processVertices: (original) =>
        function (...args) {
          if (!isCulling(this)) return original.apply(this, args);
          strokingOf(this.cullSurface).isLines = this.immediateMode.shapeMode < TRIANGLES;
          const hasFill = this._doFill;
          this._doFill ||= !this.geometryBuilder;
          try {
            original.apply(this, args);
          } finally {
            this._doFill = hasFill;
          }
        },
    } satisfies Patches<Renderer1 & { _processVertices(...args: unknown[]): void }>,
  },
];
