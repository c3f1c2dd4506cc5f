/** How long asynchronous work leaves the event loop running. */
import type { Slices } from './slices.ts';

export interface Watch {
  /** Stops the work, which then rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
  /** Is told the share that is done, from 0 to 1. */
  onProgress?: ((share: number) => void) | undefined;
}

const longestRunMs = 15;

/** A message, since a hidden tab runs one timer a second. */
const nextTask = (): Promise<void> =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });

/** To be awaited after each short piece of work, with the share that is done. */
export type Pause = (share: number) => Promise<void>;

export function pauser({ signal, onProgress }: Watch): Pause {
  let since = performance.now();
  return async (share) => {
    const isDue = performance.now() - since > longestRunMs;
    if (isDue || share === 1) onProgress?.(share);
    if (isDue) {
      await nextTask();
      since = performance.now();
    }
    signal?.throwIfAborted();
  };
}

/** Carries the work out, and leaves the event loop running. */
export async function finish<T>(slices: Slices<T, unknown>, watch: Watch = {}): Promise<T> {
  const pause = pauser(watch);
  try {
    await pause(0);
    for (let slice = slices.next(); ; slice = slices.next()) {
      await pause(slice.done ? 1 : slice.value.share);
      if (slice.done) return slice.value;
    }
  } finally {
    (slices as Iterator<unknown>).return?.();
  }
}
