import { html, nothing, type TemplateResult } from 'lit';
import { rowOf } from '../../core/matrix.ts';
import type { Table, TableReport } from '../../inspect/index.ts';
import { row } from '../../kit/element/panel.ts';
import { differenceFormula, dotText } from '../../kit/pictures/matrices.ts';
import { copyable } from '../../kit/tools/copy.ts';
import { chartView } from '../../views/chart/index.ts';
import { codeView } from '../../views/code.ts';
import { largestSize } from '../../views/colour.ts';
import { brief, whole } from '../../views/format.ts';
import { type MatrixSpec, matrixView } from '../../views/matrix/index.ts';
import { type Sample, sampleOf } from './sample.ts';

const sampleView = (
  title: string,
  { matrix, rowStride, colStride }: Sample,
  extras: Partial<MatrixSpec> = {},
): TemplateResult =>
  matrixView({
    title,
    matrix,
    rows: { name: 'row', step: rowStride },
    cols: { name: 'column', step: colStride },
    height: Math.min(240, 26 * matrix.rows),
    formula: (i, j) => `row ${i * rowStride}, column ${j * colStride}`,
    ...extras,
  });

function thinning(title: string, { rowStride, colStride }: Sample): string {
  const [rows, cols] = [whole(rowStride), whole(colStride)];
  if (colStride === 1) return `“${title}” is large, so only one row in ${rows} is drawn.`;
  if (rowStride === 1) return `“${title}” is large, so only one column in ${cols} is drawn.`;
  return `“${title}” is large, so only one row in ${rows} and one column in ${cols} are drawn.`;
}

const sampleHint = (title: string, sample: Sample): TemplateResult | typeof nothing =>
  sample.rowStride > 1 || sample.colStride > 1
    ? html`<p class="hint">${thinning(title, sample)} The analysis uses all of it.</p>`
    : nothing;

export const snippetView = (name: string, code?: string): TemplateResult | typeof nothing =>
  code ? copyable(name, `${code}\n`, codeView(code, 'NumPy')) : nothing;

const [longestCurve, mostCellsInCurve] = [2048, 2 ** 21];

/** Made once for each subject, so that a redraw computes nothing. */
function once<Subject extends object, T>(make: (subject: Subject) => T): (subject: Subject) => T {
  const made = new WeakMap<Subject, T>();
  return (subject) => made.get(subject) ?? (made.set(subject, make(subject)).get(subject) as T);
}

const sampleOfTable = once(({ values }: Table) => sampleOf(values));

const fitOf = once((report: TableReport) => {
  const { rowStride, colStride } = sampleOfTable(report.table);
  return report.excerpt(rowStride, colStride);
});

const similarityOf = once((report: TableReport) =>
  report.similarity(Math.min(longestCurve, Math.ceil(mostCellsInCurve / report.table.values.cols))),
);

function similarityView(report: TableReport): TemplateResult {
  const { values } = report.table;
  const similarity = similarityOf(report);
  const title =
    similarity.length < values.rows
      ? `Similarity to row 0, for the first ${whole(similarity.length)} rows`
      : 'Similarity to row 0';
  return row(
    sampleView('The table', sampleOfTable(report.table)),
    chartView({
      title,
      x: { label: 'row k' },
      y: { label: 'dot product' },
      series: [{ name: 'row 0 · row $k$', y: similarity }],
      formula: (k) =>
        `${dotText(rowOf(values, 0), rowOf(values, k))} = ${brief(similarity[k] ?? Number.NaN)}`,
    }),
  );
}

function fitView(report: TableReport): TemplateResult | undefined {
  const [sample, fit] = [sampleOfTable(report.table), fitOf(report)];
  if (!fit) return undefined;
  const limit = largestSize(sample.matrix.data, fit.fitted.data);
  return row(
    sampleView('The table', sample, { limit }),
    sampleView('The fitted formula', { ...sample, matrix: fit.fitted }, { limit }),
    sampleView(
      'Difference, on its own scale',
      { ...sample, matrix: fit.difference },
      { formula: differenceFormula(sample.matrix, fit.fitted) },
    ),
  );
}

export const tableView = (report: TableReport): TemplateResult =>
  html`${fitView(report) ?? similarityView(report)}
    ${sampleHint('The table', sampleOfTable(report.table))}`;

/** Where the colours end, if a few large values would leave all the others pale, as in weights. */
const usualSize = once(({ matrix: { data } }: Sample): number | undefined => {
  const stride = Math.ceil(data.length / 4096) | 1;
  const sizes = data
    .filter((_, i) => i % stride === 0)
    .map(Math.abs)
    .sort();
  const usual = sizes[Math.floor(0.98 * sizes.length)] ?? 0;
  return usual > 0 && largestSize(data) > 2 * usual ? usual : undefined;
});

export function tablesView(first: Table, second: Table): TemplateResult {
  const [a, b] = [sampleOfTable(first), sampleOfTable(second)];
  const view = (title: string, sample: Sample): TemplateResult => {
    const limit = usualSize(sample);
    return sampleView(title, sample, limit ? { limit } : {});
  };
  return html`${row(view('The first table, $a$', a), view('The second table, $b$', b))}
    ${usualSize(a) || usualSize(b) ? html`<p class="hint">A few values lie past the ends of the colour scale.</p>` : nothing}
    ${sampleHint('The first table', a)} ${sampleHint('The second table', b)}`;
}
