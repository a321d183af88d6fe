import { Vector3f, visible } from 'p5.cull';
import { showWorkings, sketch } from 'p5.cull/studio';

// Two faces, back to back. The order of the corners says which way each looks.
const point = (x: number, y: number, z = 0) => new Vector3f(x, y, z);
const green = [point(-20, -20), point(0, 20), point(20, -20)];
const pink = [point(20, -20, 0.1), point(0, 20, 0.1), point(-20, -20, 0.1)];

/** The hack: keep a face only if the camera can see its front. */
function keepVisible(faces: Vector3f[][], camera: Vector3f) {
  const kept = [];
  for (const face of faces) if (visible(camera, face)) kept.push(face);
  return kept;
}

sketch({
  title: 'Orbiting triangle',
  group: 'hack',
  order: 1,
  description:
    'A camera circles a triangle with a green face and a pink one. A face is ' +
    'visible while the dot product of its normal and the way to the camera ' +
    'is positive. After John Gilbertson’s hack in Processing Hacks.',
  size: [400, 400],
  cull: 'manual',
  poster: 250,

  draw(studio) {
    const { p, frame, cull, memo } = studio;
    const camera = point(50 * p.sin(frame / 100), 0, 50 * p.cos(frame / 100));
    const test = () => keepVisible([green, pink], camera);
    let kept = [green, pink];
    if (cull === 'manual') kept = test();
    if (cull === 'static') kept = memo('kept', [camera.x, camera.z], test);
    p.cullFace(cull === 'builtin' || cull === 'auto' ? 'back' : 'none');
    studio.countCulled(2 - kept.length);

    p.perspective(p.PI / 3, 1, 1, 1000);
    p.camera(camera.x, camera.y, camera.z, 0, 0, 0, 0, -1, 0);
    p.background(0);
    p.noStroke();
    for (const face of kept) {
      p.fill(face === green ? '#80ff80' : '#ff8080');
      p.beginShape(p.TRIANGLES);
      for (const { x, y, z } of face) p.vertex(x, y, z);
      p.endShape();
    }
    showWorkings(studio, camera, green);
  },
});
