// The two ways to cull by facing: GL's switch, and our test into an index buffer.
import type { Mesh } from '../mesh/mesh.js';
import { keepFacing, planesOf } from '../mesh/planes.js';
import { scratchFaces, streamList } from './buffers.js';
import type { Fill } from './fill.js';
import type { Settings } from './settings.js';
import { indicesOf } from './mesh-indices.js';
import { placesVerticesAsP5Does, usesProjection } from './shaders.js';
import type { Surface } from './surface.js';
import type { View } from './view.js';

/** When unsure, keep the face: a shader that ignores the camera has no front and back that we could know. */
export function isCulled(surface: Surface, view: View): boolean {
  return surface.settings.cullFace !== 'none' && !view.isFlat && usesProjection(surface);
}

/** The fill's triangles, if the CPU can tell where they will land. */
export function meshToTest(surface: Surface, fill: Fill): Mesh | undefined {
  return fill.instances === 1 && placesVerticesAsP5Does(surface) ? fill.mesh() : undefined;
}

/** GL judges every face. */
export function drawBuiltin(surface: Surface, fill: Fill, view: View): void {
  const faces = fill.faceCount * fill.instances;
  surface.count(faces, faces, faces);
  withGLCulling(surface, keptWinding(surface, view), () => {
    const mesh = fill.isWoundRight || fill.immediate ? undefined : fill.mesh();
    if (mesh) indicesOf(surface, mesh).bothWays.draw(fill.instances);
    else drawAsAuthored(surface, fill);
  });
}

/** Every face once, with its corners in the order that its author gave. */
export function drawAsAuthored(surface: Surface, fill: Fill): void {
  const mesh = fill.isWoundRight ? undefined : fill.mesh();
  if (!mesh) fill.draw();
  else
    (fill.immediate ? streamList(surface).upload(mesh.indices) : indicesOf(surface, mesh).whole).draw(
      fill.instances,
    );
}

/** GL's switch is on for one draw call at a time, so p5's strokes, text and filters never meet it. */
export function withGLCulling({ gl }: Surface, winding: number, draw: () => void): void {
  gl.enable(gl.CULL_FACE);
  // GL's default, so that `gl_FrontFacing` means in a sketch's own shader what it means without us.
  gl.frontFace(gl.CCW);
  gl.cullFace(winding > 0 ? gl.BACK : gl.FRONT);
  draw();
  gl.disable(gl.CULL_FACE);
}

/** 1 if the faces that stay are those whose normal points to the eye, −1 if it is the others. */
export function keptSide({ cullFace, frontFace }: Settings): number {
  return (cullFace === 'front') === (frontFace === 'ccw') ? 1 : -1;
}

/** 1 if the faces that stay run anticlockwise in GL's window coordinates, −1 if clockwise. */
export function keptWinding({ settings }: Surface, view: View): number {
  return view.frontsRunClockwise ? -keptSide(settings) : keptSide(settings);
}

/** Draws the faces that pass the CPU test. With `remember`, it runs only if this view of the mesh is new. */
export function drawFacing(surface: Surface, mesh: Mesh, view: View, remember: boolean): void {
  const indices = remember ? indicesOf(surface, mesh) : undefined;
  const { _viewport: viewport } = surface.renderer;
  const entry = indices?.entryFor(view.toClip, [keptSide(surface.settings), viewport[2], viewport[3]]);
  let list = entry?.list;
  if (!list) {
    const start = performance.now();
    const faces = facingFaces(surface, mesh, view);
    list = entry && indices?.hasRoom ? indices.remember(entry, faces) : streamList(surface).set(mesh, faces);
    surface.stats.tests++;
    surface.stats.cullMs += performance.now() - start;
  }
  surface.count(mesh.faceCount, list.faceCount);
  list.draw();
}

/** The faces that the settings keep, in scratch memory. */
export function facingFaces(surface: Surface, mesh: Mesh, view: View): Uint32Array {
  const side = keptSide(surface.settings);
  const faces = scratchFaces(surface, mesh.faceCount);
  // The plane test is linear in the eye, so negating the eye picks the other side.
  const eye = view.eye.map((value) => value * side);
  return faces.subarray(0, keepFacing(planesOf(mesh), mesh.twoSided, eye, faces));
}
