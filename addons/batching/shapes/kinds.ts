// The triangles and edges of each kind of `beginShape`, in p5's order.
import type { Figure } from './figure.js';

export const Kind = {
  POINTS: 0,
  LINES: 1,
  TRIANGLES: 4,
  TRIANGLE_STRIP: 5,
  TRIANGLE_FAN: 6,
  /** With no argument: a polyline, and the polygon inside it. */
  PATH: 8,
  /** A quad is six points, as in p5: its first and third come again before its fourth. */
  QUADS: 10,
  QUAD_STRIP: 11,
} as const;
export type Kind = (typeof Kind)[keyof typeof Kind];

/** Undefined for what p5 would draw in some way of its own. */
export function kindOf(argument: unknown, version: number): Kind | undefined {
  switch (argument) {
    case undefined:
    case version === 1 ? 'tess' : Kind.PATH:
      return Kind.PATH;
    case 'quads':
      return Kind.QUADS;
    case 'quad_strip':
      return Kind.QUAD_STRIP;
    case Kind.POINTS:
    case Kind.LINES:
    case Kind.TRIANGLES:
    case Kind.TRIANGLE_STRIP:
    case Kind.TRIANGLE_FAN:
      return argument as Kind;
    default:
      return undefined;
  }
}

/** Whether p5 can stroke this many points. With some counts it names a point that is not there. */
export function isComplete(kind: Kind, count: number): boolean {
  if (kind === Kind.QUAD_STRIP) return count > 0 && count % 2 === 0;
  return count > (kind === Kind.TRIANGLE_STRIP || kind === Kind.TRIANGLE_FAN ? 1 : 0);
}

/** For any kind but a path. */
export function addFaces(figure: Figure, kind: Kind): void {
  const { count } = figure;
  if (kind === Kind.TRIANGLES || kind === Kind.QUADS) {
    for (let i = 0; i + 2 < count; i += 3) figure.addFace(i, i + 1, i + 2);
  } else if (kind === Kind.TRIANGLE_FAN) {
    for (let i = 1; i + 1 < count; i++) figure.addFace(0, i, i + 1);
  } else if (kind === Kind.TRIANGLE_STRIP || kind === Kind.QUAD_STRIP) {
    for (let i = 0; i + 2 < count; i++) figure.addFace(i + (i & 1), i + 1 - (i & 1), i + 2);
  }
}

/** For any kind but a path. The two versions of p5 go round a quad differently. */
export function addEdges(figure: Figure, kind: Kind, version: number): void {
  const { count } = figure;
  let i = 0;
  switch (kind) {
    case Kind.POINTS:
      for (; i < count; i++) figure.addEdge(i, i);
      break;
    case Kind.LINES:
      for (; i + 1 < count; i += 2) figure.addEdge(i, i + 1);
      break;
    case Kind.TRIANGLES:
      for (; i + 2 < count; i += 3) {
        figure.addEdge(i, i + 1);
        figure.addEdge(i + 1, i + 2);
        figure.addEdge(i + 2, i);
      }
      break;
    case Kind.TRIANGLE_STRIP:
      for (; i + 2 < count; i++) {
        figure.addEdge(i, i + 1);
        figure.addEdge(i, i + 2);
      }
      figure.addEdge(i, i + 1);
      break;
    case Kind.TRIANGLE_FAN:
      for (i = 1; i + 1 < count; i++) {
        figure.addEdge(0, i);
        figure.addEdge(i, i + 1);
      }
      figure.addEdge(0, count - 1);
      break;
    case Kind.QUADS:
      for (; i + 5 < count; i += 6) {
        figure.addEdge(i, i + 1);
        figure.addEdge(i + 1, i + 2);
        figure.addEdge(version === 1 ? i + 3 : i + 2, i + 5);
        if (version === 1) figure.addEdge(i + 4, i + 5);
        else figure.addEdge(i + 5, i);
      }
      break;
    case Kind.QUAD_STRIP:
      for (; i + 2 < count; i += 2) {
        figure.addEdge(i, i + 1);
        if (version === 1) figure.addEdge(i, i + 2);
        figure.addEdge(i + 1, i + 3);
        if (version !== 1) figure.addEdge(i, i + 2);
      }
      figure.addEdge(i, i + 1);
  }
}
