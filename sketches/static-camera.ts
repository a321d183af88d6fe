import { visible, type Mesh, type Vector3f } from 'p5.cull';
import { circlingLights, ModelBall, sketch } from 'p5.cull/studio';

const scene = new ModelBall('models/knot.obj', 'Show the knots');
let runs = 0;

/** The hack: keep a face only if the camera can see its front. */
function keepVisible(mesh: Mesh, camera: Vector3f) {
  const kept = [];
  for (let i = 0; i < mesh.faceCount; i++) {
    const face = mesh.face(i);
    if (visible(camera, face)) kept.push(i);
    else if (mesh.twoSided[i]) kept.push(i); // Its front is not known.
  }
  runs++;
  return mesh.select(kept);
}

sketch({
  title: 'Static camera',
  group: 'hack',
  order: 3,
  description:
    'While the camera and the scene keep still, so does the answer: the ' +
    'lights can move, and the test need not run again. Drag to move the ' +
    'camera and the count goes up. Drop an OBJ or STL file to see it here.',
  params: { knots: { value: 21, min: 1, max: 170, step: 1 } },
  orbit: { radius: 250, yaw: 0.4, pitch: 0.3 },
  cull: 'static',
  poster: 40,
  ...scene.callbacks,

  draw(studio) {
    const { p, params, cull, memo } = studio;
    const mesh = scene.mesh(studio, params.knots);
    const camera = p.eyePosition();
    const view = [mesh, camera.x, camera.y, camera.z];

    const test = () => keepVisible(mesh, camera);
    let kept = mesh;
    if (cull === 'manual') kept = test();
    if (cull === 'static') kept = memo('kept', view, test); // Once for a view.
    p.cullFace(cull === 'builtin' || cull === 'auto' ? 'back' : 'none');
    studio.countCulled(mesh.faceCount - kept.faceCount);

    circlingLights(studio);
    p.model(kept);
    studio.report('Times the test ran', runs);
  },
});
