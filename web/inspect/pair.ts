import type { Fault, Module, Table } from '../core/inspect/module.ts';
import type { ArrayContent, TableContent } from '../core/inspect/open.ts';
import type { Slices } from '../core/slices.ts';
import { type ComparisonReport, compareTables } from './comparison.ts';
import type { Findings } from './report.ts';
import { differingSettings } from './settings.ts';
import type { TableReport } from './table.ts';

/** Two tables: how they relate, and what each is by itself. */
export interface Pair<Side> extends ComparisonReport {
  kind: 'comparison';
  tables: [Table, Table];
  sides: [Side, Side];
  /** The JSON fields in which the formulas of two different sinusoids differ. */
  settings: string[];
  /** Of two weight matrices against a config. Each side has its own besides. */
  faults?: Fault[];
}

const isTableReport = (report: Findings): report is TableReport =>
  report.kind === 'sinusoidal' || report.kind === 'other';

/** An array is compared only if it was read as buckets, or as a grid with its two axes flattened. */
function tableOf(input: TableContent | ArrayContent, report: Findings): Table {
  if (isTableReport(report)) return report.table;
  if (input.kind === 'array' && report.kind !== 'buckets') throw new Error(input.obstacle);
  return input.table;
}

const whatToBring =
  'If these are queries or keys before and after RoPE, name them with --before and --after, or with the menu beside each file. Two copies of the query weights show a change of pairing. A cache that starts after position 0 needs its config too.';

export function* pairOf<Side extends Findings>(
  module: Module,
  inputs: [TableContent | ArrayContent, TableContent | ArrayContent],
  sides: [Side, Side],
): Slices<Pair<Side>> {
  const tables: [Table, Table] = [tableOf(inputs[0], sides[0]), tableOf(inputs[1], sides[1])];
  const comparison = yield* compareTables(module, ...tables);
  const [a, b] = sides.map((side) => (isTableReport(side) ? side.sinusoid : undefined));
  const isExplained = comparison.relation !== 'different';
  const settings = a && b && !isExplained ? differingSettings(a, b) : [];
  return {
    ...comparison,
    kind: 'comparison',
    tables,
    sides,
    settings: settings.map(([field]) => field),
    description: [
      ...comparison.description.toSpliced(1, 0, ...settings.map(([, said]) => said)),
      ...(!isExplained && sides.every(({ kind }) => kind === 'other') ? [whatToBring] : []),
    ],
  };
}
