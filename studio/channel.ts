// Calls between the page and the sketch's frame. A sandboxed frame can be reached by messages alone.
import { createBirpc, type BirpcReturn } from 'birpc';
import type { Dropped, Kept } from './definition.js';
import type { Info, Problem, Readout, State } from './state.js';

/** What the page asks of the frame. */
export interface FrameCalls {
  set(change: Partial<State>): void;
  press(button: string): void;
  open(files: Dropped[]): void;
  /** The frame is on show, and gets what the one before it kept. */
  resume(kept: Kept): void;
  /** Stops the clock for an export, with the canvas's long side at so many pixels. */
  hold(longSide?: number): void;
  /** While held: the picture of this frame, or of the current one. */
  picture(frame?: number): Promise<ImageBitmap>;
  release(): Promise<void>;
  svg(): Promise<string>;
  /** The site's files that the sketch has fetched. */
  fetched(): string[];
}

/** What the frame tells the page. */
export interface PageCalls {
  /** The sketch is known, and its setup under way. */
  declared(info: Info): void;
  /** The first frame is on the canvas. */
  drawn(info: Info): void;
  changed(change: Partial<State>): void;
  measured(readout: Readout): void;
  failed(problem: Problem): void;
  /** The GL context was lost, or is back. */
  lost(restored: boolean): void;
  dropped(files: Dropped[]): void;
  /** The kept entries that have changed, and whether leaving the page would lose work. */
  kept(changes: Kept, unsaved: boolean): void;
  /** The user has brought files to a frame that holds them back. It waits for `filesAllowed`. */
  heldFiles(): void;
  asset(path: string): Promise<Blob | undefined>;
}

/** A message of its own and not a call, because the sketch could make up a call. */
export const filesAllowed = 'p5.cull: files allowed';

/** The other side's functions. After `$close()`, they reject. */
export type Remote<Calls extends object> = BirpcReturn<Calls, object>;

/** The calls that nobody waits on, and that get no answer. */
const notices = [
  'set',
  'press',
  'open',
  'declared',
  'drawn',
  'changed',
  'measured',
  'failed',
  'lost',
  'dropped',
  'heldFiles',
];

/** Answers the other window's calls with `local`, and returns its functions. */
export function connect<Ours extends object, Theirs extends object>(
  other: Window,
  local: Ours,
): Remote<Theirs> {
  const closed = new AbortController();
  // Without a prototype, so that `constructor` and the like cannot be called.
  return createBirpc<Theirs, object>(Object.assign(Object.create(null), local), {
    post: (message) => other.postMessage(message, '*', message.r instanceof ImageBitmap ? [message.r] : []),
    on: (receive) =>
      addEventListener('message', ({ source, data }) => source === other && data?.t && receive(data), closed),
    off: () => closed.abort(),
    eventNames: notices as (keyof Theirs)[],
    timeout: -1,
  });
}
