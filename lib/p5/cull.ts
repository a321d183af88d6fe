// The two ways to cull by facing: GL's switch, and our test into an index buffer.
import type { Mesh } from '../mesh/mesh.js';
import { keepFacing, planesOf } from '../mesh/planes.js';
import { scratchFaces, streamList } from './buffers.js';
import type { Fill } from './fill.js';
import type { Settings } from './settings.js';
import { shapeOf } from './shape.js';
import type { Surface } from './surface.js';
import type { View } from './view.js';

/** GL judges every face. */
export function drawBuiltin(surface: Surface, fill: Fill, view: View): void {
  const faces = fill.faceCount * fill.instances;
  surface.count(faces, faces, faces);
  withGLCulling(surface, keptWinding(surface, view), () => {
    const mesh = fill.asIsCullsRight || fill.immediate ? undefined : fill.mesh();
    if (mesh) shapeOf(surface, mesh).bothWays.draw(fill.instances);
    else drawAsAuthored(surface, fill);
  });
}

/** Every face once, with its corners in the order that its author gave. */
export function drawAsAuthored(surface: Surface, fill: Fill): void {
  const mesh = fill.asIsCullsRight ? undefined : fill.mesh();
  if (!mesh) fill.drawAsIs();
  else
    (fill.immediate ? streamList(surface).upload(mesh.indices) : shapeOf(surface, mesh).whole).draw(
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

const key = new Float64Array(19);

/** Draws the faces that pass the CPU test. With `remember`, it runs only if this view of the mesh is new. */
export function drawFacing(surface: Surface, mesh: Mesh, view: View, remember: boolean): void {
  const shape = remember ? shapeOf(surface, mesh) : undefined;
  key.set(view.toClip);
  key[16] = keptSide(surface.settings);
  key[17] = surface.renderer._viewport[2];
  key[18] = surface.renderer._viewport[3];
  const sighting = shape?.sighting(key);
  let list = sighting?.list;
  if (!list) {
    const start = performance.now();
    const faces = facingFaces(surface, mesh, view);
    list =
      sighting && shape?.hasRoom ? shape.remember(sighting, faces) : streamList(surface).set(mesh, faces);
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
