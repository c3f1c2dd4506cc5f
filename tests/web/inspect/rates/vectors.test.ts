/** Vectors of rates from transformers: right ones pass, and each wrong setting is named. */
import { expect, test } from 'vitest';
import { inspector } from '../support.ts';
import { answer, cases, config, plainRates, recordedValues, said, stored } from './support.ts';

const rope = await Promise.all(
  cases.rope.map(async (each, index) => {
    const { rope_theta: base, hidden_size: width, rope_scaling: scaling } = each.config;
    const label = `${index}: ${scaling.rope_type}, width ${width}, base ${base}`;
    return {
      ...each,
      base,
      width,
      scaling,
      label,
      rates: await recordedValues(`inv_freq.${index}`),
    };
  }),
);
const storages = Object.keys(stored);

test.for(storages)('right rates in %s have no fault, and agree with their config', (storage) => {
  for (const { rates, config: settings, length, label } of rope) {
    const vector = stored[storage](rates);
    expect.soft(answer([vector]), label).toMatchObject({ kind: 'rates', faults: [] });
    for (const options of length ? [{}, { length }] : [{}]) {
      expect.soft(answer([vector, config(settings)], options).faults, label).toEqual([]);
    }
  }
});

test.for(['float32', 'printed', 'bfloat16'])('%s rates show their own settings', (storage) => {
  for (const { rates, base, width, scaling, label } of rope) {
    if (['dynamic', 'longrope'].includes(scaling.rope_type)) continue;
    const json = answer([stored[storage](rates)]);
    const open = json.undecided.map(({ field }) => field);
    // With no pair past its ramp, a scaling hides its factor.
    const isWhole = rates.at(-2) * (scaling.factor ?? 1) < 1.001 * plainRates(base, width).at(-2);
    expect.soft(json, label).toMatchObject({
      base,
      rotary_dim: width,
      ...(isWhole && { factor: scaling.factor ?? 1 }),
      ...(isWhole && !open.includes('rope_type') && { rope_type: scaling.rope_type }),
    });
  }
});

const scalingWith = (settings, change) => ({
  ...settings,
  rope_scaling: { ...settings.rope_scaling, ...change },
});
const ramps = ['llama3', 'yarn'];
/** The setting, the types that have it, and a config in which it is otherwise. */
const changes = [
  [
    'rope_theta',
    ['default', 'linear', 'longrope', ...ramps],
    (c) => ({ ...c, rope_theta: 2 * c.rope_theta }),
  ],
  ['factor', ['linear', ...ramps], (c) => scalingWith(c, { factor: 2 * c.rope_scaling.factor })],
  ['rope_type', ['linear', ...ramps], (c) => ({ ...c, rope_scaling: null })],
  [
    'original_max_position_embeddings',
    ramps,
    (c) => scalingWith(c, { original_max_position_embeddings: 256 }),
  ],
  [
    'rotary_dim',
    ['default', 'linear', ...ramps],
    (c) => ({ ...c, hidden_size: 2 * c.hidden_size }),
  ],
];

test.for(changes)(
  'a config with another %s disagrees, for that reason',
  ([setting, types, change]) => {
    for (const [
      index,
      { rates, config: settings, scaling, label, base, width, length },
    ] of rope.entries()) {
      if (!types.includes(scaling.rope_type)) continue;
      const isUnscaled = rates.at(-1) > 0.9 * plainRates(base, width).at(-1);
      if (isUnscaled && ['factor', 'rope_type'].includes(setting)) continue;
      const storage = ['float32', 'printed', 'bfloat16'][index % 3];
      const json = answer([config(change(settings)), stored[storage](rates)], { length });
      expect.soft(json.agrees, label).toBe(false);
      expect
        .soft(
          json.differences.map((each) => each.setting),
          `${label}, ${storage}`,
        )
        .toEqual([setting]);
    }
  },
);

test('one rate that is off by 2% is never passed', () => {
  for (const [index, { rates, config: settings, label, length }] of rope.entries()) {
    const pair = index % rates.length;
    const wrong = stored[index % 2 ? 'float32' : 'bfloat16'](rates.with(pair, 0.98 * rates[pair]));
    const json = answer([wrong, config(settings)], { length });
    expect.soft(json, label).toMatchObject({ agrees: false, differing_pairs: [pair] });
  }
});

const plain = plainRates(10000, 64);
const llama = { model_type: 'llama', hidden_size: 64, num_attention_heads: 1, rope_theta: 10000 };

test('NTK scaling is another base, and is named where its factor is round', () => {
  const json = answer([stored.float32(plainRates(10000 * 4 ** (64 / 62), 64))]);
  expect(json).toMatchObject({ rope_type: 'default', faults: [] });
  expect(said(json)).toMatch('base 10000 with NTK scaling by 4');
});

test("LongRoPE's rates follow no rule by themselves, and the wrong list is a fault", () => {
  const long = rope.find(
    ({ scaling, length, width }) => scaling.long_factor && length && width > 32,
  );
  const vector = stored.float32(long.rates);
  expect(answer([vector])).toMatchObject({ rope_type: 'unknown', base: null });
  expect(said(answer([vector]))).toMatch('LongRoPE');
  expect(answer([vector, config(long.config)], { length: 100 }).faults).toEqual(['wrong-scaling']);
});

test('slips in a vector are named with no config', () => {
  expect(answer([stored.float32(plain.map((w) => 1 / w))]).faults).toEqual(['rising-rates']);
  expect(answer([stored.float32(plain.with(9, 0.07))])).toMatchObject({
    base: 10000,
    faults: ['bad-cells'],
    first_bad_column: 9,
  });
});

test('repeated and padded rates are read', () => {
  const read = (values) => answer([stored.float32(values)]);
  const common = { base: 10000, rotary_dim: 64, faults: [] };
  expect(read([...plain, ...plain])).toMatchObject({ ...common, pairing: 'half-split' });
  expect(read(plain.flatMap((w) => [w, w]))).toMatchObject({ ...common, pairing: 'adjacent' });
  expect(read([...plain, ...Array(8).fill(0)])).toMatchObject({ ...common, still_pairs: 8 });
});

test('rates that no setting explains are plainly called so', () => {
  const even = plain.map((_, i) => 1 - i / 33);
  const json = answer([stored.float32(even), config(llama)]);
  expect(json).toMatchObject({ agrees: false, faults: ['wrong-rates'], differences: [] });
});

test('a stated base counts against a config too', () => {
  const inputs = [stored.float32(plain), config(llama)];
  expect(answer(inputs, { expectedBase: 10000 }).agrees).toBe(true);
  expect(answer(inputs, { expectedBase: 500000 }).faults).toEqual(['wrong-base']);
});

test('other vectors are left alone', () => {
  for (const text of ['0.3 -1.2 0.8 2.1', '0 1 2 3 4 5', '3 3 3 3 3', '0.9 0.5 0.2']) {
    expect(answer([inspector.readText(text)]).kind, text).toBe('other');
  }
});

test('two configs are compared past their trained length', () => {
  const dynamic = (factor) =>
    config({ ...llama, max_position_embeddings: 4096, rope_scaling: { type: 'dynamic', factor } });
  expect(answer([dynamic(2), dynamic(2)]).agrees).toBe(true);
  expect(answer([dynamic(2), dynamic(4)]).differences).toEqual([
    { setting: 'factor', found: 2, expected: 4 },
  ]);
});

test.for([
  ['counted from 1', (i) => 10000 ** (-(i + 1) / 32)],
  ['doubled again', (i) => 10000 ** (-i / 16)],
  ['is −i/d', (i) => 10000 ** (-i / 64)],
  ['linspace', (i) => 10000 ** (-i / 31)],
  ['Integer division', () => 1],
  ['minus sign', (i) => 10000 ** (i / 32)],
  ['reverse order', (i) => plain[31 - i]],
])('against a config, a slip is named: %s', ([words, rate]) => {
  const json = answer([stored.float32(plain.map((_, i) => rate(i))), config(llama)]);
  expect(json.faults).toHaveLength(1);
  expect(said(json)).toMatch(words);
});
