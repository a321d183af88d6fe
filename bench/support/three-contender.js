// three.js on the same job as our sketches: one indexed geometry, Lambert, fronts only, the same buffers.
import * as THREE from 'three';
import { AMBIENT, BACKGROUND, FIELD_OF_VIEW, FILL, SUN } from '../../studio/compare/camera-path.js';

/** p5's shader scales diffuse light by this. */
const P5_DIFFUSE = 0.73;

// p5 does no colour management or tone mapping, so three.js is spared them.
THREE.ColorManagement.enabled = false;

export function threeContender(mesh, path) {
  const geometry = new THREE.BufferGeometry();
  geometry.setIndex(new THREE.BufferAttribute(mesh.indices, 1));
  geometry.setAttribute('position', new THREE.BufferAttribute(mesh.positions, 3));
  geometry.setAttribute('normal', new THREE.BufferAttribute(mesh.normals, 3));
  if (mesh.colors) geometry.setAttribute('color', new THREE.BufferAttribute(mesh.colors, 4, true));
  const material = new THREE.MeshLambertMaterial({
    side: THREE.FrontSide,
    ...(mesh.colors ? { vertexColors: true } : { color: color(FILL) }),
  });
  return threeScene([new THREE.Mesh(geometry, material)], path);
}

/** These objects under our lights and camera. `move` is called before each frame. */
export function threeScene(objects, path, move = () => {}) {
  // Its own defaults otherwise: no stencil buffer and no preserved drawing buffer, both of which p5 has.
  const renderer = new THREE.WebGLRenderer({ antialias: path.antialias });
  renderer.outputColorSpace = THREE.LinearSRGBColorSpace;
  renderer.setSize(path.width, path.height);
  renderer.setClearColor(color(BACKGROUND));

  // Its Lambert term is divided by π.
  const sun = new THREE.DirectionalLight(0xffffff, (Math.PI * P5_DIFFUSE * SUN) / 255);
  const scene = new THREE.Scene().add(sun, new THREE.AmbientLight(0xffffff, (Math.PI * AMBIENT) / 255));
  for (const object of objects) scene.add(object);
  const degrees = THREE.MathUtils.radToDeg(FIELD_OF_VIEW);
  const camera = new THREE.PerspectiveCamera(degrees, path.width / path.height, path.near, path.far);

  return {
    name: 'three',
    gl: renderer.getContext(),
    // It gets p5's very numbers, and its y axis points up.
    upsideDown: true,
    draw(frame) {
      const { eye, target, light } = path.shot(frame);
      camera.position.set(...eye);
      camera.lookAt(...target);
      sun.position.set(...light).negate();
      move(frame);
      renderer.render(scene, camera);
    },
    stats: () => ({ submitted: renderer.info.render.triangles, tests: 0 }),
    remove: () => renderer.dispose(),
  };
}

const color = (bytes) => new THREE.Color(...bytes.map((byte) => byte / 255));
