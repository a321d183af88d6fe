// What a plain p5 sketch keeps to itself, and the studio has to learn by watching its calls.
import type p5 from 'p5';
import { canvasOf, glOf } from './sketch-parts.js';
import { framesPerSecond } from '../state.js';
import { watchCalls, watchCulling, type CallWatcher } from './patches.js';
import type { Player } from './player.js';
import { scramble } from './scramble.js';

export function watchPlainSketches(P5: typeof p5, player: Player): void {
  const repeatOwnCulling = keepOwnCulling(player);
  const repeatRandom = keepRandom(player);
  watchCalls(P5, {
    // In an export, the clock follows the frame number.
    millis: () => (player.held ? (1000 * player.state.frame) / framesPerSecond : undefined),
    cleared(p, color) {
      if (p === player.p) player.cleared = { frame: p.frameCount, color };
    },
    ...keepOrbitControl(player),
  });
  player.beforeDraw = (p) => {
    repeatOwnCulling(p);
    if (p !== player.p) return;
    repeatRandom(p);
    // What the sketch says with describe() is inside the canvas, and a label would hide it.
    const canvas = canvasOf(p)!;
    const label = canvas.firstChild ? null : document.title;
    if (player.info.plain && canvas.ariaLabel !== label)
      Object.assign(canvas, { role: label && 'img', ariaLabel: label });
  };
}

/** `cullFace` in `setup` or in a key handler is the sketch's own call too, and so outlasts the toggle. */
function keepOwnCulling(player: Player): (p: p5) => void {
  const own = new Map<p5, Map<string, () => unknown>>();
  player.beforeSetup = (p) => {
    if (!player.info.plain) return;
    const calls = new Map<string, () => unknown>();
    own.set(p, calls);
    watchCulling(p, (name, repeat) => player.drawing || calls.set(name, repeat));
  };
  return (p) => glOf(p) && own.get(p)?.forEach((call) => call());
}

/** Seeds `Math.random`, and gives a frame that is drawn again, as for a print, the same random numbers. */
function keepRandom(player: Player): (p: p5) => void {
  let counter = scramble(player.seed);
  Math.random = () => scramble((counter = (counter + 0x9e3779b9) | 0)) / 2 ** 32;
  let start: { frame: number; counter: number; generator: object } | undefined;
  return (p) => {
    const { frame } = player.state;
    if (start?.frame === frame) {
      counter = start.counter;
      Object.assign(p, start.generator);
    } else {
      // p5 can set its generator but has no public way to read it.
      const fields = ['_lcg_random_state', '_gaussian_previous'].map((name) => [name, Reflect.get(p, name)]);
      start = { frame, counter, generator: Object.fromEntries(fields) };
    }
  };
}

/** Puts the camera that `orbitControl` moves into the state, as the nine arguments of `camera()`. */
function keepOrbitControl(player: Player): Pick<CallWatcher, 'cameraSet' | 'orbitControl'> {
  let home: number[] | undefined;
  let shown: number[] | undefined;
  let moved: number[] | undefined;
  return {
    cameraSet({ eyeX, eyeY, eyeZ, centerX, centerY, centerZ, upX, upY, upZ }) {
      moved = [eyeX, eyeY, eyeZ, centerX, centerY, centerZ, upX, upY, upZ];
    },
    orbitControl(p, call) {
      if (p !== player.p || !player.info.plain) return call();
      player.info.orbit = true;
      home ??= moved;
      const { camera } = player.state;
      const place = camera?.length === 9 ? camera : home;
      if (camera !== shown && place) p.camera(...(place as [number]));
      moved = undefined;
      call();
      if (moved) player.page.changed?.({ camera: (player.state.camera = moved) });
      shown = player.state.camera;
    },
  };
}
