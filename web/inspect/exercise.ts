import { type Fields, recordOf, whole, withChanges } from '../core/conform.ts';
import { readText } from '../core/inspect/input/content.ts';
import type { Convention, Module, Table } from '../core/inspect/module.ts';
import { faultOf } from './findings.ts';
import { inspectTable, type TableReport } from './table.ts';
import { digits, shapeOf } from './words.ts';

/** The table that the reader is asked for: the 2017 paper's, unless `convention` says otherwise. */
export interface Exercise {
  positions: number;
  d: number;
  convention?: Partial<Convention>;
}

export interface Verdict {
  correct: boolean;
  /** The slips that rebuild the reader's table, or else its first wrong cell. */
  hints: string[];
  report: TableReport;
}

/** The convention is checked once its defaults are filled in. */
const exerciseFields: Fields = {
  positions: whole,
  d: whole,
  convention: { kind: 'optional', item: { kind: 'handle' } },
};

/** Two decimals; with fewer, a wrong table could pass. */
const coarsestRounding = 0.01;

function hintsFor(module: Module, table: Table, asked: Exercise, wanted: Convention): string[] {
  const { positions, d } = asked;
  const { wrongCell, slips } = module.mark(table, positions, d, wanted);
  const isPrecise = table.rounding <= coarsestRounding;
  if (isPrecise && slips.length) return slips.map((slip) => faultOf(slip).finding);

  if (table.values.rows !== positions || table.values.cols !== d) {
    return [`Your table is ${shapeOf(table.values)}; it should be ${positions} × ${d}.`];
  }
  if (!isPrecise) return ['Print at least two decimals, so that the table can be checked.'];
  if (!wrongCell) return [];
  const { row, col, found, expected } = wrongCell;
  return [
    `No sinusoid fits it, among those that common slips give. The first wrong cell is in row ${row}, column ${col}, ` +
      `counting from 0: it is ${digits(found)}, and should be ${digits(expected)}.`,
  ];
}

export function checkExercise(module: Module, text: string, exercise: Exercise): Verdict {
  const asked = recordOf<Exercise>(exerciseFields, exercise, 'exercise');
  const paper = module.paperConvention();
  const wanted = withChanges(
    module.fieldsOf('Convention'),
    paper,
    asked.convention ?? {},
    'convention',
  );
  const content = readText(module, text);
  if (content.kind !== 'table') throw new Error('this is a config; paste the table you printed');

  const hints = hintsFor(module, content.table, asked, wanted);
  const report = inspectTable(module, content.table, { expectedBase: wanted.base });
  return { correct: hints.length === 0, hints, report };
}
