import type p5 from 'p5';
import { connect, type FrameCalls, type PageCalls } from '../channel.js';
import { element } from '../dom.js';
import type { State } from '../state.js';
import type { FetchRouter } from './fetch-router.js';
import { createCapture } from './capture.js';
import { guardFiles } from './file-guard.js';
import { closeNetwork, lastScript } from './lockdown.js';
import { glOf } from './sketch-parts.js';
import { watchPlainSketches } from './plain-sketches.js';
import type { Player } from './player.js';
import { scriptName } from './problems.js';
import { currentPlayer } from './window-events.js';

export interface StartOptions {
  state?: Partial<State>;
  /** The compiled sketch, unless a script tag of its own follows. */
  code?: string;
  /** The script that registers what the sketch imports. */
  imports?: string;
  /** Files that travel with the page, as data URLs by path. */
  files?: Record<string, string>;
  /** Set by the studio's page: whether this frame is the page's equal, is sandboxed, or also runs another's code. */
  studio?: 'trusted' | 'sandboxed' | 'shared';
  /** Shows the canvas alone, at this pixel density. */
  thumbnail?: number;
}

/** Prepares this window for a sketch, in the studio's frame or in an export. */
export function start(
  { state, code, imports, files = {}, studio, thumbnail }: StartOptions,
  router: FetchRouter,
): void {
  const P5 = (globalThis as unknown as { p5: typeof p5 }).p5;
  const player = currentPlayer();
  Object.assign(player.state, state);
  watchPlainSketches(P5, player);
  player.follow(P5);

  if (thumbnail) {
    document.documentElement.classList.add('bare');
    window.devicePixelRatio = thumbnail;
  }
  router.source = async (path) => (Object.hasOwn(files, path) ? fetch(files[path]) : undefined);
  if (studio) joinStudio(P5, player, router, studio);
  if (imports) document.body.append(element('script', { text: imports }));
  if (!code) return;
  const text = `${code}\n//# sourceURL=${scriptName}`;
  document.body.append(studio && studio !== 'trusted' ? lastScript(text) : element('script', { text }));
}

function joinStudio(P5: typeof p5, player: Player, router: FetchRouter, trust: StartOptions['studio']): void {
  const page = connect<FrameCalls, PageCalls>(parent, {
    ...createCapture(P5, player),
    set: (change) => player.set(change),
    press: (button) => player.act(() => player.actions.press?.(button)),
    open: (files) => player.act(() => player.actions.open?.(files)),
    resume: (kept) => player.act(() => player.handover.resume(kept)),
    fetched: () => [...router.fetched],
  });
  player.page = page;
  // A browser keeps only so many contexts, and would otherwise hold this one until it collects garbage.
  addEventListener('pagehide', () => glOf(player.p)?.getExtension('WEBGL_lose_context')?.loseContext());
  setTimeout(() => {
    const message =
      'Nothing has started. A sketch calls sketch({…}) or new p5(…), or defines setup() or draw().';
    if (!player.p && !player.failed) void page.failed({ message, passing: true });
  }, 3000);
  if (trust === 'trusted') return;
  if (trust === 'shared') guardFiles(() => page.heldFiles());
  closeNetwork((what) => {
    throw new Error(`Edited and shared code has no network, so it cannot use ${what}.`);
  });
  addEventListener('securitypolicyviolation', ({ blockedURI }) => {
    const message = /^(inline|blob|data)\b/.test(blockedURI)
      ? 'Edited and shared code cannot add scripts or frames, nor handlers such as onclick="…" in HTML.'
      : `Edited and shared code has no network, so it cannot load ${blockedURI}.`;
    void page.failed({ message, passing: true });
  });
  router.source = async (path) => {
    const blob = await page.asset(path);
    return new Response(blob, { status: blob ? 200 : 404 });
  };
}
