/** Long work on whole tables: they enter the module a piece at a time, and leave when it ends. */
import { recordOf } from '../conform.ts';
import type { Slices } from '../slices.ts';
import type { Module, Table } from './module.ts';

export type HeldTable = NonNullable<ReturnType<Module['holdTable']>>;

interface Job {
  advance(): number;
  done(): boolean;
  delete(): void;
}

const cellsAtOnce = 2 ** 17;
const noValues = { rows: 0, cols: 0, data: new Float64Array() };
/** Of the whole time, what goes to the copies. */
const copyingShare = 0.1;

/** @param tables each under the name that a refusal gives it */
export function* workOn<Work extends Job, Result>(
  module: Module,
  tables: Record<string, Table>,
  start: (...held: HeldTable[]) => Work | null,
  resultOf: (work: Work) => Result,
): Slices<Result> {
  const checked = Object.entries(tables).map(([name, table]) =>
    recordOf<Table>(module.fieldsOf('Table'), table, name),
  );
  const held: HeldTable[] = [];
  let work: Work | undefined;
  try {
    for (const [i, table] of checked.entries()) {
      const { rows, cols, data } = table.values;
      const copy = module.holdTable(rows, cols, { ...table, values: noValues }) as HeldTable;
      held.push(copy);
      for (let first = 0; first < data.length; first += cellsAtOnce) {
        module.fillTable(copy, first, data.slice(first, first + cellsAtOnce));
        yield { share: (copyingShare * (i + first / data.length)) / checked.length };
      }
    }
    work = start(...held) as Work;
    while (!work.done())
      yield { share: copyingShare + (1 - copyingShare) * module.check(work.advance()) };
    return module.check(resultOf(work));
  } finally {
    work?.delete();
    for (const copy of held) copy.delete();
  }
}
