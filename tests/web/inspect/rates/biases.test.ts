import { expect, test } from 'vitest';
import { inspector } from '../support.ts';
import {
  answer,
  cases,
  config,
  recorded,
  recordedValues,
  said,
  stored,
  tableOf,
} from './support.ts';

const upTo = (count) => Array.from({ length: count }, (_, i) => i);
/** MPT's bias for the last key but one. */
const slopesOf = async (heads) =>
  (await recordedValues(`mpt.${heads}`)).filter((_, i) => i % 6 === 4).map(Math.abs);

test.for(cases.heads)('slopes and biases for %i heads', async (heads) => {
  const right = { kind: 'slopes', heads, faults: [] };
  const wrong = { kind: 'slopes', heads, faults: ['wrong-slopes'] };
  expect(answer([await recorded(`bloom.${heads}`)])).toMatchObject(right);
  expect(answer([await recorded(`mpt.${heads}`)])).toMatchObject(right);
  const slopes = await slopesOf(heads);
  for (const store of Object.values(stored)) expect(answer([store(slopes)])).toMatchObject(right);

  const series = upTo(heads).map((h) => 2 ** ((-8 * (h + 1)) / heads));
  const isPowerOfTwo = Number.isInteger(Math.log2(heads));
  expect(answer([stored.float32(series)])).toMatchObject(isPowerOfTwo ? right : wrong);
  expect(answer([stored.float32(slopes.toReversed())])).toMatchObject(wrong);
  expect(answer([stored.bfloat16(slopes.map((slope) => slope / slopes[0]))])).toMatchObject(wrong);
});

const biasText = (slopes, cell) =>
  JSON.stringify(slopes.map((m) => upTo(5).map((i) => upTo(5).map((j) => cell(m, j - i)))));

test('a bias is read in each form, and its sign and cells are judged', async () => {
  const slopes = await slopesOf(12);
  const faultsOf = async (cell) => answer([await inspector.open(biasText(slopes, cell))]).faults;
  expect(await faultsOf((m, d) => -m * Math.abs(d))).toEqual([]);
  expect(await faultsOf((m, d) => m * d)).toEqual([]);
  expect(await faultsOf((m, d) => m * Math.min(d, 0))).toEqual([]);
  expect(await faultsOf((m, d) => (d > 0 ? -1e9 : m * d))).toEqual([]);
  expect(await faultsOf((m, d) => m * Math.abs(d))).toEqual(['wrong-slopes']);
});

test('slopes are checked against the heads of a config', async () => {
  const bloom = (n_head) => config({ model_type: 'bloom', n_head, hidden_size: 64 * n_head });
  const slopes = stored.float32(await slopesOf(16));
  expect(answer([slopes, bloom(16)])).toMatchObject({ agrees: true });
  expect(said(answer([bloom(32), slopes]))).toMatch('the slopes of a model with 16 heads');
});

test.for(cases.buckets.map((each, index) => [each, index]))(
  'T5 buckets: %j',
  async ([settings, index]) => {
    const buckets = await recordedValues(`buckets.${index}`);
    const right = { kind: 'buckets', faults: [], ...settings };
    expect(answer([await recorded(`buckets.${index}`)])).toMatchObject(right);

    const zero = (buckets.length - 1) / 2;
    const table = (sign) =>
      upTo(zero).map((i) => upTo(zero).map((j) => buckets[zero + sign * (j - i)]));
    if (zero > 300) return;
    expect(answer([tableOf(table(1))])).toMatchObject(right);
    expect(answer([tableOf(table(-1))]).faults).toEqual(['reversed-offsets']);
    const spoiled = table(1);
    spoiled[20][3] += 1;
    expect(answer([tableOf(spoiled)])).toMatchObject({ first_bad_row: 20, first_bad_column: 3 });
  },
);

test('buckets are checked against a config, and compared with others', async () => {
  const index = cases.buckets.findIndex(
    (each) => each.num_buckets === 32 && each.max_distance === 128,
  );
  const buckets = await recorded(`buckets.${index}`);
  const t5 = (settings) => config({ model_type: 't5', ...settings });
  const wrong = { agrees: false, faults: ['wrong-buckets'] };
  expect(answer([buckets, t5()])).toMatchObject({ agrees: true });
  for (const key of ['relative_attention_num_buckets', 'relative_attention_max_distance']) {
    expect(answer([buckets, t5({ [key]: 64 })]), key).toMatchObject(wrong);
    expect(answer([t5(), t5({ [key]: 64 })]), key).toMatchObject(wrong);
  }
  const products = tableOf(upTo(9).map((i) => upTo(9).map((j) => (i * j) % 7)));
  expect(answer([products, t5()])).toMatchObject(wrong);
  expect(answer([buckets, buckets]).relation).toBe('same');
});
