/** RoPE's sine cache has the very numbers of a sinusoid table with a sine in place of each cosine. */

import type { Fault, Module, Undecided } from '../../core/inspect/module.ts';
import { isRopeName } from '../../core/inspect/names.ts';
import type { Slices } from '../../core/slices.ts';
import { noIds } from '../roles.ts';
import { shapeOf } from '../words.ts';
import { verified } from './cells.ts';
import type { Cache, RatesReport } from './types.ts';

export function sinesTwice({ columns: { parts, pairing, pairs } }: Cache): Undecided[] {
  if (parts !== 'sines' || !pairing) return [];
  const column = pairs.lastIndexOf(0);
  const reason = `If this was meant to be a sinusoid table, it has a fault: it holds each sine twice and no cosine. Row 0, column ${column} should then be 1.`;
  return [{ field: 'kind', reason }];
}

/** It has the 2017 table's layout and base, and nothing in its name or shape speaks of RoPE. */
function resemblesTable({ input, cache, placement, fit, faults }: RatesReport): boolean {
  if (!cache || placement?.ids || !fit || faults.length || input.kind !== 'table') return false;
  const { parts, pairing, signs } = cache.columns;
  const { base, scaling, zeros } = fit.rule;
  const isPlain = base === 10000 && scaling.type === 'default' && !zeros && cache.amplitude === 1;
  const { name = '', shape = [] } = input;
  const isCache = isRopeName(name) || /sines|rope|rotary|cache/i.test(name) || shape.length > 3;
  return parts === 'sines' && pairing === 'adjacent' && !signs.includes(-1) && isPlain && !isCache;
}

const noCosines: Fault = {
  id: 'bad-cells',
  finding:
    'It holds each sine twice and no cosine. Counting from 0, the cell in row 0, column 1 is 0, and should be 1.',
  slip: 'Both assignments call sin.',
  fix: 'Fill the odd columns with cosines, as with pe[:, 1::2] = cos.',
};

const asCache: Undecided = {
  field: 'kind',
  reason:
    "RoPE's sine cache for adjacent pairing has the same numbers. If this is one, it has no known fault: bring its cosines or its config with it.",
};

/** With nothing beside it to settle the matter, such a table is taken as the faulty one. */
export function* judgedAlone(module: Module, report: RatesReport): Slices<RatesReport> {
  const { input, cache } = report;
  if (!cache || !resemblesTable(report)) return report;
  const signs = cache.columns.signs.map((_, column) => 1 - (column % 2));
  const meant = { ...cache, columns: { ...cache.columns, signs } };
  return {
    ...report,
    description: [
      `This ${shapeOf(input.table.values)} table has the sines of an interleaved sinusoid with base 10000, and none of its cosines.`,
      ...input.table.notes,
    ],
    faults: [noCosines],
    misses: yield* verified(input, (values, first) =>
      module.verifyCache(meant, { ...input.table, values }, noIds, first),
    ),
    undecided: [...report.undecided.filter(({ field }) => field !== 'kind'), asCache],
  };
}
