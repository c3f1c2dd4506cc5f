/** The one way in which long work is cut into short pieces. */

/** What work says after a piece. */
export interface Progress<T = never> {
  /** How much is done, from 0 to 1. */
  share: number;
  /** The result so far. */
  value?: T;
}

/**
 * Each `next` does a few milliseconds of the work. Bad input throws at the first. To give up early,
 * call `return`, which frees the work's memory.
 */
export type Slices<Result, SoFar = never> = Generator<Progress<SoFar>, Result, unknown>;

/** The same work, with each of its slices told in another way. */
export function* retold<Slice, Told, Result>(
  slices: Iterator<Slice, Result>,
  tell: (slice: Slice) => Told,
): Generator<Told, Result, unknown> {
  try {
    while (true) {
      const { done, value } = slices.next();
      if (done) return value;
      yield tell(value);
    }
  } finally {
    slices.return?.();
  }
}

/** The same work, as the part of a larger one that runs from one share to another. */
export function* within<T>(from: number, to: number, slices: Slices<T, unknown>): Slices<T> {
  const result = yield* retold(slices, ({ share }) => ({ share: from + (to - from) * share }));
  yield { share: to };
  return result;
}

/** Carries the work out without a pause. */
export function atOnce<T>(slices: Slices<T, unknown>): T {
  while (true) {
    const { done, value } = slices.next();
    if (done) return value;
  }
}
