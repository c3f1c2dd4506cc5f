/** One row or column of numbers: RoPE's rates, ALiBi's slopes, or memory that was never filled. */
import type { Fault, Module } from '../../core/inspect/module.ts';
import { namesOf, partNamed } from '../../core/inspect/names.ts';
import type { Options } from '../../core/inspect/options.ts';
import { sentences } from '../words.ts';
import { headline } from './headline.ts';
import { pairingSentences, readRates } from './rule.ts';
import { slopesReport } from './slopes.ts';
import type { Numbers, RatesReport, SlopesReport } from './types.ts';

const longestVector = 4096;
/** Fewer numbers than this can fall by chance. */
const fewestWithoutRule = 8;

export function isVector({ table: { values } }: Numbers): boolean {
  const { length } = values.data;
  return Math.min(values.rows, values.cols) === 1 && length > 1 && length <= longestVector;
}

function unfilled(input: Numbers, fault: Pick<Fault, 'id' | 'finding'>): RatesReport {
  return {
    kind: 'rates',
    input,
    rates: undefined,
    fit: undefined,
    pairing: undefined,
    evidence: undefined,
    description: [
      `This vector of ${input.table.values.data.length} numbers was never filled.`,
      "RoPE's rates should fall geometrically from 1.",
    ],
    faults: [
      {
        ...fault,
        slip: 'The model was built on the meta device or with to_empty(), and inv_freq is not in the checkpoint, so nothing restored it.',
        fix: 'Compute inv_freq again after the weights are loaded.',
      },
    ],
    undecided: [],
  };
}

function requireLaterPosition(input: Numbers, trend: string): void {
  const part = partNamed(input.name);
  if (!part || trend !== (part === 'sines' ? 'zeros' : 'constant')) return;
  throw new Error(
    `${namesOf([input])} looks like the row of position 0, which is the same for all rates. Bring a later position, or several`,
  );
}

export function roundedVector(module: Module, input: Numbers): string | false {
  const { trend, roundedTo } = module.readVector(input.table);
  return (
    trend !== 'constant' &&
    (roundedTo === 'bfloat16' || roundedTo === 'float16') &&
    `Every value fits ${roundedTo}, and is judged with that rounding. A rounded rate gives an angle whose error grows with the position, so keep the rates that a model uses in float32.`
  );
}

/** @param areRates the user has said so, by a config or a base */
export function readVector(
  module: Module,
  input: Numbers,
  options: Options,
  areRates = options.expectedBase !== undefined,
): RatesReport | SlopesReport | undefined {
  const { trend, rates, pairing } = module.readVector(input.table);
  requireLaterPosition(input, trend);
  if (trend === 'zeros') return unfilled(input, { id: 'all-zero', finding: 'Every rate is 0.' });
  if (trend === 'garbage') {
    const finding = 'It holds huge, tiny or missing numbers, as old bytes in memory do.';
    return unfilled(input, { id: 'uninitialised', finding });
  }
  const slopes = areRates || pairing ? undefined : slopesReport(module, input, rates);
  if (slopes) return slopes;

  const count = rates.values.length;
  if (rates.values.some((rate) => rate < 0)) return undefined;
  const isConstant = trend === 'constant';
  if ((trend === 'other' || isConstant || count < 3) && !areRates) return undefined;
  const reading = readRates(module, rates, options);
  const { fit } = reading;
  if (!fit && !areRates && (trend !== 'falling' || count < fewestWithoutRule)) return undefined;
  const report: RatesReport = { ...reading, kind: 'rates', input, rates, pairing };
  return {
    ...report,
    description: sentences(
      headline(report),
      pairing !== undefined && pairingSentences[pairing],
      ...reading.description,
      roundedVector(module, input),
      ...input.table.notes,
    ),
  };
}
