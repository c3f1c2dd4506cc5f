/** A cache without position 0 does not show its rates, so the config's are tried. */

import type { Slices } from '../../slices.ts';
import type { Config, Module } from '../module.ts';
import type { Options } from '../options.ts';
import { ruleOf } from './against-config.ts';
import { sampleOf } from './cells.ts';
import { readCache } from './read.ts';
import type { Cache, Numbers, RatesReport } from './types.ts';

/** The rates and gains that a config asks for, and those of code that leaves out its scaling. */
function* guessesOf(
  module: Module,
  { rope: main, layers }: Config,
  length: number,
): Generator<[Float64Array, number]> {
  for (const rope of [main, ...layers.map(({ rope }) => rope)]) {
    if (!rope) continue;
    const { scaling } = rope;
    const longer = scaling.type === 'longrope' ? [scaling.trainedLength + 1] : [];
    for (const n of [length, ...longer]) {
      const rates = module.ratesOf(ruleOf(rope, n));
      for (const gain of new Set([module.spectrum(rope, n).attentionFactor, 1])) {
        yield [rates, gain];
      }
    }
    if (scaling.type === 'default') continue;
    yield [module.ratesOf(ruleOf({ ...rope, scaling: { ...scaling, type: 'default' } }, 1)), 1];
  }
}

export function readLateCache(
  module: Module,
  input: Numbers,
  config: Config,
  options: Options,
): Slices<RatesReport | undefined> {
  function* locate(part: Numbers): Slices<Cache | undefined> {
    const count = part.table.values.rows;
    const rows = module.rowsToSample(count);
    const sample = { ...part.table, values: sampleOf(part, rows) };
    for (const [rates, gain] of guessesOf(module, config, options.length ?? count)) {
      const cache = module.locateCache(sample, rows, rates, gain);
      if (cache) return cache;
      yield { share: 0 };
    }
    return undefined;
  }
  return readCache(module, input, {}, undefined, locate);
}
