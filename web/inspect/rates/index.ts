/** RoPE's rates and caches, ALiBi's slopes and T5's buckets: alone, in pairs, or against a config. */

import type { Module } from '../../core/inspect/module.ts';
import { namesOf } from '../../core/inspect/names.ts';
import type { Content } from '../../core/inspect/open.ts';
import type { Options } from '../../core/inspect/options.ts';
import { type Slices, within } from '../../core/slices.ts';
import { checkConfigs, checkNumbers, type Examine, withWarnings } from './check.ts';
import { compareRates } from './compare.ts';
import { withPartsJoined } from './parts.ts';
import { readCache, readJoined, readRated } from './read.ts';
import type { Numbers, NumbersReport, RatedReport, RatesReport } from './types.ts';
import { isVector } from './vector.ts';

export { readJoined, readRated } from './read.ts';
export { judgedAlone } from './sines-twice.ts';
export { isRated, type RatedReport } from './types.ts';

/** Beside a vector, any sinusoid counts by its rates. Beside a table, only a scaled cache does. */
function* sideOf(
  module: Module,
  input: Numbers,
  options: Options,
  besideVector: boolean,
): Slices<NumbersReport | undefined> {
  const rated = yield* readRated(module, input, options);
  if (rated) return rated;
  if (besideVector) return yield* readCache(module, input, options);
  const joined = yield* readJoined(module, input, options);
  return joined?.fit && joined;
}

/** Undefined for inputs that are to be compared as tables, or that cannot be related. */
export function* relate(
  module: Module,
  inputs: Content[],
  options: Options,
  examine: Examine,
): Slices<RatedReport | undefined> {
  const configs = inputs.flatMap((input) => (input.kind === 'config' ? [input.config] : []));
  const numbers = inputs.flatMap((input) => (input.kind === 'config' ? [] : [input]));
  const [config, otherConfig] = configs;
  if (config && !otherConfig) {
    const told = { config, length: options.length };
    return withWarnings(yield* checkNumbers(module, numbers, told, options, examine), config);
  }
  if (config && otherConfig) {
    return inputs.length === 2 ? checkConfigs(module, config, otherConfig, options) : undefined;
  }

  const sides = [];
  for (const [i, input] of numbers.entries()) {
    const side = yield* within(
      i / numbers.length,
      (i + 1) / numbers.length,
      sideOf(module, input, options, numbers.some(isVector)),
    );
    if (!side && numbers.length > 2) {
      throw new Error(
        `${namesOf([input])} holds neither rates nor a cache from position 0, so it cannot be compared with two other inputs. Bring two inputs, or add a config to check them all against`,
      );
    }
    if (!side || side.kind === 'buckets') return undefined;
    sides.push(side);
  }
  const [a, b, ...others] = withPartsJoined(module, sides, options) as RatesReport[];
  if (others.length) return undefined;
  return a && b ? compareRates(module, a, b) : a;
}
