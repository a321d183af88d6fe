/** Resolves once the page has had a turn. By a message, since timers are slowed to one a second in a hidden tab. */
export function nextTask(): Promise<void> {
  return new Promise((resume) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resume(port1.close());
    port2.postMessage(0);
  });
}

/** To be awaited between small pieces of work: reports progress, obeys the signal and lets the page draw. */
export type Pause = (fraction?: number) => Promise<void> | undefined;

/** How long the work may go on before the page gets a turn. */
const SLICE_MS = 25;

export function createPause(onProgress?: (fraction: number) => void, signal?: AbortSignal): Pause {
  let reached = -1;
  let deadline = Date.now() + SLICE_MS;
  let waiting: Promise<void> | undefined;
  return (fraction = 0) => {
    signal?.throwIfAborted();
    if (fraction > reached + 0.005 || (fraction === 1 && reached < 1)) onProgress?.((reached = fraction));
    if (Date.now() < deadline) return undefined;
    return (waiting ??= nextTask().then(() => {
      waiting = undefined;
      deadline = Date.now() + SLICE_MS;
    }));
  };
}
