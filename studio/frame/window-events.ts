import { element, hasWebGL, noWebGL } from '../dom.js';
import { watchDrops } from '../dropped.js';
import { shortcut } from '../state.js';
import { canvasOf, glOf, hostOf } from './sketch-parts.js';
import { LastPicture } from './last-picture.js';
import { Player } from './player.js';
import { problemOf } from './problems.js';
import { frameStyle } from './style.js';

const players = new WeakMap<Window, Player>();

/** The one player of this window. */
export function currentPlayer(): Player {
  if (!players.has(window)) {
    players.set(window, new Player());
    watchWindow(players.get(window)!);
  }
  return players.get(window)!;
}

/** Brings what happens to the window to the player: errors, a lost context, keys and dropped files. */
function watchWindow(player: Player): void {
  const { info, state } = player;
  document.head.prepend(element('style', {}, frameStyle));

  const lastPicture = new LastPicture();
  player.afterDraw = (p, running) => {
    if (!player.held && !glOf(p)?.isContextLost()) lastPicture.keep(canvasOf(p)!, running);
  };

  function fail(error: unknown): void {
    const { stopped } = player;
    player.failed = true;
    if (stopped) lastPicture.show();
    const problem = glOf(player.p) || !stopped || hasWebGL() ? problemOf(error) : { message: noWebGL };
    player.page.failed?.({ ...problem, passing: !stopped });
  }
  addEventListener('error', (event) => fail(event.error ?? event.message));
  addEventListener('unhandledrejection', (event) => fail(event.reason));

  function onContext(event: Event): void {
    if (event.target !== canvasOf(player.p)) return;
    // Without this the browser never restores the context.
    event.preventDefault();
    player.hold(true);
    lastPicture.show();
    player.page.lost?.(event.type === 'webglcontextrestored');
  }
  addEventListener('webglcontextlost', onContext, true);
  addEventListener('webglcontextrestored', onContext, true);

  addEventListener('keydown', (event) => {
    const change = player.p && shortcut(event, state, info);
    if (!change) return;
    // A plain sketch that listens to keys owns them all, and any may be watching the space bar.
    const listens = ['keyPressed', 'keyTyped', 'keyReleased'].some((name) => name in hostOf(player.p!));
    if (info.plain && (listens || 'paused' in change)) return;
    event.preventDefault();
    player.change(change);
  });

  watchDrops(
    () => Boolean(info.files),
    (files) => {
      player.page.dropped?.(files);
      player.act(() => player.actions.open?.(files));
    },
  );
}
