// A figure's edges as the quads of p5's line shader. Where p5's `_edgesToVertices` puts a segment, a join or a cap,
// and in which order, shows wherever a stroke is thick or translucent. So this follows it step by step.
import { CAP, JOIN, SEGMENT, SIDE_ZERO, VERTEX_SHIFT, VERTEX_SIZE } from '../layout.js';
import { grown, Stream } from '../stream.js';
import { Figure, Indices, POINT_SIZE, STROKE } from './figure.js';

/** For each corner of a piece, which of its records it is at (0 or 1) and on which of p5's sides. */
const cornersOf = (records: number[], sides: number[]): Int32Array =>
  Int32Array.from(sides, (side, i) => ((records[i] ?? 0) << VERTEX_SHIFT) + side + SIDE_ZERO);

const SEGMENT_CORNERS = cornersOf([0, 1, 0, 1, 1, 0], [1, 1, -1, 1, -1, -1]);
const CAP_CORNERS = cornersOf([], [-1, 2, -2, 1, 2, -1]);
/** A quad on each side of the stroke. The one inside the bend has no area, so the shader picks the other for us. */
const JOIN_CORNERS = cornersOf([], [-1, -3, -2, -1, 0, -3, 3, 1, 2, 3, 0, 1]);
const QUAD = 6;

/** A direction is twice the number of an edge, plus 1 if it runs backward. */
const BACKWARD = 1;
const NO_DIRECTION = -1;

/** What is known of a point: that no edge has ended there, that it has its join, or the direction of its cap. */
const UNSEEN = -1;
const CONNECTED = -2;

/** p5 joins two edges unless the cosine between them is at least this. */
const STRAIGHT = 1 - 1e-8;

/** The most vertex records that a figure's stroke can take: two for a segment and two at each of its ends. */
export const strokeVertices = ({ edges }: Figure): number => edges.length * 3;

export class Stroker {
  #figure = new Figure();
  #stream = new Stream();
  #tangents: Float64Array = new Float64Array(0);
  #ends: Int32Array = new Int32Array(0);
  /** The points that get a cap unless another edge meets them. */
  readonly #looseEnds = new Indices();

  /** `hasDots`: an edge from a point to itself is a dot, as in p5 2.x. */
  constructor(readonly hasDots: boolean) {}

  /** `isHidden` names edges whose segments would change nothing. */
  write(figure: Figure, stream: Stream, isHidden?: (edge: number) => boolean): void {
    const edges = figure.edges.values;
    const count = figure.edges.length >> 1;
    this.#start(figure, stream);
    const ends = this.#ends;
    let last = NO_DIRECTION;
    for (let edge = 0; edge < count; edge++) {
      const from = edges[edge * 2];
      const to = edges[edge * 2 + 1];
      const previous = edge > 0 ? edges[edge * 2 - 1] : -1;
      const direction = edge * 2;
      const isDot = this.hasDots && from === to;
      const hasLength = this.#measure(edge, from, to, isDot);
      if (hasLength && !isDot && !isHidden?.(edge)) {
        stream.addCorners(SEGMENT_CORNERS, 0, QUAD, this.#addVertex(from, SEGMENT, direction));
        this.#addVertex(to, SEGMENT, direction);
      }

      if (previous === from) {
        if (ends[from] !== CONNECTED && last >= 0 && hasLength && this.#bends(last, direction))
          this.#addJoin(from, last, direction);
        ends[from] = CONNECTED;
      } else if (isDot) {
        this.#addCap(from, direction ^ BACKWARD);
        this.#addCap(from, direction);
      } else {
        if (hasLength) this.#leave(from, direction);
        if (last >= 0 && ends[previous] !== CONNECTED) {
          this.#arrive(previous, last);
          last = NO_DIRECTION;
        }
      }
      if (edge === count - 1) this.#arrive(to, direction);
      if (hasLength) last = direction;
    }

    const loose = this.#looseEnds;
    for (let i = 0; i < loose.length; i++) {
      const point = loose.values[i];
      if (ends[point] !== CONNECTED) this.#addCap(point, ends[point]);
    }
  }

  #start(figure: Figure, stream: Stream): void {
    const { count, edges } = figure;
    this.#figure = figure;
    this.#stream = stream;
    this.#looseEnds.length = 0;
    if (this.#ends.length < count) this.#ends = grown(this.#ends, count);
    if (this.#tangents.length < edges.length * 3) this.#tangents = grown(this.#tangents, edges.length * 3);
    for (let point = 0; point < count; point++) this.#ends[point] = UNSEEN;
    stream.reserve(strokeVertices(figure), (edges.length >> 1) * QUAD * 5);
  }

  /** Notes an edge's tangent in both directions. Returns false if it has none. */
  #measure(edge: number, from: number, to: number, isDot: boolean): boolean {
    const { points } = this.#figure;
    const x = points[to * POINT_SIZE] - points[from * POINT_SIZE];
    const y = isDot ? 1 : points[to * POINT_SIZE + 1] - points[from * POINT_SIZE + 1];
    const z = points[to * POINT_SIZE + 2] - points[from * POINT_SIZE + 2];
    const length = Math.sqrt(x * x + y * y + z * z);
    const scale = length > 0 ? 1 / length : 0;
    const tangents = this.#tangents;
    tangents[edge * 6 + 3] = -(tangents[edge * 6] = x * scale);
    tangents[edge * 6 + 4] = -(tangents[edge * 6 + 1] = y * scale);
    tangents[edge * 6 + 5] = -(tangents[edge * 6 + 2] = z * scale);
    return length > 0;
  }

  #bends(a: number, b: number): boolean {
    const t = this.#tangents;
    return t[a * 3] * t[b * 3] + t[a * 3 + 1] * t[b * 3 + 1] + t[a * 3 + 2] * t[b * 3 + 2] < STRAIGHT;
  }

  /** A run of edges starts at this point. */
  #leave(point: number, direction: number): void {
    const cap = this.#meet(point, direction ^ BACKWARD);
    if (cap >= 0) this.#addJoin(point, cap, direction);
  }

  /** A run of edges ends at this point. */
  #arrive(point: number, direction: number): void {
    const cap = this.#meet(point, direction);
    if (cap >= 0) this.#addJoin(point, direction, cap ^ BACKWARD);
  }

  /** The first end to reach a point leaves a cap there. The second is given that cap's direction, to make a join. */
  #meet(point: number, outward: number): number {
    const known = this.#ends[point];
    if (known === UNSEEN) this.#looseEnds.add(point);
    this.#ends[point] = known === UNSEEN ? outward : CONNECTED;
    return known;
  }

  #addCap(point: number, direction: number): void {
    this.#stream.addCorners(CAP_CORNERS, 0, QUAD, this.#addVertex(point, CAP, direction));
  }

  #addJoin(point: number, incoming: number, outgoing: number): void {
    const stream = this.#stream;
    const at = stream.vertexCount * VERTEX_SIZE + 4;
    const corner = this.#addVertex(point, JOIN, incoming);
    this.#addVertex(point, JOIN, outgoing);
    // Where the tangents are the same or one is missing, p5's shader does not see a join, and draws both quads.
    const { vertices } = stream;
    let differ = false;
    let hasIncoming = false;
    let hasOutgoing = false;
    for (let k = at; k < at + 3; k++) {
      differ ||= vertices[k] !== vertices[k + VERTEX_SIZE];
      hasIncoming ||= vertices[k] !== 0;
      hasOutgoing ||= vertices[k + VERTEX_SIZE] !== 0;
    }
    stream.addCorners(JOIN_CORNERS, 0, differ && hasIncoming && hasOutgoing ? QUAD : QUAD * 2, corner);
  }

  /** Returns the new record as a corner with no side. */
  #addVertex(point: number, kind: number, direction: number): number {
    const stream = this.#stream;
    const { vertices } = stream;
    const { points } = this.#figure;
    const tangents = this.#tangents;
    const vertex = stream.vertexCount++;
    const from = point * POINT_SIZE;
    const to = vertex * VERTEX_SIZE;
    vertices[to] = points[from];
    vertices[to + 1] = points[from + 1];
    vertices[to + 2] = points[from + 2];
    vertices[to + 3] = kind;
    vertices[to + 4] = tangents[direction * 3];
    vertices[to + 5] = tangents[direction * 3 + 1];
    vertices[to + 6] = tangents[direction * 3 + 2];
    vertices[to + 8] = points[from + STROKE];
    vertices[to + 9] = points[from + STROKE + 1];
    vertices[to + 10] = points[from + STROKE + 2];
    vertices[to + 11] = points[from + STROKE + 3];
    return stream.shapeBits | (vertex << VERTEX_SHIFT);
  }
}

/** A figure's points, for GL to draw as such. */
export function writePoints({ points, count }: Figure, stream: Stream): void {
  stream.reserve(count, count);
  const { vertices, corners } = stream;
  for (let from = 0; from < count * POINT_SIZE; from += POINT_SIZE) {
    const to = stream.vertexCount * VERTEX_SIZE;
    for (let k = 0; k < 3; k++) vertices[to + k] = points[from + k];
    for (let k = 0; k < 4; k++) vertices[to + 8 + k] = points[from + STROKE + k];
    corners[stream.cornerCount++] = stream.shapeBits | (stream.vertexCount++ << VERTEX_SHIFT);
  }
}
