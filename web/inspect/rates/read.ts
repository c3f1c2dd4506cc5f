/** Tells which of these kinds one array of numbers is, if any. */

import type { Module } from '../../core/inspect/module.ts';
import type { Options } from '../../core/inspect/options.ts';
import type { Slices } from '../../core/slices.ts';
import { byFirstAxis, itemOf, itemsAreAlike, longAxes } from './axes.ts';
import { readBuckets } from './buckets.ts';
import { cacheReport } from './cache.ts';
import { imaginaryOf } from './cells.ts';
import { heldToName, joinParts } from './parts.ts';
import { type Measure, measuresFor, type Told } from './placed.ts';
import { readRates } from './rule.ts';
import { readBias } from './slopes.ts';
import type { Cache, Numbers, NumbersReport, RatesReport, RuleFit } from './types.ts';
import { isVector, readVector } from './vector.ts';

export const holdsIntegers = ({ dtype = '' }: Numbers): boolean => /^(I|U|BOOL)/.test(dtype);

/** Whether an estimate is worth verifying. */
type Accepts = (cache: Cache, fit: RuleFit | undefined) => boolean;

/** Tries each way in which the array's axes can hold a cache. */
function* readBy(
  module: Module,
  input: Numbers,
  options: Options,
  accepts: Accepts,
  measure: Measure,
): Slices<RatesReport | undefined> {
  function* readRows(
    rows: Numbers,
    itemRows = rows.table.values.rows,
  ): Slices<RatesReport | undefined> {
    const placed = yield* measure(rows, itemRows);
    if (!placed) return undefined;
    const reading = readRates(module, placed.cache.rates, options);
    return accepts(placed.cache, reading.fit)
      ? heldToName(yield* cacheReport(module, rows, placed, reading))
      : undefined;
  }

  const whole = yield* readRows(byFirstAxis(input));
  const [first, second, third] = [0, 1, 2].map((index) => itemOf(input, index));
  if (whole || !first || !second) return whole;
  if (yield* itemsAreAlike(input, first)) {
    const report = yield* readRows(first);
    report?.description.push('Every item of the batch holds the same numbers.');
    if (report) return report;
  }
  const batch = yield* readRows(input, longAxes(input).at(-2));
  if (batch && !batch.misses?.count) return batch;
  // Cosines may be stacked on sines.
  const part = third ? undefined : yield* readRows(first);
  const joined = part && joinParts(module, [part, yield* readRows(second)], options);
  return joined ?? (batch?.placement?.ids && batch);
}

/** The first reading that gives every cell, or else the first that gives most. */
export function* readCache(
  module: Module,
  input: Numbers,
  options: Options,
  accepts: Accepts = () => true,
  told: Told = {},
): Slices<RatesReport | undefined> {
  let flawed: RatesReport | undefined;
  for (const measure of measuresFor(module, told)) {
    const report = yield* readBy(module, input, options, accepts, measure(flawed?.cache));
    if (report && !report.misses?.count) return report;
    flawed ??= report;
  }
  return flawed;
}

/** The first rows of a scaled cache may pass for a sinusoid, but not this many. */
const rowsThatShowScaling = 1024;

/** A long cache whose rates fall, and not geometrically, is spared the search for a sinusoid. */
function isPlainlyScaled(
  { table }: Numbers,
  { rates, anglesIn }: Cache,
  fit: RuleFit | undefined,
): boolean {
  if (table.values.rows < rowsThatShowScaling) return false;
  if (fit) return fit.rule.scaling.type === 'llama3' || fit.rule.scaling.type === 'yarn';
  const falls = rates.values.every((rate, i) => i === 0 || rate < (rates.values[i - 1] as number));
  return falls && anglesIn === 'float32';
}

/** All that could not be a sinusoid table. */
export function* readRated(
  module: Module,
  input: Numbers,
  options: Options,
): Slices<NumbersReport | undefined> {
  if (imaginaryOf(input)) return yield* readCache(module, input, options);
  const buckets = yield* readBuckets(module, input);
  if (buckets || holdsIntegers(input)) return buckets;
  if (isVector(input)) return readVector(module, input, options);

  const isNoTable: Accepts = (cache, fit) => {
    const { columns } = cache;
    if (input.kind === 'array') return true;
    if (columns.parts === 'both') return isPlainlyScaled(input, cache, fit);
    // Sines and as many zeros are a table whose cosines were never filled.
    const isHalfFilled =
      columns.parts === 'sines' && !columns.pairing && fit?.rule.zeros === fit?.rule.turning;
    return !(fit && isHalfFilled);
  };
  const cache = yield* readCache(module, input, options, isNoTable);
  // A sinusoid with exceptions may have misled the measurement.
  if (cache?.kind === 'custom-sinusoid' && cache.faults.length) return undefined;
  return cache ?? (yield* readBias(module, input));
}

/** Sines and cosines in one table that no sinusoid fits, because its rates are not geometric. */
export function* readJoined(
  module: Module,
  input: Numbers,
  options: Options,
): Slices<RatesReport | undefined> {
  const isNoSinusoid = ({ columns, positionsIn }: Cache, fit: RuleFit | undefined): boolean => {
    if (columns.parts !== 'both') return false;
    if (!fit || columns.pairing || fit.stray !== undefined || fit.rule.zeros) return true;
    const isRounded = positionsIn !== 'float32' || fit.rule.roundedTo !== 'float64';
    return isRounded || !['default', 'linear'].includes(fit.rule.scaling.type);
  };
  const report = yield* readCache(module, input, options, isNoSinusoid);
  // With no rule to go by, many wrong cells mean that the table is something else.
  const isDoubtful = 100 * (report?.misses?.count ?? 0) > input.table.values.data.length;
  return isDoubtful && !(report?.fit && !report.fit.rule.zeros) ? undefined : report;
}
