import type { Mesh } from '../mesh/mesh.js';

/** Triangles about to be drawn. The shader, its uniforms and the vertex arrays are already bound. */
export interface Fill {
  readonly faceCount: number;
  readonly instances: number;
  /** It will not be seen again, so nothing is worth keeping. */
  readonly immediate: boolean;
  /** False if GL would misjudge some faces of `draw`: they are two-sided, or p5 has reversed them. */
  readonly isWoundRight: boolean;
  /** Whether any vertex takes the fill colour. */
  readonly usesFillColor: boolean;
  draw(): void;
  /** The triangles as their author wound them, if they can be known. */
  mesh(): Mesh | undefined;
  /** The vertex arrays, for drawing it later. */
  attributes(): Attribute[];
}

export interface Attribute {
  readonly name: string;
  readonly size: number;
  readonly data: Float32Array | Uint8Array;
}
