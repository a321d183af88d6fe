// The browser's half of sketches.bench.js. Each p5 contender is a global-mode sketch in a frame of its own.
import * as THREE from 'three';
import { Mesh } from '../../lib/index.js';
import { cameraPathOf } from '../../studio/compare/camera-path.js';
import { setScene } from '../../studio/compare/contenders.js';
import { race } from '../../studio/compare/race.js';
import { fetchMesh } from './fetch-mesh.js';
import { threeScene } from './three-contender.js';

const SIZE = { width: 600, height: 600 };

export function sketch({ code, calls, antialias, rounds }) {
  return timed(
    calls.map((call) => () => globalSketch(code, call, antialias)),
    rounds,
  );
}

/** Both libraries are given each box's place, turn and colour by the same arithmetic, in every frame. */
export function boxes({ boxes, antialias, rounds }) {
  const side = Math.ceil(Math.sqrt(boxes));
  const size = 120 / side;
  const path = cameraPathOf(new Mesh({ positions: [100, 0, 100], indices: [] }), {
    ...SIZE,
    camera: 'orbit',
    antialias,
  });
  const code = `${String(forEachBox)}
    function setup() { createCanvas(${SIZE.width}, ${SIZE.height}, WEBGL); }
    function show(i, x, y, z, turn, red, green, blue) {
      push(); translate(x, y, z); rotateY(turn); fill(red, green, blue); box(${size}); pop();
    }
    function draw() { given.setScene(p5.instance, frameCount); cullFace('back'); forEachBox(${boxes}, frameCount, show); }`;
  const geometry = () => new THREE.BoxGeometry(size, size, size);

  function aMeshEach() {
    const shared = geometry();
    const meshes = Array.from(
      { length: boxes },
      () => new THREE.Mesh(shared, new THREE.MeshLambertMaterial()),
    );
    const show = (i, x, y, z, turn, red, green, blue) => {
      meshes[i].position.set(x, y, z);
      meshes[i].rotation.y = turn;
      meshes[i].material.color.setRGB(red / 255, green / 255, blue / 255);
    };
    return threeScene(meshes, path, (frame) => forEachBox(boxes, frame, show));
  }

  function instanced() {
    const mesh = new THREE.InstancedMesh(geometry(), new THREE.MeshLambertMaterial(), boxes);
    const [matrix, color] = [new THREE.Matrix4(), new THREE.Color()];
    const show = (i, x, y, z, turn, red, green, blue) => {
      mesh.setMatrixAt(i, matrix.makeRotationY(turn).setPosition(x, y, z));
      mesh.setColorAt(i, color.setRGB(red / 255, green / 255, blue / 255));
    };
    return threeScene([mesh], path, (frame) => {
      forEachBox(boxes, frame, show);
      mesh.instanceMatrix.needsUpdate = mesh.instanceColor.needsUpdate = true;
    });
  }

  const given = { setScene: (p, frame) => setScene(p, path, frame) };
  return timed([() => globalSketch(code, 'fastDrawing', antialias, given), aMeshEach, instanced], rounds);
}

function forEachBox(count, frame, show) {
  const side = Math.ceil(Math.sqrt(count));
  for (let i = 0; i < count; i++) {
    const x = (200 * (i % side)) / side - 100;
    const z = (200 * Math.floor(i / side)) / side - 100;
    const wave = Math.sin(x / 20 + z / 30 + frame / 10);
    show(i, x, 12 * wave, z, i + frame / 30, 140 + x, 150 + 80 * wave, 140 + z);
  }
}

/** The hack as it was written: an array of faces, each tested and given to `vertex()`. */
export async function hack({ antialias, rounds }) {
  const mesh = new Mesh(await fetchMesh('model'));
  const code = `const { visible, Vector3f } = Cull;
    const faces = given.faces.map((face) => face.map(({ x, y, z }) => new Vector3f(x, y, z)));
    function setup() { createCanvas(${SIZE.width}, ${SIZE.height}, WEBGL); noStroke(); }
    function draw() {
      const eye = new Vector3f(340 * sin(frameCount / 100), -80, 340 * cos(frameCount / 100));
      background(20);
      camera(eye.x, eye.y, eye.z, 0, 0, 0, 0, 1, 0);
      beginShape(TRIANGLES);
      for (const face of faces) {
        if (!visible(eye, face)) continue;
        vertex(face[0].x, face[0].y, face[0].z);
        vertex(face[1].x, face[1].y, face[1].z);
        vertex(face[2].x, face[2].y, face[2].z);
      }
      endShape();
    }`;
  const given = { faces: Array.from({ length: mesh.faceCount }, (_, face) => mesh.face(face)) };
  return timed(
    ['idle', 'fastDrawing'].map((call) => () => globalSketch(code, call, antialias, given)),
    rounds,
  );
}

async function timed(starters, rounds) {
  const { renderer, results } = await race(starters, { rounds, turnMs: 300, warmUpMs: 1500 });
  return { renderer, results: results.map((result) => ({ ...result, picture: undefined })) };
}

/** `call` is made at the end of setup(). With `'plain'` the library is not loaded, and with `'idle'` not called. */
async function globalSketch(code, call, antialias, given) {
  const frame = Object.assign(document.createElement('iframe'), { hidden: true });
  await new Promise((resolve, reject) => {
    Object.assign(frame, { given, resolve, reject });
    frame.srcdoc = `<script>var given = frameElement.given; onerror = onunhandledrejection = frameElement.reject;</script>
      <script src="p5.js"></script>${call === 'plain' ? '' : '<script src="p5.cull.js"></script>'}
      <body><script>${code}</script><script>(${String(takeOver)})('${call}', ${antialias})</script>`;
    document.body.append(frame);
  });
  const inside = frame.contentWindow;
  const p = inside.p5.instance;
  return {
    name: call,
    gl: p.drawingContext,
    draw(number) {
      // p5 counts on from here, and 1.x keeps a copy on the window.
      for (const owner of [p, inside]) Reflect.set(owner, 'frameCount', number - 1);
      return p.redraw();
    },
    stats: () => ({ submitted: 0, tests: 0 }),
    remove: () => frame.remove(),
  };
}

/** Runs in the frame, after the sketch. */
function takeOver(call, antialias) {
  const getContext = Reflect.get(HTMLCanvasElement.prototype, 'getContext');
  HTMLCanvasElement.prototype.getContext = function (kind, attributes) {
    return getContext.call(this, kind, { ...attributes, antialias });
  };
  const { setup } = window;
  window.setup = () => {
    setup();
    if (call.startsWith('fast')) window[call]();
    noiseSeed(1);
    noLoop();
    setTimeout(() => frameElement.resolve(), 100);
  };
}
