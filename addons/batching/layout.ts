// How a batch lies in memory, for the code that writes it and the shader that reads it.
//
// A batch is a list of corners, three to a triangle. A corner is one integer that names a shape, a vertex and, in a
// stroke, a side. Shapes and vertices are records in two float textures. So a box costs one shape record and a copy
// of a list of integers, and boxes, lines and polygons follow each other in one draw call.

/** A corner, from the lowest bit: 3 for the side, 20 for the vertex, 9 for the shape. */
export const VERTEX_SHIFT = 3;
export const SHAPE_SHIFT = 23;
export const MOST_VERTICES = 1 << (SHAPE_SHIFT - VERTEX_SHIFT);
/** A corner counts its shape from the first of its draw call. */
export const SHAPES_A_CALL = 1 << (32 - SHAPE_SHIFT);

/** p5 numbers the sides of a stroke from −3 to 3. A corner holds that plus this, or 0 in a fill. */
export const SIDE_ZERO = 4;

/** Records in a row of either texture. */
export const ROW = 256;

/**
 * A vertex is three vec4s. Of a fill: position and u, normal and v, colour. Of a stroke: position and kind, tangent,
 * colour. A red of −1 stands for the shape's colour.
 */
export const VERTEX_SIZE = 12;

/** The kinds of a stroke's vertex. A join takes the tangent that leaves it from the next record. */
export const SEGMENT = 0;
export const CAP = 1;
export const JOIN = 2;

/** A shape is eight vec4s. It starts with three rows of the model-view matrix. */
export const SHAPE_SIZE = 32;
export const SHAPE_FILL = 12;
export const SHAPE_STROKE = 16;
/** Stroke weight, cap, join, and 1 if the projection is multiplied by the model-view matrix first. */
export const SHAPE_STYLE = 20;
/** Two vec4s, as the lighting add-on writes them. */
export const SHAPE_MATERIAL = 24;

/** p5's numbers for caps and joins. */
export const ROUND = 0;
export const PROJECT_OR_MITER = 1;
export const SQUARE_OR_BEVEL = 2;

/** What a draw call holds, as bits. Its shader is written for just these. */
export const FILLS = 1;
export const STROKES = 2;
/** GL's points, which p5 1.x uses. They share a call with nothing else. */
export const POINTS = 4;
export const GLOW = 8;
export const GLOSS = 16;
/** See `SHAPE_STYLE`. */
export const MATRICES_FIRST = 32;
/** Square caps or bevelled joins. */
export const TRIMMED = 64;
