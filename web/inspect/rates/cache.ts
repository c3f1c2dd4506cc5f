/** RoPE's cosines and sines, alone or together. */

import type { Fault, Module } from '../../core/inspect/module.ts';
import type { Matrix } from '../../core/matrix.ts';
import { type Slices, within } from '../../core/slices.ts';
import { judged } from '../findings.ts';
import { noIds } from '../roles.ts';
import { digits, sentences } from '../words.ts';
import { badCells, imaginaryOf, verified } from './cells.ts';
import { exactly } from './evidence.ts';
import { headline } from './headline.ts';
import { type Placed, positionsOf } from './placed.ts';
import { pairingSentences, type RatesReading } from './rule.ts';
import { sinesTwice } from './sines-twice.ts';
import type { Cache, Misses, Numbers, RatesReport } from './types.ts';

export const amplitudeOf = (module: Module, { amplitude, amplitudeError }: Cache): number =>
  amplitudeError < amplitude
    ? module.roundest({ low: amplitude - amplitudeError, high: amplitude + amplitudeError })
    : amplitude;

const arrangements = {
  interleaved: {
    'cos-first': 'Cosines and sines alternate, with a cosine first.',
    'sin-first': 'Sines and cosines alternate, with a sine first.',
  },
  concatenated: {
    'cos-first': 'The cosines come first, and then the sines.',
    'sin-first': 'The sines come first, and then the cosines.',
  },
};

/** How one table holds both parts, if it does. */
export const arrangementOf = (input: Numbers, { columns }: Cache): string | false =>
  columns.parts === 'both' && !imaginaryOf(input) && arrangements[columns.layout][columns.order];

export function foldedSign({ columns: { signs } }: Cache): string | false {
  if (!signs.includes(-1) || !signs.includes(1)) return false;
  return signs.indexOf(-1) < signs.indexOf(1)
    ? "The first copy of the sines is negated, as when the rotation's minus sign is folded in. That is right only if the code swaps the partners and negates neither."
    : "The second copy of the sines is negated, as when the rotation's minus sign is folded in. That is right only if the code multiplies by the sines first, then swaps the partners, and negates neither.";
}

export function details(module: Module, input: Numbers, cache: Cache, hasRule: boolean): string[] {
  const { pairing } = cache.columns;
  const { values } = cache.rates;
  return sentences(
    arrangementOf(input, cache),
    pairing !== undefined && pairingSentences[pairing],
    !hasRule &&
      `The rates run from ${digits(values[0] ?? 0, 3)} to ${digits(values.at(-1) ?? 0, 3)} radians per position.`,
    cache.amplitude !== 1 &&
      `Every value is multiplied by ${digits(amplitudeOf(module, cache), 6)}.`,
    foldedSign(cache),
  );
}

const backwards: Fault = {
  id: 'reversed-rotation',
  finding: 'The sines are negated, so each pair turns backwards.',
  slip: 'The positions or the angles have a minus sign, or the complex cache was conjugated.',
  fix: 'Take the sine of position × rate. These numbers are right only in code that subtracts where RoPE adds, or that undoes a rotation.',
};

const swappedComplex: Fault = {
  id: 'swapped-parts',
  finding: 'The real parts are sines, and the imaginary parts cosines.',
  slip: 'The two arguments that make each complex number are in the other order.',
  fix: 'Build cos + i sin, as torch.polar does.',
};

/** The faults of a cache that hold whatever its rates should be. */
export function cellFaults(input: Numbers, cache: Cache, misses: Misses): Fault[] {
  const { signs, order } = cache.columns;
  return [
    ...(signs.includes(-1) && !signs.includes(1) ? [backwards] : []),
    ...(imaginaryOf(input) && order === 'sin-first' ? [swappedComplex] : []),
    ...roundedAngles(cache),
    ...badCells(misses, input.table.values.rows),
  ];
}

function roundedAngles({ positionsIn, anglesIn }: Cache): Fault[] {
  if (positionsIn === 'float32' && anglesIn === 'float32') return [];
  const lastExact = positionsIn === 'bfloat16' ? 256 : 2048;
  return [
    {
      id: 'low-precision-angles',
      finding:
        anglesIn === 'float32'
          ? `The positions were rounded to ${positionsIn}, so past ${lastExact} neighbours share a row.`
          : `The angles were computed in ${anglesIn}: the error grows with the angle, past what rounding the finished cache could cause.`,
      slip: "The positions took the model's type, or autocast lowered their product with the rates.",
      fix: 'Compute the angles, sines and cosines in float32, and cast the result.',
    },
  ];
}

const closeness = ({ count, maxError }: Misses): string[] =>
  count ? [] : [`The largest gap between a cell and the formula is ${digits(maxError, 2)}.`];

/** The cache as it should have been, if its fault went into the measurement and so leaves no gap. */
function mended(module: Module, cache: Cache, { fit }: RatesReading): Cache | undefined {
  const hasFaultyRates = fit && (fit.stray !== undefined || fit.rule.roundedTo !== 'float64');
  if (!hasFaultyRates && !roundedAngles(cache).length) return undefined;
  const rates = fit ? exactly(module.ratesOf(fit.rule)) : cache.rates;
  return { ...cache, rates, positionsIn: 'float32', anglesIn: 'float32' };
}

/** Of a cache that does not stand at 0, 1, 2, … */
export function positionsSentence(
  module: Module,
  report: Omit<RatesReport, 'description'>,
): string[] {
  const { placement } = report;
  if (!placement?.ids) return [];
  if (placement.asGiven) return ['Its rows stand at the position IDs.'];
  const positions = positionsOf(report);
  if (module.areConsecutive(positions, placement.itemRows)) return [];
  const mostListed = 16;
  const listed = Array.from(positions.subarray(0, mostListed), (p) => digits(p)).join(', ');
  return [
    `Its rows stand at the positions ${listed}${positions.length > mostListed ? ', …' : '.'}`,
  ];
}

export function* cacheReport(
  module: Module,
  input: Numbers,
  { cache, ...placement }: Placed,
  reading: RatesReading,
): Slices<RatesReport> {
  const { ids } = placement;
  const idsOf = ({ rows }: Matrix, first: number): Matrix =>
    ids
      ? { ...ids, rows, data: ids.data.subarray(first * ids.cols, (first + rows) * ids.cols) }
      : noIds;
  const against = (formula: Cache): Slices<Misses> =>
    verified(input, (values, first) =>
      module.verifyCache(formula, { ...input.table, values }, idsOf(values, first), first),
    );
  const own =
    ids && !placement.asGiven ? module.judgePositions(ids.data, noIds, placement.itemRows) : [];
  const right = mended(module, cache, reading);
  const found = yield* within(0, right ? 0.5 : 1, against(cache));
  const { maxError, rowErrors } = right ? yield* within(0.5, 1, against(right)) : found;
  const misses = { ...found, maxError, rowErrors };

  const { fit } = reading;
  const isCustom = !fit && cache.columns.parts === 'both' && !imaginaryOf(input);
  const report: RatesReport = {
    ...reading,
    kind: isCustom ? 'custom-sinusoid' : 'rope-cache',
    input,
    cache,
    placement,
    misses,
    rates: cache.rates,
    pairing: cache.columns.pairing,
    faults: onceEach([
      ...cellFaults(input, cache, misses),
      ...judged(own).faults,
      ...reading.faults,
    ]),
    undecided: [...reading.undecided, ...sinesTwice(cache)],
  };
  const description = [
    headline(report),
    ...details(module, input, cache, fit !== undefined),
    ...positionsSentence(module, report),
    ...reading.description,
    ...closeness(misses),
    ...input.table.notes,
  ];
  return { ...report, description };
}

export const onceEach = (faults: Fault[]): Fault[] =>
  faults.filter(({ id }, i) => faults.findIndex((fault) => fault.id === id) === i);
