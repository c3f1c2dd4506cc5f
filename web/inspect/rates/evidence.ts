/** Two lists of rates side by side, and the sentences that say where they differ. */
import type { Module } from '../../core/inspect/module.ts';
import { digits } from '../words.ts';
import type { Curve, Evidence, Rates } from './types.ts';

export const exactly = (values: Float64Array): Rates => ({ values, errors: values.map(() => 0) });

export function curveOf(module: Module, name: string, rates: Rates): Curve {
  const wavelengths = module.wavelengthsOf(rates.values);
  for (const pair of module.vaguePairs(rates)) wavelengths[pair] = Number.NaN;
  return { name, values: rates.values, wavelengths };
}

export function ratesEvidence(
  module: Module,
  [ownName, own]: [string, Rates],
  [name, expected]: [string, Rates] | [] = [],
): Evidence {
  return {
    of: 'rates',
    own: curveOf(module, ownName, own),
    expected: expected && curveOf(module, name ?? '', expected),
    differing: expected ? module.differingPairs(own, expected) : [],
  };
}

/** Runs of neighbours, each as its first and last. */
export function runsOf(indices: number[]): [number, number][] {
  const runs: [number, number][] = [];
  for (const index of indices) {
    const last = runs.at(-1);
    if (last?.[1] === index - 1) last[1] = index;
    else runs.push([index, index]);
  }
  return runs;
}

/** "3, 5 and 8 to 31" */
export function listOf(indices: number[]): string {
  const runs = runsOf(indices).flatMap(([from, to]) =>
    to - from > 1 ? [`${from} to ${to}`] : [...new Set([from, to])].map(String),
  );
  const mostListed = 6;
  const shown = runs.length > mostListed ? [...runs.slice(0, mostListed - 1), 'others'] : runs;
  return new Intl.ListFormat('en-GB').format(shown);
}

/** The last of the pairs, for as long as they are off by one ratio; and that ratio. */
function steadyTail(module: Module, a: Rates, b: Rates, pairs: number[]) {
  const mostTried = 256;
  let steady: { tail: number[]; ratio: number } | undefined;
  for (let count = 3; count <= Math.min(pairs.length, mostTried); count++) {
    const tail = pairs.slice(-count);
    const { low, high } = module.sharedRatio(a, b, tail);
    if (!(low <= high && low > 1 && Number.isFinite(high))) break;
    steady = { tail, ratio: module.roundest({ low, high }) };
  }
  return steady;
}

function ratioSentence(module: Module, own: Rates, expected: Rates, pairs: number[]): string[] {
  const faster = module.rateRatios(own, expected, pairs).high;
  const slower = module.rateRatios(expected, own, pairs).high;
  const isFaster = faster >= slower;
  const steady = isFaster
    ? steadyTail(module, own, expected, pairs)
    : steadyTail(module, expected, own, pairs);
  const ratio = steady?.ratio ?? Math.max(faster, slower);
  if (!Number.isFinite(ratio) || ratio < 1.01) return [];
  const times = digits(ratio, 3);
  if (steady) {
    return [
      isFaster
        ? `Pairs ${listOf(steady.tail)} turn ${times} times too fast.`
        : `Pairs ${listOf(steady.tail)} turn ${times} times too slowly.`,
    ];
  }
  return [
    isFaster
      ? `The pair that differs most turns ${times} times too fast.`
      : `The pair that differs most turns ${times} times too slowly.`,
  ];
}

/** Which pairs differ, and by how much. */
export function whereTheyDiffer(module: Module, own: Rates, expected: Rates): string[] {
  const pairs = module.differingPairs(own, expected);
  if (!pairs.length) return [];
  return [
    pairs.length === 1 ? `Pair ${pairs[0]} differs.` : `Pairs ${listOf(pairs)} differ.`,
    ...ratioSentence(module, own, expected, pairs),
  ];
}
