/** The cosines in one input and the sines in another, as one cache. */

import type { Fault, Module } from '../../core/inspect/module.ts';
import { namesOf, partNamed } from '../../core/inspect/names.ts';
import type { Options } from '../../core/inspect/options.ts';
import type { Findings } from '../report.ts';
import { shapeOf } from '../words.ts';
import { cellFaults, details, onceEach, positionsSentence } from './cache.ts';
import { whereTheyDiffer } from './evidence.ts';
import { headline } from './headline.ts';
import { positionsOf } from './placed.ts';
import { readRates } from './rule.ts';
import type { Cache, Misses, RatesReport } from './types.ts';

type CacheReport = RatesReport & { cache: Cache; misses: Misses };

const holds = (report: Findings | undefined, parts: string): report is CacheReport =>
  (report as RatesReport | undefined)?.cache?.columns.parts === parts;

/** The report, with a fault if its input is named for the other part. */
export function heldToName(report: RatesReport): RatesReport {
  const [claimed, parts] = [partNamed(report.input.name), report.cache?.columns.parts];
  if (!claimed || parts === 'both' || parts === claimed) return report;
  const fault = {
    id: 'swapped-parts',
    finding: `${namesOf([report.input])} is named for ${claimed}, and holds ${parts}.`,
    slip: 'The two were returned or unpacked in the other order, or one function stands for both.',
    fix: 'Check the order of cos and sin where they are built, returned and saved.',
  };
  return { ...report, faults: [...report.faults, fault] };
}

function mismatches(module: Module, cosines: CacheReport, sines: CacheReport): Fault[] {
  const [a, b] = [cosines.cache, sines.cache];
  const shapes = [cosines, sines].map(({ input }) => shapeOf(input.table.values));
  const fault = (finding: string): Fault[] => [
    {
      id: 'unpaired-frequencies',
      finding,
      slip: 'The cosines and the sines were built apart, or come from different runs.',
      fix: 'Build one array of angles, and take both its cosine and its sine.',
    },
  ];
  if (shapes[0] !== shapes[1])
    return fault(`The cosines are ${shapes[0]}, and the sines ${shapes[1]}.`);
  if (a.columns.pairing !== b.columns.pairing) {
    return fault('The cosines and the sines repeat their rates in different ways.');
  }
  const [ofCosines, ofSines] = [positionsOf(cosines), positionsOf(sines)];
  const row = ofCosines.findIndex((position, i) => position !== ofSines[i]);
  if (row >= 0) {
    return fault(
      `In row ${row}, the cosines stand at position ${ofCosines[row]}, and the sines at ${ofSines[row]}.`,
    );
  }
  const where = whereTheyDiffer(module, b.rates, a.rates);
  if (where.length) return fault(`The sines have other rates than the cosines. ${where[0]}`);
  return Math.abs(a.amplitude - b.amplitude) > a.amplitudeError + b.amplitudeError
    ? fault('The cosines and the sines have different amplitudes.')
    : [];
}

/** Undefined unless one report is of cosines, and the other of sines. */
export function joinParts(
  module: Module,
  reports: [Findings, Findings | undefined],
  options: Options,
): RatesReport | undefined {
  const cosines = reports.find((report) => holds(report, 'cosines'));
  const sines = reports.find((report) => holds(report, 'sines'));
  if (!cosines || !sines) return undefined;
  const rates = module.combinedRates(cosines.cache.rates, sines.cache.rates) ?? cosines.cache.rates;
  const reading = readRates(module, rates, options);
  const columns = { ...cosines.cache.columns, signs: sines.cache.columns.signs };
  const cache: Cache = { ...cosines.cache, rates, columns };
  const own = [cosines, sines].flatMap(({ cache, misses, input, faults }) => [
    ...cellFaults(input, cache, misses).map((fault) =>
      fault.id === 'bad-cells'
        ? { ...fault, finding: `In the ${cache.columns.parts}: ${fault.finding}` }
        : fault,
    ),
    ...faults.filter(({ id }) => id === 'swapped-parts' || id === 'low-precision-angles'),
  ]);
  const [worse] = [cosines.misses, sines.misses].sort(
    (a, b) => Math.sign(b.count) - Math.sign(a.count) || b.maxError - a.maxError,
  );
  const joined: RatesReport = {
    ...cosines,
    ...reading,
    rates,
    parts: reports as [RatesReport, RatesReport],
    cache: { ...cache, columns: { ...columns, parts: 'both' } },
    misses: worse,
    faults: onceEach([...mismatches(module, cosines, sines), ...own, ...reading.faults]),
  };
  const description = [
    headline(joined),
    ...sourcesOf(joined),
    ...details(module, cosines.input, cache, reading.fit !== undefined),
    ...positionsSentence(module, joined),
    ...reading.description,
    ...new Set([cosines, sines].flatMap(({ input }) => input.table.notes)),
  ];
  return { ...joined, description };
}

/** Which input was taken for which part. */
export function sourcesOf({ parts }: RatesReport): string[] {
  if (!parts) return [];
  const [a, b] = parts.map(({ cache }) => cache?.columns.parts);
  const [first, second] =
    parts[0].input.name === parts[1].input.name
      ? ['the first', 'the second']
      : parts.map(({ input }) => namesOf([input]));
  return [`By their numbers, ${first} holds the ${a} and ${second} the ${b}.`];
}

/** The same reports, with the first cosines joined to the first sines, and so on. */
export function withPartsJoined<Report extends Findings>(
  module: Module,
  reports: Report[],
  options: Options,
): (Report | RatesReport)[] {
  const [first, ...others] = reports;
  if (!first) return [];
  for (const [i, other] of others.entries()) {
    const joined = joinParts(module, [first, other], options);
    if (joined) return [joined, ...withPartsJoined(module, others.toSpliced(i, 1), options)];
  }
  return [first, ...withPartsJoined(module, others, options)];
}
