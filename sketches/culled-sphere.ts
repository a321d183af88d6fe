import { visible, type Mesh, type Vector3f } from 'p5.cull';
import { globe, sideView, sketch, splitView, whiteLight } from 'p5.cull/studio';

/** The hack: keep a face only if the camera can see its front. */
function keepVisible(mesh: Mesh, camera: Vector3f) {
  const kept = [];
  for (let i = 0; i < mesh.faceCount; i++) {
    const face = mesh.face(i);
    if (visible(camera, face)) kept.push(i);
  }
  return mesh.select(kept);
}

sketch({
  title: 'Culled sphere',
  group: 'hack',
  order: 2,
  description:
    'More than half of a sphere faces away from you, and can go undrawn. The ' +
    'second view shows what is left, from the side, with the inside in pink. ' +
    'Turn it off to time the sphere alone, and switch the method.',
  params: {
    triangles: { value: 60_000, min: 1000, max: 500_000, step: 1000 },
    secondView: true,
  },
  orbit: { radius: 150, pitch: 0.35, spin: 0.25 },
  cull: 'manual',

  draw(studio) {
    const { p, params, cull, memo } = studio;
    const { triangles, secondView } = params;
    const mesh = memo('globe', [triangles], () => globe(triangles));
    const camera = p.eyePosition();
    const view = [mesh, camera.x, camera.y, camera.z];

    // Manual tests every frame. Static keeps the answer while the view lasts.
    const test = () => keepVisible(mesh, camera);
    let kept = mesh;
    if (cull === 'manual') kept = test();
    if (cull === 'static') kept = memo('kept', view, test);
    p.cullFace(cull === 'builtin' || cull === 'auto' ? 'back' : 'none');
    studio.countCulled(mesh.faceCount - kept.faceCount);

    whiteLight(studio);
    if (secondView) splitView(studio);
    p.model(kept);
    if (secondView) sideView(studio, kept);
  },
});
