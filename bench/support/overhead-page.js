// The browser's half of overhead.bench.js.
import { install, Mesh } from '../../addons/index.js';
import { setScene, sketchContender } from '../../studio/compare/contenders.js';
import { cameraPathOf } from '../../studio/compare/camera-path.js';
import { race } from '../../studio/compare/race.js';
import { fetchMesh } from './fetch-mesh.js';

/** `'plain'` and `'control'` are p5 without the library, `'idle'` is p5 with it, and the others are methods. */
export async function run({ scene, names, rounds, size }) {
  const { mesh, camera, draw, load } = await scenes[scene]();
  const path = cameraPathOf(mesh, { ...size, camera, antialias: false });
  const starters = names.map((name) => async () => {
    const P5 = await copyOfP5();
    if (name !== 'plain' && name !== 'control') install(P5);
    const culls = ['auto', 'builtin', 'manual', 'static'].includes(name);
    const contender = await sketchContender(P5, name, path, (p, frame) => {
      setScene(p, path, frame);
      if (culls) {
        p.cullFace('back');
        p.cullMethod(name);
      }
      draw(p, loaded);
    });
    const loaded = await load?.(contender.p);
    return { ...contender, learns: name === 'auto' };
  });
  // Turn about after every frame: what disturbs one side then disturbs the other.
  const { renderer, results } = await race(starters, { rounds, frames: 1, turnMs: 1000 });
  return { renderer, results: results.map((result) => ({ ...result, picture: undefined })) };
}

const scenes = {
  async model() {
    return {
      mesh: new Mesh(await fetchMesh('model')),
      camera: 'still',
      load: (p) => new Promise((resolve, reject) => p.loadModel('model.obj', false, resolve, reject)),
      draw: (p, geometry) => p.model(geometry),
    };
  },
  boxes: () => grid(50, 40),
  grid: () => grid(40, 40),
};

function grid(columns, rows) {
  return {
    // One corner is enough to place the camera.
    mesh: new Mesh({ positions: [columns * 2, 0, rows * 2], indices: [] }),
    camera: 'orbit',
    draw(p) {
      for (let i = 0; i < columns; i++) {
        for (let j = 0; j < rows; j++) {
          p.push();
          p.translate(
            4 * (i + 0.5 - columns / 2),
            4 * Math.sin(i / 4) * Math.cos(j / 5),
            4 * (j + 0.5 - rows / 2),
          );
          p.box(3);
          p.pop();
        }
      }
    },
  };
}

let copies = 0;

/** The library changes p5's classes, so each contender has its own, with its own compiled code. */
async function copyOfP5() {
  const source = await (await fetch('p5.js')).text();
  // p5 2 would hand its parts to a p5 that it finds here.
  globalThis.p5 = undefined;
  document.head.append(
    Object.assign(document.createElement('script'), { text: `${source}\n// ${copies++}` }),
  );
  return globalThis.p5;
}
