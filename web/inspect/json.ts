/** The objects that `posenc inspect --json` prints. docs/inspector-reference.md lists their fields. */

import type { Conversion, Heads, RopeConfig, Sinusoid, Spectrum } from '../core/inspect/module.ts';
import { type ConfigReport, ropeTypeOf } from './config.ts';
import type { PairReport, Report } from './examine.ts';
import { isRated } from './rates/index.ts';
import { ratedJson } from './rates/json.ts';
import type { Findings } from './report.ts';
import type { TableReport } from './table.ts';
import { denominatorName } from './words.ts';

function sinusoidJson(sinusoid: Sinusoid, d: number) {
  const { convention, grid } = sinusoid;
  return {
    layout: convention.layout,
    order: convention.order,
    base: convention.base,
    denominator: denominatorName(convention.denominatorShift),
    first_position: convention.firstPosition,
    position_step: sinusoid.positions.length ? null : convention.positionStep,
    ...(sinusoid.positions.length > 0 && { positions: [...sinusoid.positions] }),
    angle_scale: convention.angleScale,
    zero_row: convention.zeroRow ?? null,
    odd_width: d % 2 === 1 ? convention.oddWidth : null,
    grid: grid ? gridJson(grid, convention.positionStep) : null,
    amplitude: sinusoid.amplitude,
    transposed: sinusoid.transposed,
    pair_lag: sinusoid.lag,
  };
}

function gridJson(grid: NonNullable<Sinusoid['grid']>, columnStep: number) {
  const { rows, columns, firstAxis, rowStep, firstRow, alternates } = grid;
  return {
    ...(rows === columns ? { side: rows } : { rows, columns }),
    first_axis: firstAxis,
    ...(rowStep !== columnStep && { row_step: rowStep }),
    ...(firstRow !== undefined && { first_row: firstRow }),
    ...(alternates && { alternates }),
  };
}

export function tableJson(report: TableReport) {
  const { values, storedAs, rounding } = report.table;
  return {
    kind: report.kind,
    shape: [values.rows, values.cols],
    ...(report.gridShape && { stored_shape: report.gridShape }),
    dtype: storedAs,
    rounding,
    max_error: report.maxError ?? null,
    faults: report.faults.map((fault) => fault.id),
    ...(report.sinusoid && sinusoidJson(report.sinusoid, report.axisWidth)),
    equivalents: report.equivalents.map(({ base, denominatorShift }) => ({
      base,
      denominator: denominatorName(denominatorShift),
    })),
    ...(report.badCells && {
      first_bad_row: report.badCells.firstRow,
      first_bad_column: report.badCells.firstColumn,
      bad_cell_count: report.badCells.count,
    }),
    suspicions: report.suspicions,
    families: report.families,
    undecided: report.undecided,
    fault_details: report.faults,
    description: report.description,
    snippet: report.snippet ?? null,
  };
}

/** A pair that does not turn has no wavelength. */
const finite = (values: Float64Array): (number | null)[] =>
  Array.from(values, (value) => (Number.isFinite(value) ? value : null));

function ropeJson(rope: RopeConfig & Spectrum) {
  return {
    pairing: rope.pairing ?? 'unknown',
    head_dim: rope.headDim,
    rotary_dim: rope.rotaryDim,
    unrotated_dim: rope.unrotated,
    base: rope.base,
    rope_type: ropeTypeOf(rope),
    factor: rope.scaling.factor,
    mrope_section: rope.sections.length ? rope.sections : null,
    mrope_interleaved: rope.sections.length && rope.knowsSections ? rope.interleavesSections : null,
    attention_factor: rope.attentionFactor,
    softmax_scale_multiplier: rope.logitFactor,
    inv_freq: [...rope.rates],
  };
}

export function configJson(report: ConfigReport) {
  const { kind, format, missing, warnings, description } = report;
  const common = {
    kind,
    format,
    model_type: report.modelType || null,
    scheme_id: report.schemeId,
    faults: [],
    warnings,
    missing,
    not_understood: report.notUnderstood,
    description,
  };
  if (report.kind === 'no-rope') return { ...common, scheme: report.scheme || null };
  return {
    ...common,
    ...ropeJson(report),
    context_length: report.contextLength ?? null,
    length: report.length,
    wavelengths: finite(report.wavelengths),
    unscaled_wavelengths: finite(report.unscaledWavelengths),
    layers: report.layers.map((layer) => ({
      kind: layer.kind || null,
      indices: layer.indices.length ? layer.indices : null,
      rope: layer.rope ? ropeJson(layer.rope) : null,
    })),
  };
}

function paddedTable(conversion: Conversion | undefined) {
  if (conversion?.paddingRow === undefined) return null;
  return conversion.firstIsPadded ? 'first' : 'second';
}

const headsJson = ({ count, width, rotated, firstRotated, pairing }: Heads) => ({
  heads: count,
  head_dim: width,
  rotary_dim: rotated,
  first_rotated_coordinate: firstRotated,
  pairings: pairing === 'adjacent' ? ['adjacent', 'half-split'] : ['half-split', 'adjacent'],
});

function comparisonJson(report: PairReport) {
  const { rearrangement, heads, difference } = report;
  const conversion = report.conversion ?? rearrangement?.conversion;
  const faults = ([report, ...report.sides] as Findings[]).flatMap((side) => side.faults ?? []);
  return {
    kind: 'comparison',
    relation: report.relation,
    row_offset: conversion?.rowOffset ?? null,
    permutation: conversion?.order.length ? conversion.order : null,
    shared_rows: conversion?.sharedRows ?? null,
    padding_row: conversion?.paddingRow ?? null,
    padded_table: paddedTable(conversion),
    factor: conversion ? (rearrangement?.factor ?? 1) : null,
    row_permutation: rearrangement?.rowOrder.length ? rearrangement.rowOrder : null,
    ...(heads && headsJson(heads)),
    first_differing_row: difference?.firstRow ?? null,
    first_differing_column: difference?.firstColumn ?? null,
    differing_settings: report.settings,
    faults: [...new Set(faults.map(({ id }) => id))],
    ...(report.faults && { fault_details: report.faults }),
    max_error: conversion?.maxError ?? report.directGap ?? null,
    description: report.description,
    snippet: report.snippet ?? null,
    tables: report.sides.map(jsonOf),
  };
}

export function jsonOf(report: Report): object {
  const { agrees, faults } = report as Findings;
  // Of all kinds, a config alone has a fault only against a stated base.
  const stated = faults &&
    'format' in report && { faults: faults.map(({ id }) => id), fault_details: faults };
  return { ...fieldsOf(report), ...stated, ...(agrees !== undefined && { agrees }) };
}

function fieldsOf(report: Report): object {
  if (isRated(report)) return ratedJson(report, (inner) => jsonOf(inner as Report));
  switch (report.kind) {
    case 'sinusoidal':
    case 'other':
      return tableJson(report);
    case 'rope':
    case 'no-rope':
      return configJson(report);
    case 'comparison':
      return comparisonJson(report);
  }
}
