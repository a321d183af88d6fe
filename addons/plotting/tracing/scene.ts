// What is traced, and how.
import type { Eye, Matrix } from '../../../lib/mesh/matrix.js';
import type { Mesh, Segments } from '../../../lib/mesh/mesh.js';

/** A fill, which has `mesh`, or strokes. */
export interface Draw {
  /** From model to world coordinates. */
  readonly model: Matrix;
  readonly view: {
    /** From world to clip coordinates, with y up on the canvas. */
    readonly camera: Matrix;
    readonly toClip: Matrix;
    /** In model coordinates. */
    readonly eye: Eye;
  };
  readonly mesh?: Mesh;
  /** 1: only faces whose normal points to the eye are drawn. −1: only the others. 0: all. */
  readonly keptSide: number;
  /** A segment whose ends are the same point is a dot. */
  readonly lines?: Segments;
  readonly conditionalLines?: Segments;
  /** RGBA from 0 to 1. */
  readonly fillColor: readonly number[];
  /** Whether it applies in place of the mesh's own colours. */
  readonly usesFillColor?: boolean;
  readonly strokeColor?: readonly number[];
  /** xyz triples in world coordinates: which way directional lights shine, and where the others are. */
  readonly lightDirections: readonly number[];
  readonly lightPositions: readonly number[];
  /** RGB triples: of the directional lights and then the others, and of ambient light. */
  readonly lightColors?: readonly number[];
  readonly ambientColors?: readonly number[];
}

/** A pen, or `'fill'` for the colour of each face. */
export type PenChoice<Color = number> = Color | 'fill';

export interface HatchOptions<Color = number> {
  /** Pixels between the lines of the lightest shade. Default 6. */
  spacing?: number;
  /** Degrees anticlockwise from the horizontal. Default 50. */
  angle?: number;
  /** Default: the pen of the outlines. */
  pen?: PenChoice<Color>;
}

export interface TraceOptions<Color = number> {
  /** Where a front face meets a back face. Default true. */
  silhouettes?: boolean;
  /** Where faces bend by more than this many degrees. Default 40. */
  creases?: number | boolean;
  /** Where a surface ends. Default true. */
  borders?: boolean;
  /** Where surfaces pass through each other. Default true. */
  intersections?: boolean;
  /** Strokes, lines and points, and a Mesh's edge and conditional lines. Default true. */
  strokes?: boolean;
  /** Shading by the lights. Default false. */
  hatch?: boolean | HatchOptions<Color>;
  /** For outlines. Default: the shape's stroke colour, or black. */
  pen?: PenChoice<Color>;
  /** Loose ends of outlines are dropped below this many pixels. Default 4. */
  minLength?: number;
}

/** A pen is its colour, as the number 0xRRGGBB. `scale` turns the channels into bytes. */
export function penOf(colors: ArrayLike<number>, at = 0, scale = 1): number {
  let pen = 0;
  for (let k = 0; k < 3; k++) pen = pen * 256 + Math.round(colors[at + k] * scale);
  return pen;
}
