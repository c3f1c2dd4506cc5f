import { blocksOf, thinned, topOf } from '../core/inspect/blocks.ts';
import { workOn } from '../core/inspect/held.ts';
import type { Fault, Module, Table, TableReading } from '../core/inspect/module.ts';
import type { ArrayContent } from '../core/inspect/open.ts';
import { checkedOptions, type TableOptions } from '../core/inspect/options.ts';
import type { Matrix } from '../core/matrix.ts';
import { atOnce, type Slices } from '../core/slices.ts';
import { describeTable } from './describe.ts';
import { faultOf, suspicionOf } from './findings.ts';
import { numpySnippet } from './snippet.ts';

export interface TableReport extends Omit<TableReading, 'faults' | 'suspicions'> {
  faults: Fault[];
  suspicions: { id: string; reason: string }[];
  kind: 'sinusoidal' | 'other';
  table: Table;
  /** The stored shape of a grid that keeps its two axes apart. `table` has them flattened. */
  gridShape?: number[];
  /** The width of one 1-D table: d, or d/2 in a grid. */
  axisWidth: number;
  /** Plain sentences, the main one first. Faults and undecided points have their own. */
  description: string[];
  /** Python that leaves the table in `table`. It holds numbers only, and none of the file's text. */
  snippet: string | undefined;
  /** These are as large as the table, or long, and are computed when they are called. */
  fitted(): Matrix | undefined;
  /** Row 0 · row k, against k, for the first `rows` rows or for all. */
  similarity(rows?: number): Float64Array;
  /** The formula, and the table less the formula, at `[::rowStride, ::colStride]`. */
  excerpt(rowStride: number, colStride: number): { fitted: Matrix; difference: Matrix } | undefined;
}

const read = (module: Module, table: Table, options: TableOptions, channelsFirst = false) =>
  workOn(
    module,
    { table },
    (held) =>
      module.startExamination(held, { base: checkedOptions(options).expectedBase, channelsFirst }),
    (examination) => examination.reading() as TableReading,
  );

/** The suspicions of a table with a wrong base are its likely causes. */
function wordsFor({
  faults,
  suspicions,
}: TableReading): Pick<TableReport, 'faults' | 'suspicions'> {
  const suspected = suspicions.map(suspicionOf);
  const causes = suspected.map(({ reason }) => reason).join(' ');
  return {
    faults: faults
      .map(faultOf)
      .map((f) => (f.id === 'wrong-base' && causes ? { ...f, slip: causes } : f)),
    suspicions: faults.length ? [] : suspected,
  };
}

function reportOf(
  module: Module,
  table: Table,
  reading: TableReading,
  gridShape?: number[],
): TableReport {
  const { rows, cols } = table.values;
  const { sinusoid } = reading;
  const d = sinusoid ? module.axisWidth(sinusoid, rows, cols) : cols;

  return {
    ...reading,
    kind: sinusoid ? 'sinusoidal' : 'other',
    table,
    ...(gridShape && { gridShape }),
    axisWidth: d,
    ...wordsFor(reading),
    description: describeTable(table, reading, d, gridShape),
    snippet:
      sinusoid &&
      numpySnippet(sinusoid, {
        positions: sinusoid.transposed ? cols : rows,
        d,
        denominator: module.denominator(sinusoid.convention, d),
        gridShape,
      }),
    fitted: () => sinusoid && module.rebuild(sinusoid, rows, cols, 1, 1),
    similarity: (most = rows) => module.similarityCurve(topOf(table.values, most)),
    excerpt(...strides) {
      if (!sinusoid) return undefined;
      const fitted = module.rebuild(sinusoid, rows, cols, ...strides);
      return { fitted, difference: module.difference(thinned(table.values, ...strides), fitted) };
    },
  };
}

export function* studyTable(
  module: Module,
  table: Table,
  options: TableOptions,
): Slices<TableReport> {
  return reportOf(module, table, yield* read(module, table, options));
}

export const inspectTable = (module: Module, table: Table, options: TableOptions): TableReport =>
  atOnce(studyTable(module, table, options));

/** An array [channels, height, width] or [height, width, channels], if it is a sinusoid of that grid. */
export function* studyGrid(
  module: Module,
  { table: { values, ...stored }, shape, dtype }: ArrayContent,
  options: TableOptions,
): Slices<TableReport | undefined> {
  const [a = 0, b = 0, c = 0, ...others] = shape.filter((size) => size > 1);
  if (c <= 2 || others.length || !/^(B?F\d+|text)$/.test(dtype)) return undefined;
  for (const [, block] of blocksOf(values)) {
    if (!block.data.every(Number.isFinite)) return undefined;
    yield { share: 0 };
  }

  for (const [channelsFirst, rows, height, width] of [
    [true, a, b, c],
    [false, a * b, a, b],
  ] as const) {
    const table = { ...stored, values: { ...values, rows, cols: values.data.length / rows } };
    const reading = yield* read(module, table, options, channelsFirst);
    const { grid, transposed } = reading.sinusoid ?? {};
    if (transposed === channelsFirst && grid?.rows === height && grid.columns === width) {
      return reportOf(module, table, reading, shape);
    }
  }
  return undefined;
}
