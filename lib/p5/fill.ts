import type { Mesh } from '../mesh/mesh.js';
import { hasTwoSided } from '../mesh/partition.js';
import { shapeOf } from './shape.js';
import type { Surface } from './surface.js';

/** Triangles about to be drawn. The shader, its uniforms and the vertex arrays are already bound. */
export interface Fill {
  readonly faceCount: number;
  readonly instances: number;
  /** It will not be seen again, so nothing is worth keeping. */
  readonly immediate: boolean;
  /** False if GL would misjudge some faces of `drawAsIs`: they are two-sided, or p5 has reversed them. */
  readonly asIsCullsRight: boolean;
  /** Whether any vertex takes the fill colour. */
  readonly usesFillColor: boolean;
  drawAsIs(): void;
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

/** A fill whose faces come from a Mesh. */
export function meshFill(
  surface: Surface,
  mesh: Mesh,
  like: Pick<Fill, 'instances' | 'usesFillColor' | 'attributes'>,
): Fill {
  return {
    faceCount: mesh.faceCount,
    instances: like.instances,
    immediate: false,
    asIsCullsRight: !hasTwoSided(mesh),
    usesFillColor: like.usesFillColor,
    drawAsIs: () => shapeOf(surface, mesh).whole.draw(like.instances),
    mesh: () => mesh,
    attributes: () => like.attributes(),
  };
}
