// Visibility the slow way, sharing no code with the tracer: one ray to the eye, against every face.
import { cross, dot, Vector3f } from '../../../lib/hack/vector.js';
import { faceNormal } from '../../../lib/hack/visible.js';

export function apply(m, { x, y, z }) {
  return [0, 1, 2, 3].map((row) => m[row] * x + m[row + 4] * y + m[row + 8] * z + m[row + 12]);
}

/** The faces of a draw in world coordinates. */
export function worldFaces({ mesh, model }) {
  const place = (corner) => new Vector3f(...apply(model, corner));
  return Array.from({ length: mesh.faceCount }, (_, face) => mesh.face(face).map(place));
}

/** Canvas x and y, or undefined outside the camera's view. */
export function toCanvas(camera, size, point) {
  const [x, y, z, w] = apply(camera, point);
  const inView = Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) <= w;
  return inView ? [((1 + x / w) * size) / 2, ((1 - y / w) * size) / 2] : undefined;
}

/** Whether a face that the camera draws lies along `toEye` from the point. */
export function isHidden(faces, camera, point, toEye) {
  return faces.some((face) => {
    const normal = faceNormal(face);
    const t = dot(face[0].sub(point), normal) / dot(toEye, normal);
    if (!(t > 0)) return false;
    const hit = point.add(toEye.mult(t));
    const isInside = face.every((a, i) => dot(cross(face[(i + 1) % 3].sub(a), hit.sub(a)), normal) >= 0);
    return isInside && !!toCanvas(camera, 1, hit);
  });
}
