// What the page and the sketch's frame tell each other.
import { cullModes, type CullMode, type Readout } from '../addons/panel/index.js';
import type { Control } from './params.js';

export { cullModes, type CullMode, type Readout };

export const framesPerSecond = 60;

/** With the source, all that a picture depends on. What is absent has the sketch's default. */
export interface State {
  params: Record<string, string>;
  frame: number;
  paused: boolean;
  seed?: number;
  cull?: CullMode;
  camera?: number[];
}

export function freshState(): State {
  return { params: {}, frame: 0, paused: false };
}

/** What a running sketch says about itself, so that the page can show its controls. */
export interface Info {
  title?: string;
  description?: string;
  controls: Control[];
  buttons: string[];
  files?: { accept?: string; folders?: boolean };
  cull: CullMode | false;
  seed?: number;
  orbit: boolean;
  animated: boolean;
  poster: number;
  /** An ordinary p5 sketch. It may keep state of its own, so a frame needs the ones before it. */
  plain: boolean;
  /** Whether it has a side panel. */
  side: boolean;
}

export interface Problem {
  message: string;
  /** In the sketch's source, counted from 1. */
  line?: number;
  /** The sketch goes on, as after a dropped file that it could not read. */
  passing?: boolean;
}

/** The change that a key asks for, if it is one of the studio's shortcuts. */
export function shortcut(event: KeyboardEvent, state: State, info: Info): Partial<State> | undefined {
  const { key, target } = event;
  const typing =
    'textarea, select, [contenteditable], input:not([type=radio], [type=checkbox], [type=range])';
  if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
  if (!(target instanceof Element) || target.closest(typing)) return;
  if (key === ' ' && info.animated && !target.closest('button, input, summary'))
    return { paused: !state.paused };
  if (!info.cull) return;
  const next = (cullModes.indexOf(state.cull ?? info.cull) + 1) % cullModes.length;
  const cull = cullModes[key.toLowerCase() === 'c' ? next : Number(key) - 1];
  return cull && { cull };
}
