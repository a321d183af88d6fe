/** Work that pauses every millisecond or few, so that it can be spread over frames. */
export type Steps<Result> = Generator<void, Result>;

/** Does it all now. */
export function finish<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
  }
}

/** Calls `work` for each stretch of 0…count, and pauses between them. */
export function* inStretches(
  count: number,
  work: (from: number, to: number) => void,
  stretch = 65_536,
): Steps<void> {
  for (let from = 0; from < count; from += stretch) {
    work(from, Math.min(from + stretch, count));
    yield;
  }
}
