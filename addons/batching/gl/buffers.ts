// The GL objects that hold records and corners.
import type { Resource } from '../../../lib/p5/surface.js';
import { ROW, SHAPE_SHIFT, SHAPE_SIZE, SHAPES_A_CALL, VERTEX_SHIFT, VERTEX_SIZE } from '../layout.js';
import type { Range } from '../shapes/template.js';
import type { Stream } from '../stream.js';
import { UNITS } from './programs.js';

/** Records of `size` floats, `ROW` of them to a row. */
class RecordTexture {
  readonly #texture: WebGLTexture;
  #rows = 0;

  constructor(
    readonly gl: WebGL2RenderingContext,
    readonly unit: number,
    readonly size: number,
  ) {
    this.#texture = gl.createTexture();
    this.bind();
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
  }

  bind(): void {
    const { gl } = this;
    gl.activeTexture(gl.TEXTURE0 + this.unit);
    gl.bindTexture(gl.TEXTURE_2D, this.#texture);
  }

  upload(records: Float32Array, count: number): void {
    const { gl, size } = this;
    const width = (ROW * size) / 4;
    const rows = Math.floor(count / ROW);
    const rest = ((count % ROW) * size) / 4;
    this.bind();
    if (Math.ceil(count / ROW) > this.#rows) {
      this.#rows = 2 ** Math.ceil(Math.log2(Math.ceil(count / ROW)));
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F, width, this.#rows, 0, gl.RGBA, gl.FLOAT, null);
    }
    if (rows) gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, width, rows, gl.RGBA, gl.FLOAT, records, 0);
    if (rest)
      gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, rows, rest, 1, gl.RGBA, gl.FLOAT, records, rows * ROW * size);
  }

  free(): void {
    this.gl.deleteTexture(this.#texture);
  }
}

/** A stream's vertices and corners. */
export class StreamBuffers implements Resource {
  protected readonly vertices: RecordTexture;
  readonly #corners: WebGLBuffer;
  readonly #array: WebGLVertexArrayObject;

  constructor(readonly gl: WebGL2RenderingContext) {
    this.vertices = new RecordTexture(gl, UNITS.uVertices, VERTEX_SIZE);
    this.#corners = gl.createBuffer();
    this.#array = gl.createVertexArray();
    gl.bindVertexArray(this.#array);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#corners);
    gl.enableVertexAttribArray(0);
    gl.vertexAttribIPointer(0, 1, gl.UNSIGNED_INT, 0, 0);
  }

  bind(): void {
    this.vertices.bind();
    this.gl.bindVertexArray(this.#array);
  }

  protected uploadCorners(corners: Int32Array, count: number, usage: number): void {
    const { gl } = this;
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#corners);
    // A count of 0 would mean all of them.
    if (count > 0) gl.bufferData(gl.ARRAY_BUFFER, corners, usage, 0, count);
  }

  free(): void {
    this.vertices.free();
    this.gl.deleteBuffer(this.#corners);
    this.gl.deleteVertexArray(this.#array);
  }
}

/** What is written anew for each batch. */
export class BatchBuffers extends StreamBuffers {
  readonly #shapes = new RecordTexture(this.gl, UNITS.uShapes, SHAPE_SIZE);

  upload(stream: Stream, shapes: Float32Array, shapeCount: number): void {
    this.#shapes.upload(shapes, shapeCount);
    this.vertices.upload(stream.vertices, stream.vertexCount);
    this.uploadCorners(stream.corners, stream.cornerCount, this.gl.STREAM_DRAW);
  }

  override free(): void {
    super.free();
    this.#shapes.free();
  }
}

/** Corners that an instance should have at least. A software renderer spends as long on starting one as on dozens. */
const INSTANCE = 4096;

/**
 * Some of a template's corners, uploaded once, for a number of shapes in a row. They are indexed, so that GL can
 * shade a corner once for all its triangles.
 */
export class TemplateBuffers extends StreamBuffers {
  readonly copies: number;
  readonly #indices: WebGLBuffer;

  constructor(gl: WebGL2RenderingContext, { vertices, vertexCount, corners }: Stream, { from, to }: Range) {
    super(gl);
    const length = to - from;
    const copies = (this.copies = Math.min(Math.ceil(INSTANCE / length), SHAPES_A_CALL));
    const numbers = new Int32Array(vertexCount << VERTEX_SHIFT).fill(-1);
    const distinct = new Int32Array(length * copies);
    const indices = new Uint32Array(length * copies);
    let count = 0;
    for (let i = 0; i < length; i++) {
      const corner = corners[from + i];
      if (numbers[corner] < 0) distinct[(numbers[corner] = count++)] = corner;
      indices[i] = numbers[corner];
    }
    for (let copy = 1; copy < copies; copy++) {
      for (let i = 0; i < count; i++) distinct[copy * count + i] = distinct[i] | (copy << SHAPE_SHIFT);
      for (let i = 0; i < length; i++) indices[copy * length + i] = indices[i] + copy * count;
    }
    this.vertices.upload(vertices, vertexCount);
    this.uploadCorners(distinct, count * copies, gl.STATIC_DRAW);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, (this.#indices = gl.createBuffer()));
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STATIC_DRAW);
  }

  override free(): void {
    super.free();
    this.gl.deleteBuffer(this.#indices);
  }
}
