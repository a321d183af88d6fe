// The browser's half of frames.bench.js.
import { install, Mesh } from '../../addons/index.js';
import { contenderFor } from '../../studio/compare/contenders.js';
import { cameraPathOf } from '../../studio/compare/camera-path.js';
import { race } from '../../studio/compare/race.js';
import { fetchMesh } from './fetch-mesh.js';
import { threeContender } from './three-contender.js';

install(p5);

export async function run({ methods, pathOptions, raceOptions, pictures }) {
  const whole = new Mesh(await fetchMesh('whole'));
  const ours = new Mesh((await fetchMesh('ours')) ?? whole);
  const path = cameraPathOf(whole, pathOptions);
  const { renderer, results } = await race(
    methods.map(
      (name) => () => (name === 'three' ? threeContender(whole, path) : contenderFor(p5, name, ours, path)),
    ),
    { reference: 'builtin', still: path.camera === 'still', ...raceOptions },
  );
  return {
    renderer,
    results: results.map((result) => ({ ...result, picture: pictures && png(result.picture) })),
  };
}

function png(picture) {
  const canvas = Object.assign(document.createElement('canvas'), {
    width: picture.width,
    height: picture.height,
  });
  canvas.getContext('2d').putImageData(picture, 0, 0);
  return canvas.toDataURL().split(',')[1];
}
