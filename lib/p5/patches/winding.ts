// The order in which a sketch gave the corners decides which side is the front. p5 loses that order in three
// places: its tessellator turns every polygon at constant z toward +z, and `buildGeometry` reverses strips and
// bakes mirrors in. We watch those, always, since geometry is built long before anyone asks to cull it.
import { faceNotes, REVERSED, TWO_SIDED } from '../../mesh/from-geometry.js';
import { determinant } from '../../mesh/matrix.js';
import { CORE, surfaceOf } from '../attach.js';
import type { GeometryBuilder, Renderer, Sketch } from '../internals.js';
import type { Surface } from '../surface.js';
import { missingFrom, patch, type Patch, type Patches } from './patch.js';

/** In 1.x the renderer itself, and in 2.x its shape builder. */
interface Tessellator {
  readonly renderer?: Renderer;
  readonly tessyVertexSize: number;
  _triangulate(contours: number[][]): number[];
}

interface Font {
  readonly _pInst: Sketch;
  textToModel(...args: unknown[]): unknown;
}

const TRIANGLE_STRIP = 5;

const startingShape = (original: (...args: unknown[]) => unknown) =>
  function (this: Renderer, ...args: unknown[]) {
    const surface = surfaceOf(this);
    if (surface) surface.isPolygonReversed = false;
    return original.apply(this, args);
  };

const tessellator = {
  _triangulate: (original) =>
    function (contours) {
      const surface = (this.renderer ?? (this as unknown as Renderer)).cullSurface;
      if (surface)
        surface.isPolygonReversed = !surface.isDrawingGlyphs && isTurned(contours, this.tessyVertexSize);
      return original.call(this, contours);
    },
} satisfies Patches<Tessellator>;

export const windingPatches: Patch[] = [
  { version: 1, owner: 'RendererGL', methods: { endShape: startingShape, ...tessellator } },
  { version: 2, owner: 'RendererGL', methods: { drawShape: startingShape } },
  { version: 2, owner: (renderer: { shapeBuilder: object }) => renderer.shapeBuilder, methods: tessellator },
  {
    version: 2,
    owner: 'Font',
    // A build of p5 may leave out its typography.
    optional: true,
    methods: {
      // Which way a glyph's outline runs is the font format's choice, not the sketch's.
      textToModel: (original) =>
        function (...args) {
          const surface = surfaceOf(this._pInst._renderer);
          if (surface) surface.isDrawingGlyphs = true;
          try {
            return original.apply(this, args);
          } finally {
            if (surface) surface.isDrawingGlyphs = false;
          }
        },
    } satisfies Patches<Font>,
  },
  {
    owner: 'RendererGL',
    methods: {
      beginGeometry: (original) =>
        function () {
          original.call(this);
          const surface = surfaceOf(this);
          if (surface) watchBuilder(surface);
        },
    } satisfies Patches<Renderer & { beginGeometry(): void }>,
  },
];

/** Whether the tessellator will reverse this polygon: it lies at constant z, and its normal points to −z. */
function isTurned(contours: number[][], stride: number): boolean {
  const z = contours[0]?.[2];
  let area = 0;
  for (const contour of contours) {
    for (let i = 0, previous = contour.length - stride; i < contour.length; previous = i, i += stride) {
      // Any other polygon keeps its order: libtess picks the normal that gives its outline a positive area.
      if (contour[i + 2] !== z) return false;
      area += contour[previous] * contour[i + 1] - contour[i] * contour[previous + 1];
    }
  }
  return area < 0;
}

/** p5 makes a builder for each `buildGeometry`, of a class that it does not export. */
function watchBuilder(surface: Surface): void {
  const { renderer, state, adapter } = surface;
  let isShapeReversed = false;
  const methods = {
    addImmediate: (original) =>
      function (...args) {
        isShapeReversed = surface.isPolygonReversed || adapter.shapeMode(renderer) === TRIANGLE_STRIP;
        original.apply(this, args);
        isShapeReversed = false;
      },
    addGeometry: (original) =>
      function (input) {
        const before = this.geometry.faces.length;
        original.call(this, input);
        const added = this.geometry.faces.length - before;
        const isMirrored = determinant(state.uModelMatrix.mat4) < 0;
        const turn = isShapeReversed === isMirrored ? 0 : REVERSED;
        // Before 2.1.2, the sides of extruded text are strips that run whichever way the font does.
        const unknown = surface.isDrawingGlyphs && isShapeReversed ? TWO_SIDED : 0;
        for (let i = 0; i < added; i++) {
          const note = ((faceNotes.get(input.faces[i]) ?? 0) ^ turn) | unknown;
          if (!note) continue;
          faceNotes.set(this.geometry.faces[before + i], note);
          const partFaces = this.currentPart?.faces;
          if (partFaces) faceNotes.set(partFaces[partFaces.length - added + i], note);
        }
      },
  } satisfies Patches<GeometryBuilder>;
  const missing = missingFrom(renderer.geometryBuilder, Object.keys(methods));
  if (missing) renderer.cullInstallation?.faults.set(CORE, missing);
  else patch(renderer.geometryBuilder!, methods);
}
