/** These kinds as `posenc inspect --json` prints them. docs/inspector-reference.md lists the fields. */

import type { Findings } from '../report.ts';
import { isOpen } from './rule.ts';
import type { NumbersReport, RatedReport, RatesComparison, RatesReport } from './types.ts';

function numbersJson({ input, misses }: NumbersReport) {
  const { values, storedAs, rounding } = input.table;
  const bad = misses?.count ? misses : undefined;
  return {
    shape: [values.rows, values.cols],
    dtype: storedAs,
    rounding,
    max_error: misses?.maxError ?? null,
    ...(bad && { first_bad_row: bad.firstRow, first_bad_column: bad.firstColumn }),
  };
}

function ratesJson(report: RatesReport) {
  const { rates, fit, pairing, cache, placement, input } = report;
  const rule = fit?.rule;
  const hasRamp = rule?.scaling.type === 'llama3' || rule?.scaling.type === 'yarn';
  const stray = fit?.stray;
  const isColumn = input.table.values.cols === 1;
  return {
    base: (!isOpen(fit?.bases) && rule?.base) || null,
    rotary_dim: rule?.rotaryDim ?? (rates ? 2 * rates.values.length : null),
    rope_type: rule?.scaling.type ?? 'unknown',
    factor: (!isOpen(fit?.factors) && rule?.scaling.factor) || null,
    original_max_position_embeddings: hasRamp ? rule.scaling.trainedLength : null,
    still_pairs: rule?.zeros ?? 0,
    pairing: pairing ?? null,
    rates: rates ? [...rates.values] : null,
    ...(cache && {
      amplitude: cache.amplitude,
      parts: cache.columns.parts,
      first_position: placement?.ids?.data[0] ?? 0,
      ...(placement?.ids && !placement.asGiven && { positions: [...placement.ids.data] }),
      ...(cache.columns.parts === 'both' && {
        layout: cache.columns.layout,
        order: cache.columns.order,
      }),
    }),
    ...(stray !== undefined && {
      first_bad_row: cache ? 1 : Number(isColumn) * stray,
      first_bad_column: cache ? cache.columns.pairs.indexOf(stray) : Number(!isColumn) * stray,
    }),
  };
}

function comparisonJson({ relation, sides }: RatesComparison) {
  const isSame = relation === 'same';
  return {
    relation,
    row_offset: isSame ? 0 : null,
    permutation: null,
    shared_rows: isSame ? Math.min(...sides.map(({ input }) => input.table.values.rows)) : null,
    padding_row: null,
    snippet: null,
  };
}

function fieldsOf(report: RatedReport, jsonOf: (report: Findings) => object): object {
  const differing = report.evidence?.differing ?? [];
  switch (report.kind) {
    case 'slopes':
      return {
        ...numbersJson(report),
        heads: report.slopes.values.length,
        slopes: [...report.slopes.values],
        expected_slopes: report.evidence?.expected ? [...report.evidence.expected.values] : null,
      };
    case 'buckets': {
      const { count, maxDistance, bidirectional } = report.fit.buckets;
      return {
        ...numbersJson(report),
        bidirectional,
        num_buckets: count,
        max_distance: maxDistance,
      };
    }
    case 'check':
      return {
        differences: report.differences,
        differing_pairs: differing,
        subject: report.subject ? jsonOf(report.subject) : null,
        warnings: report.warnings,
        ...(report.checks && { checks: report.checks.map(jsonOf) }),
      };
    case 'positions':
      return { shape: report.shape };
    case 'rotation':
      return {
        shape: report.shape,
        pairing: report.pairing ?? null,
        base: report.rule?.base ?? null,
        rotary_dim: report.rule?.rotaryDim ?? null,
        rope_type: report.rule?.scaling.type ?? 'unknown',
        factor: report.rule?.scaling.factor ?? null,
        axis: report.axis ?? null,
        first_position: report.firstPosition ?? null,
        differences: report.differences,
        differing_pairs: differing,
        warnings: report.warnings ?? [],
      };
    case 'comparison':
      return {
        ...comparisonJson(report),
        max_error: report.largestGap ?? null,
        differences: report.differences,
        differing_pairs: differing,
        tables: report.sides.map(jsonOf),
      };
    default:
      return { ...ratesJson(report), ...numbersJson(report) };
  }
}

const faultsOf = ({ faults = [], sides }: Findings) => [
  ...faults,
  ...(sides ?? []).flatMap((side: Findings) => side.faults ?? []),
];

/** @param jsonOf for the reports that this one holds */
export const ratedJson = (report: RatedReport, jsonOf: (report: Findings) => object): object => ({
  kind: report.kind,
  ...fieldsOf(report, jsonOf),
  faults: [...new Set(faultsOf(report).map(({ id }) => id))],
  fault_details: report.faults,
  undecided: report.undecided,
  description: report.description,
});
