/** The samples of tests/reference/reports that are tables or weights, with the manifest's answers. */
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { reference } from '../support.ts';
import { expectAnswers, inspected } from './generated.ts';

const pathOf = (sample) => join(import.meta.dirname, '../../reference/reports', `${sample}.npy`);

const sound = (fields) => ({ kind: 'sinusoidal', faults: [], ...fields });
const suspected = (...ids) => sound({ suspicions: ids.map((id) => ({ id })) });
const badAt = (row, column) => ({
  faults: ['bad-cells'],
  base: 10000,
  first_bad_row: row,
  first_bad_column: column,
});
const cache = (base) => sound({ base, families: [{ id: 'rope-cache' }] });
const schedule = (order) => sound({ base: 10000, order, position_step: null });
const cycling = { first_position: 1, grid: { side: 12, first_axis: 'column', alternates: true } };

/** The samples, the fields of their answer, and words of it. */
const answers = [
  ['slips/paper', sound({ base: 10000, suspicions: [] })],
  ['slips/minus_missing', { faults: ['negated-exponent'] }],
  ['slips/exponent_halved', { ...suspected('halved-exponent', 'corner'), base: 100 }],
  ['slips/log10', { ...suspected('log10'), base: expect.closeTo(54.6, 1) }],
  ['slips/times_8', { ...suspected('embedding-scale'), amplitude: 8 }],
  ['slips/transposed', { faults: ['transposed'] }],
  ['slips/one_cell', { ...badAt(50, 7), bad_cell_count: 1 }],
  ['slips/cosines_unfilled', badAt(0, 1), 'The cosines are 0'],
  ['slips/sine_twice', { ...badAt(0, 1), undecided: [{ field: 'kind' }] }, 'each sine twice'],
  ['slips/own_rates', { kind: 'custom-sinusoid', faults: [] }],
  ['slips/corner_of_512', suspected('corner'), 'width 512'],
  ['slips/paper slips/transposed', { relation: 'transposed' }],
  ['slips/paper slips/times_8', { relation: 'scaled', factor: 8 }],
  ['slips/paper slips/exponent_halved', { relation: 'different', differing_settings: ['base'] }],
  ['slips/paper slips/one_cell', { first_differing_row: 50, first_differing_column: 7 }],
  ['denominator_is_length/table_faulty', { ...suspected('denominator-is-length'), base: 1e6 }],
  ['denominator_is_length/table_right', sound({ base: 10000, suspicions: [] })],
  ['large_bases/cache_base_1e8', cache(1e8)],
  ['large_bases/cache_base_3e9', cache(expect.closeTo(3.6e9, -8))],
  ['grid_axes/table_faulty', sound({ grid: { rows: 8, columns: 6 } }), 'column by column'],
  ['grid_axes/table_right', sound({ grid: { rows: 6, columns: 8 } })],
  [
    'grid_axes/table_faulty grid_axes/table_right',
    { differing_settings: ['grid'] },
    '8 rows of 6 patches, and the second 6 rows of 8',
  ],
  ['channels_first/buffer_faulty', { ...cycling, faults: ['implausible-base'] }],
  ['channels_first/buffer_right', sound({ ...cycling, base: 10000 }), 'sin x, cos x, sin y, cos y'],
  ['channels_first/one_axis_faulty', { faults: ['implausible-base'], first_position: 1 }],
  ['channels_first/buffer_faulty channels_first/buffer_right', { differing_settings: ['base'] }],
  ['uneven_timesteps/schedule_faulty', schedule('sin-first'), 'unevenly spaced'],
  ['uneven_timesteps/schedule_right', schedule('cos-first')],
  [
    'uneven_timesteps/schedule_faulty uneven_timesteps/schedule_right',
    { relation: 'permuted', faults: [] },
    'two halves of each row are swapped',
  ],
  ['rows_not_permuted/wq_faulty', { kind: 'other', faults: [] }],
  ['rows_not_permuted/wq_right', { kind: 'other', faults: [] }],
  [
    'rows_not_permuted/wq_faulty rows_not_permuted/wq_right',
    { relation: 'rows-permuted', heads: 4, head_dim: 16, pairings: ['half-split', 'adjacent'] },
  ],
];

test('each sample gets its right answer, and its snippet runs', () =>
  expectAnswers(
    answers.map(([samples, expected, ...says]) => ({
      paths: samples.split(' ').map(pathOf),
      expected,
      says,
    })),
  ));

test('no sample of these folders is left out', () => {
  const tested = new Set(answers.flatMap(([samples]) => samples.split(' ')));
  const folders = new Set([...tested].map((sample) => sample.split('/')[0]));
  const left = reference('reports/manifest.json')
    .cases.filter(({ folder }) => folders.has(folder))
    .flatMap(({ folder, files }) => files.map((file) => `${folder}/${file.replace('.npy', '')}`))
    .filter((sample) => !tested.has(sample));
  expect(left).toEqual([]);
});

test.each([
  ['slips/paper', 10000, [], ''],
  ['slips/paper', 500000, ['wrong-base'], 'usual 10000 stands in'],
  ['slips/exponent_halved', 10000, ['wrong-base'], 'exponent is −i/d'],
  ['slips/log10', 10000, ['wrong-base'], 'log10'],
  ['slips/corner_of_512', 10000, [], 'width 512'],
  ['denominator_is_length/table_faulty', 10000, ['wrong-base'], 'number of rows, 128'],
  ['large_bases/cache_base_1e8', 1e8, [], ''],
  ['large_bases/cache_base_1e8', 10000, ['wrong-base'], 'doubled again'],
])('%s, where base %d was meant', async (sample, expectedBase, faults, words) => {
  const json = await inspected([pathOf(sample)], { expectedBase });
  expect(json.faults).toEqual(faults);
  expect(JSON.stringify(json)).toContain(words);
});
