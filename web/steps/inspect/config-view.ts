import { html, nothing, type TemplateResult } from 'lit';
import { printable } from '../../core/inspect/names.ts';
import { type LayerReport, ropeTypeOf } from '../../inspect/config.ts';
import type { ConfigReport, RopeReport } from '../../inspect/index.ts';
import { chartView, type Series } from '../../views/chart/index.ts';
import { largestSize } from '../../views/colour.ts';
import { whole } from '../../views/format.ts';
import { indices } from '../../views/matrix/spec.ts';
import { readoutsView, tableView } from '../../views/table.ts';
import { remarkView, sentencesView } from './remarks.ts';

const mostPairsListed = 256;

const pairings = { adjacent: 'Adjacent', 'half-split': 'Half-split', unknown: 'Unknown' };

/** Pairs that stand still have no wavelength, and come last. */
const turning = (wavelengths: Float64Array): Float64Array => wavelengths.filter(Number.isFinite);

function layerSeries({ kind, indices, rope }: LayerReport): Series[] {
  const name = kind ? printable(kind) : `Layer ${indices[0]} and those like it`;
  return rope ? [{ name, y: turning(rope.wavelengths) }] : [];
}

function seriesOf({ layers, wavelengths, unscaledWavelengths, scaling }: RopeReport): Series[] {
  const byLayer = layers.flatMap(layerSeries);
  if (byLayer.length > 1) {
    return byLayer.map((series, i) => ({ ...series, ...(i % 2 === 1 && { kind: 'dashed' }) }));
  }
  if (scaling.type === 'default') return [{ name: 'Wavelength', y: turning(wavelengths) }];
  return [
    { name: 'After scaling', y: turning(wavelengths) },
    { name: 'Before scaling', y: turning(unscaledWavelengths), kind: 'dashed' },
  ];
}

function wavelengthChart(rope: RopeReport): TemplateResult {
  const { contextLength } = rope;
  const series = seriesOf(rope);
  if (contextLength !== undefined) {
    const y = new Float64Array(Math.max(...series.map(({ y }) => y.length))).fill(contextLength);
    series.push({ name: `Context length, ${whole(contextLength)}`, y, kind: 'dotted', colour: 7 });
  }
  const decades = Math.max(1, Math.ceil(Math.log10(largestSize(...series.map(({ y }) => y)))));
  return chartView({
    title: 'Each pair’s wavelength',
    x: { label: 'pair i' },
    y: { label: 'tokens in one turn', log: true, domain: [1, 10 ** decades] },
    series,
  });
}

function pairsView({ rates, wavelengths, unscaledWavelengths }: RopeReport): TemplateResult {
  const count = Math.min(turning(wavelengths).length, mostPairsListed);
  return html`<details>
    <summary>The frequencies, pair by pair</summary>
    ${tableView({
      title: count < rates.length ? `The first ${count} pairs` : 'Every pair',
      head: ['Pair', 'Radians per token', 'Wavelength before', 'Wavelength after'],
      rows: indices(count).map((i) => [
        String(i),
        ...[rates, unscaledWavelengths, wavelengths].map((list) => ({
          value: list[i] ?? Number.NaN,
        })),
      ]),
    })}
  </details>`;
}

const ropeView = (rope: RopeReport): TemplateResult =>
  html`${readoutsView(
    ['Pairing', { text: pairings[rope.pairing ?? 'unknown'] }],
    ['Rotated width $r$', { value: rope.rotaryDim }],
    ['Base', { value: rope.base }],
    ['Scaling', { text: ropeTypeOf(rope) }],
    ['Attention factor', { value: rope.attentionFactor }],
  )}
  ${wavelengthChart(rope)}
  ${pairsView(rope)}`;

export const configView = (report: ConfigReport): TemplateResult =>
  html`${report.warnings.map((warning) => remarkView('Warning', warning))}
    ${report.kind === 'rope' ? ropeView(report) : nothing}
    ${sentencesView(report.description.slice(report.kind === 'rope' ? 1 : 0))}`;
