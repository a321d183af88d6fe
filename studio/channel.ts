// Calls between the page and the sketch's frame. A sandboxed frame can be reached by messages alone.
import type { Dropped } from './definition.js';
import { messageOf } from './dom.js';
import type { Info, Problem, Readout, State } from './state.js';

/** What the page asks of the frame. */
export interface FrameCalls {
  set(change: Partial<State>): void;
  press(button: string): void;
  open(files: Dropped[]): void;
  /** Stops the clock for an export, with the canvas's long side at so many pixels. */
  hold(longSide?: number): void;
  /** While held: the picture of this frame, or of the current one. */
  picture(frame?: number): ImageBitmap;
  release(): void;
  svg(): string;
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
  asset(path: string): Blob | undefined;
}

type Call = (...args: never[]) => unknown;
export type Remote<Calls> = {
  [Name in keyof Calls]: Calls[Name] extends (...args: infer A) => infer R
    ? (...args: A) => Promise<R>
    : never;
};
export type Local<Calls> = { [Name in keyof Calls]: Calls[Name] | Remote<Calls>[Name] };

/** Answers the other window's calls with `local`, and returns its functions, until `signal` aborts. */
export function connect<Ours, Theirs>(
  other: Window,
  local: Local<Ours>,
  signal?: AbortSignal,
): Remote<Theirs> {
  const waiting = new Map<number, [(result: unknown) => void, (error: Error) => void]>();
  let calls = 0;
  const send = (message: object, result?: unknown) =>
    other.postMessage(message, '*', result instanceof ImageBitmap ? [result] : []);

  async function receive({ source, data }: MessageEvent): Promise<void> {
    if (source !== other || typeof data?.cullCall !== 'number') return;
    const { cullCall, name, args, result, error } = data;
    if (name === undefined) {
      const [resolve, reject] = waiting.get(cullCall) ?? [];
      waiting.delete(cullCall);
      return error === undefined ? resolve?.(result) : reject?.(new Error(error));
    }
    if (!Object.hasOwn(local, name)) return;
    try {
      const result = await (local as Record<string, Call>)[name](...(args as never[]));
      send({ cullCall, result }, result);
    } catch (error) {
      send({ cullCall, error: messageOf(error) });
    }
  }
  addEventListener('message', receive, { signal });
  signal?.addEventListener('abort', () => waiting.forEach(([, reject]) => reject(signal.reason)));

  const call = (name: string, args: unknown[]) => {
    const answer = new Promise((...settle) => {
      signal?.throwIfAborted();
      waiting.set(++calls, settle);
      send({ cullCall: calls, name, args });
    });
    // Most calls are news that nobody waits on, and a frame may close before it answers.
    answer.catch(() => {});
    return answer;
  };
  return new Proxy(
    {},
    {
      get:
        (_, name: string) =>
        (...args: unknown[]) =>
          call(name, args),
    },
  ) as Remote<Theirs>;
}
