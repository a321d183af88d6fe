const limitSeconds = 3;
let turnStarted = 0;

/**
 * Called now and then from each loop of edited code, with what it returned the last time. Throws once that
 * loop has kept the browser busy for too long. A loop that awaits lets the browser breathe, and may go on.
 */
export function guardLoop(loopStarted: number): number {
  const now = performance.now();
  if (!turnStarted) {
    turnStarted = now;
    setTimeout(() => (turnStarted = 0));
  }
  if (loopStarted && now - Math.max(loopStarted, turnStarted) > limitSeconds * 1000) {
    throw new RangeError(`This loop ran for more than ${limitSeconds} seconds, so it was stopped.`);
  }
  return loopStarted || now;
}
