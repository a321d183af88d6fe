// The order in which a sketch gave the corners decides which side is the front. p5 loses that order in three
// places: its tessellator turns every polygon at constant z toward +z, and `buildGeometry` reverses strips and
// bakes mirrors in. We watch those, always, since geometry is built long before anyone asks to cull it.
import { faceNotes, REVERSED, TWO_SIDED } from '../mesh/from-geometry.js';
import { determinant } from '../mesh/matrix.js';
import { memo } from '../mesh/memo.js';
import { wrap, type Adapter, type Geometry, type P5Class } from './internals.js';

interface Tessellator {
  tessyVertexSize: number;
}

const TRIANGLE_STRIP = 5;

let polygonReversed = false;
let drawingGlyphs = false;

/** Whether the tessellator reversed the shape that `endShape()` is drawing. */
export const isPolygonReversed = (): boolean => polygonReversed;

export function watchWinding(p5: P5Class, adapter: Adapter): void {
  const prototype = p5.RendererGL.prototype;

  for (const name of ['endShape', 'drawShape']) {
    wrap(
      prototype,
      name,
      (original) =>
        function (...args) {
          watchTessellator(adapter.tessellator(this) as Tessellator);
          polygonReversed = false;
          return original.apply(this, args);
        },
    );
  }

  // Which way a glyph's outline runs is the font format's choice, not the sketch's.
  wrap(
    p5.Font?.prototype,
    'textToModel',
    (original) =>
      function (...args) {
        drawingGlyphs = true;
        try {
          return original.apply(this, args);
        } finally {
          drawingGlyphs = false;
        }
      },
  );

  wrap(
    prototype,
    'beginGeometry',
    (original) =>
      function () {
        original.call(this);
        const state = adapter.state(this);
        const shapeMode = (): number => adapter.shapeMode(this);
        let shapeReversed = false;
        wrap(
          this.geometryBuilder,
          'addImmediate',
          (add) =>
            function (...args) {
              shapeReversed = polygonReversed || shapeMode() === TRIANGLE_STRIP;
              add.apply(this, args);
              shapeReversed = false;
            },
        );
        wrap(
          this.geometryBuilder,
          'addGeometry',
          (add) =>
            function (input: Geometry) {
              const before = this.geometry.faces.length;
              add.call(this, input);
              const added = this.geometry.faces.length - before;
              const turn = shapeReversed !== determinant(state.uModelMatrix.mat4) < 0 ? REVERSED : 0;
              // Before 2.1.2, the sides of extruded text are strips that run whichever way the font does.
              const unknown = drawingGlyphs && shapeReversed ? TWO_SIDED : 0;
              for (let i = 0; i < added; i++) {
                const note = ((faceNotes.get(input.faces[i]) ?? 0) ^ turn) | unknown;
                if (!note) continue;
                faceNotes.set(this.geometry.faces[before + i], note);
                const partFaces = this.currentPart?.faces;
                if (partFaces) faceNotes.set(partFaces[partFaces.length - added + i], note);
              }
            },
        );
      },
  );
}

const watchTessellator = memo((tessellator: Tessellator) =>
  wrap(
    tessellator,
    '_triangulate',
    (original) =>
      function (contours: number[][]) {
        const stride = this.tessyVertexSize;
        const z = contours[0]?.[2];
        let area = 0;
        let flat = true;
        for (const contour of contours) {
          for (let i = 0, previous = contour.length - stride; i < contour.length; previous = i, i += stride) {
            area += contour[previous] * contour[i + 1] - contour[i] * contour[previous + 1];
            flat &&= contour[i + 2] === z;
          }
        }
        // Any other polygon keeps its order: libtess picks the normal that gives its outline a positive area.
        polygonReversed = flat && area < 0 && !drawingGlyphs;
        return original.call(this, contours);
      },
  ),
);
