// `model(mesh)`. A Mesh goes to GL as the typed arrays that it is: as a p5.Geometry it would take an object
// for every vertex and an array for every face.
import { faceNotes, TWO_SIDED } from '../mesh/from-geometry.js';
import type { Mesh } from '../mesh/mesh.js';
import { hasAlpha, splitByFillKey } from '../mesh/partition.js';
import { normalsOf } from '../mesh/vertex-normals.js';
import { addonsOf } from './addon.js';
import { bindAttributes } from './buffers.js';
import { drawFill } from './draw.js';
import type { Attribute } from './fill.js';
import type { GeometryBuilder } from './internals.js';
import { meshFill } from './mesh-indices.js';
import type { Surface } from './surface.js';

export function drawMesh(surface: Surface, mesh: Mesh, instances = 1): void {
  const { renderer, adapter } = surface;
  if (renderer.geometryBuilder) return addToBuilder(surface, mesh, renderer.geometryBuilder);
  surface.tidy();
  if (adapter.hasFill(renderer)) for (const part of partsOf(mesh)) drawFaces(surface, part, instances);
  if (adapter.strokeWeight(renderer) > 0)
    for (const addon of addonsOf(surface)) addon.strokeMesh?.(surface, mesh);
}

/** One draw takes all its colours from the vertices, or all from the fill. */
const partsOf = (mesh: Mesh): Mesh[] => (mesh.fillKey ? splitByFillKey(mesh) : [mesh]);

function drawFaces(surface: Surface, mesh: Mesh, instances: number): void {
  if (mesh.faceCount === 0) return;
  if (instances === 1) for (const addon of addonsOf(surface)) if (addon.takeMesh?.(surface, mesh)) return;
  const { renderer, adapter, state } = surface;
  renderer._useVertexColor = !!mesh.colors;
  adapter.bindFillShader(renderer);
  const shader = renderer._curShader;
  const attributes = attributesOf(mesh, !!shader.attributes.aNormal);
  bindAttributes(surface, shader, attributes);
  renderer._applyColorBlend(state.curFillColor, !!mesh.colors && hasAlpha(mesh.colors));
  drawFill(
    surface,
    meshFill(surface, mesh, { instances, usesFillColor: !mesh.colors, attributes: () => attributes }),
  );
  shader.unbindShader();
}

/** Frees the mesh's GL buffers now. They would go by themselves once it is no longer drawn. */
export function freeMesh(surface: Surface, mesh: Mesh): void {
  const { positions, normals, colors, uvs, lines, conditionalLines } = mesh;
  for (const key of [mesh, ...partsOf(mesh), positions, normals, colors, uvs, lines, conditionalLines])
    surface.release(key);
}

function attributesOf(mesh: Mesh, needsNormals: boolean): Attribute[] {
  const all = [
    { name: 'aPosition', size: 3, data: mesh.positions },
    { name: 'aNormal', size: 3, data: needsNormals ? normalsOf(mesh) : undefined },
    { name: 'aVertexColor', size: 4, data: mesh.colors },
    { name: 'aTexCoord', size: 2, data: mesh.uvs },
  ];
  return all.filter((attribute) => attribute.data) as Attribute[];
}

/** p5's builder passes a whole array as arguments, so it overflows the stack unless it is fed in pieces. */
const PIECE = 4096;

function addToBuilder({ p5, renderer }: Surface, whole: Mesh, builder: GeometryBuilder): void {
  const vector = (array: Float32Array, vertex: number) =>
    new p5.Vector(...array.subarray(vertex * 3, vertex * 3 + 3));
  const newPiece = () => new p5.Geometry(1, 1, undefined, renderer);
  for (const mesh of partsOf(whole)) {
    for (let first = 0; first < mesh.faceCount; first += PIECE) {
      const piece = newPiece();
      for (let face = first; face < Math.min(first + PIECE, mesh.faceCount); face++) {
        const corners = Array.from(mesh.indices.subarray(face * 3, face * 3 + 3), (vertex) => {
          piece.vertexNormals.push(vector(normalsOf(mesh), vertex));
          piece.uvs.push(mesh.uvs?.[vertex * 2] ?? 0, mesh.uvs?.[vertex * 2 + 1] ?? 0);
          mesh.colors
            ?.subarray(vertex * 4, vertex * 4 + 4)
            .forEach((byte) => piece.vertexColors.push(byte / 255));
          return piece.vertices.push(vector(mesh.positions, vertex)) - 1;
        });
        if (mesh.twoSided[face]) faceNotes.set(corners, TWO_SIDED);
        piece.faces.push(corners);
      }
      builder.addGeometry(piece);
    }
  }
  const ends = whole.lines?.positions ?? new Float32Array(0);
  for (let first = 0; first < ends.length / 3; first += PIECE) {
    const piece = newPiece();
    for (let end = first; end < Math.min(first + PIECE, ends.length / 3); end++) {
      piece.vertices.push(vector(ends, end));
      piece.vertexNormals.push(new p5.Vector(0, 0, 1));
      piece.uvs.push(0, 0);
      if (end & 1) piece.edges.push([end - first - 1, end - first]);
    }
    builder.addGeometry(piece);
  }
}
