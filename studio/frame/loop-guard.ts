const limitSeconds = 3;

/**
 * Each loop of edited code calls the guard now and then, with what it returned the last time. It throws once that
 * loop has blocked the event loop for too long. A loop that awaits does not block it, and may go on.
 */
export function createLoopGuard(): (loopStarted: number) => number {
  let taskStarted = 0;
  return (loopStarted) => {
    const now = performance.now();
    if (!taskStarted) {
      taskStarted = now;
      setTimeout(() => (taskStarted = 0));
    }
    if (loopStarted && now - Math.max(loopStarted, taskStarted) > limitSeconds * 1000) {
      throw new RangeError(`This loop ran for more than ${limitSeconds} seconds, so it was stopped.`);
    }
    return loopStarted || now;
  };
}
