import type { Alteration, Readout, Score, Settings, StepReport } from '#wasm/lab.js';

export interface Test extends Alteration {
  /** The trained length, unless given. */
  length: number;
  /** A multiple of 32; 256 unless given. */
  sequences: number;
}

/** One model, before, during and after its training. It holds WASM memory until `dispose`. */
export interface Run {
  readonly settings: Readonly<Settings>;
  readonly done: boolean;
  /** A few milliseconds of training. Returns a report if they ended a step. */
  advance(): StepReport | undefined;
  /**
   * Tests the weights as they are at the first `next`. Yields the share done after each slice,
   * and returns the score. To give up early, call `return`, which frees the test's memory.
   */
  evaluate(test?: Partial<Test>): Generator<number, Score>;
  /** Attention maps, predictions and right answers for any tokens. */
  read(tokens: readonly number[], alteration?: Partial<Alteration>): Readout;
  dispose(): void;
}
