import type p5 from 'p5';
import { install } from '../addons/index.js';
import { surfaceFor } from '../lib/p5/attach.js';
import type { Sketch } from '../lib/p5/internals.js';
import type { Definition, Studio } from './definition.js';
import { download } from './dom.js';
import { watchInput } from './frame/input.js';
import { createMemo } from './frame/sketch-memo.js';
import { Orbit } from './frame/orbit.js';
import type { Player } from './frame/player.js';
import { alone } from './frame/problems.js';
import { Stage } from './frame/stage.js';
import { currentPlayer } from './frame/window-events.js';
import { controlOf, valueOf, type Control, type Params, type Values } from './params.js';
import { framesPerSecond } from './state.js';

/** Runs a sketch: in the studio with its controls beside it, and anywhere else on a page of its own. */
export function sketch<const P extends Params = Record<never, never>>(definition: Definition<P>): void {
  if (typeof definition?.draw !== 'function') throw new TypeError('p5.cull: sketch() needs a draw function.');
  const { title, description, files, seed, cull = 'auto', animate = true, poster = 0 } = definition;
  const player = currentPlayer();
  Object.assign(player.info, {
    title,
    description,
    controls: Object.entries(definition.params ?? {}).map(([name, param]) => controlOf(name, param)),
    buttons: Object.keys(definition.buttons ?? {}),
    files: files && { accept: files.accept, folders: files.folders },
    orbit: Boolean(definition.orbit),
    animated: animate,
    plain: false,
    cull,
    seed,
    poster,
  });
  void run(definition, player);
}

async function run<P extends Params>(definition: Definition<P>, player: Player): Promise<void> {
  const P5 = (globalThis as unknown as { p5?: typeof p5 }).p5 ?? (await import('p5')).default;
  P5.disableFriendlyErrors = true;
  install(P5);
  player.follow(P5);
  const stage = new Stage(definition.size);

  new P5((p: p5) => {
    const studio = createStudio(p, definition, player, stage);
    player.actions = {
      press: (button) => definition.buttons?.[button](studio),
      open: (files) => definition.files?.open(studio, files),
      svg: definition.svg && (() => definition.svg!(studio)),
    };
    p.setup = async () => {
      p.createCanvas(...stage.size(), p.WEBGL);
      p.pixelDensity(Math.min(devicePixelRatio, 2));
      await definition.setup?.(studio);
      // Only now is the canvas final: setAttributes() replaces it.
      stage.show(p, definition.description ?? definition.title, () => player.invalidate());
      watchInput(stage.canvas, definition, studio);
    };
    p.draw = () => {
      stage.resize(p);
      player.reseed(p);
      if (definition.orbit) studio.orbit.apply(p, studio.time);
      // Whatever a frame sets ends with it, so that no frame depends on the one before.
      p.push();
      definition.draw(studio);
      p.pop();
    };
  }, stage.holder);
}

function createStudio<P extends Params>(
  p: p5,
  { orbit }: Definition<P>,
  player: Player,
  stage: Stage,
): Studio<P> {
  const surface = (caller: string) => surfaceFor(p as unknown as Sketch, caller);
  return {
    p,
    params: liveValues(player.info.controls, player) as Values<P>,
    get frame() {
      return player.state.frame;
    },
    get time() {
      return player.state.frame / framesPerSecond;
    },
    get seed() {
      return player.seed;
    },
    get cull() {
      return player.cull;
    },
    get side() {
      player.info.side = true;
      return stage.side;
    },
    overlay: stage.overlay,
    orbit: new Orbit(typeof orbit === 'object' ? orbit : {}, player),
    memo: createMemo(p, () => player.seed),
    report: (label, value) => void player.reports.set(label, value),
    uncounted(draw) {
      const { stats } = surface('uncounted');
      const before = { ...stats };
      const result = draw();
      Object.assign(stats, before);
      return result;
    },
    countCulled(faces) {
      surface('countCulled').count(faces, 0);
      player.cullsByHand ||= faces > 0;
    },
    progress: (fraction, label) => stage.progress(fraction, label),
    download,
    redraw: () => player.invalidate(),
    keep(values, unsaved = false) {
      const changes = player.handover.changes(values);
      if (changes || player.page === alone) player.page.kept?.(changes ?? {}, unsaved);
    },
    onResume: (listener) => void (player.handover.listener = listener),
  };
}

function liveValues(controls: Control[], player: Player): object {
  const values = {};
  for (const control of controls) {
    // A sketch may read a parameter for every face, so the text is parsed only when it changes.
    let text: string | undefined;
    let value = control.value;
    const get = () => {
      const current = player.state.params[control.name];
      return current === text ? value : (value = valueOf(control, (text = current)));
    };
    const set = (next: unknown) => {
      if (next !== get()) player.change({ params: { ...player.state.params, [control.name]: String(next) } });
    };
    Object.defineProperty(values, control.name, { get, set, enumerable: true });
  }
  return values;
}
