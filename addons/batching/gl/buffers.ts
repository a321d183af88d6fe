// The GL objects that hold records and corners.
import type { Resource } from '../../../lib/p5/surface.js';
import { ROW, SHAPE_SIZE, VERTEX_SHIFT, VERTEX_SIZE } from '../layout.js';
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

/** A large template, uploaded once. It is indexed, so that GL can shade a corner once for all its triangles. */
export class TemplateBuffers extends StreamBuffers {
  readonly #indices: WebGLBuffer;

  constructor(gl: WebGL2RenderingContext, { vertices, vertexCount, corners, cornerCount }: Stream) {
    super(gl);
    const numbers = new Int32Array(vertexCount << VERTEX_SHIFT).fill(-1);
    const distinct = new Int32Array(cornerCount);
    const indices = new Uint32Array(cornerCount);
    let count = 0;
    for (let i = 0; i < cornerCount; i++) {
      if (numbers[corners[i]] < 0) distinct[(numbers[corners[i]] = count++)] = corners[i];
      indices[i] = numbers[corners[i]];
    }
    this.vertices.upload(vertices, vertexCount);
    this.uploadCorners(distinct, count, gl.STATIC_DRAW);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, (this.#indices = gl.createBuffer()));
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STATIC_DRAW);
  }

  override free(): void {
    super.free();
    this.gl.deleteBuffer(this.#indices);
  }
}
