import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { reference } from '../support.ts';
import { safetensors, scratchFolder } from './support.ts';

const root = join(import.meta.dirname, '../../..');
const folder = scratchFolder();
const marian = 'tests/reference/tables/marian_48x32.npy';
const doubled = 'tests/reference/faulty/doubled_exponent.npy';

function inspect(args, input = '') {
  const command = ['web/cli/main.ts', 'inspect', ...args];
  return spawnSync(process.execPath, command, { cwd: root, input, encoding: 'utf8' });
}

const json = (args, input = '') => JSON.parse(inspect([...args, '--json'], input).stdout);

function saved(name, bytes) {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, bytes);
  return path;
}

/** Each tensor is the same 2 × 2 table of zeros. */
const checkpoint = (...names) =>
  safetensors(
    Object.fromEntries(
      names.map((name) => [name, { dtype: 'F32', shape: [2, 2], data_offsets: [0, 16] }]),
    ),
    new Float32Array(4),
  );

test.each([
  [[marian], 0, 'concatenated, sine first, base 10000'],
  [['tests/reference/faulty/overwritten.npy'], 0, 'learned or unexplained'],
  [[doubled], 1, 'Likely slip'],
  [[doubled, '--expect-base', '1e8'], 0, 'base 1e8'],
  [[marian, 'tests/reference/tables/xlm_48x32.npy'], 1, 'concatenated to interleaved'],
  [[marian, doubled], 1, 'The tables differ'],
  [['--help'], 0, 'usage'],
])('%j exits with %i', (args, status, words) => {
  expect(inspect(args)).toMatchObject({
    status,
    stdout: expect.stringContaining(words),
    stderr: '',
  });
});

test.each([
  [[], 'usage'],
  [['missing.npy'], 'missing.npy: there is no such file'],
  [['tests'], 'folder'],
  [['LICENSE'], 'no table'],
  [[marian, '--length', 'long'], '--length must be a number'],
  [[marian, '--colour'], '--colour'],
])('%j exits with 2', (args, cause) => {
  expect(inspect(args)).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(cause),
  });
});

test('a config on standard input, at a given length', () => {
  const example = reference('rope.json').cases.find(({ name }) => name === 'dynamic-long');
  const printed = json(['-', '--length', `${example.seq_len}`], JSON.stringify(example.config));
  expect(printed).toMatchObject({ kind: 'rope', pairing: 'half-split', rotary_dim: 128 });
  expect(printed).toMatchObject({ attention_factor: 1, warnings: [] });
  expect(printed.inv_freq[63] / example.inv_freq[63]).toBeCloseTo(1, 6);
});

test('the user chooses among several position tables, whose names stay text', () => {
  const hostile = 'pos_embed\u001b[2J\nimport os';
  const path = saved('two.safetensors', checkpoint('wpe.weight', hostile, 'other'));
  const { status, stderr } = inspect([path]);
  expect(status).toBe(2);
  expect(stderr).toContain('pos_embed?[2J?import os  F32 [2, 2]\n  wpe.weight');
  expect(json([path, '--tensor', hostile])).toMatchObject({
    tensor: hostile,
    faults: ['all-zero'],
  });
  expect(json([path, '--tensor', 'nope']).error).toContain('no tensor called nope');
});

test('a checkpoint without a table falls back on the config beside it', () => {
  const path = saved('model/model.safetensors', checkpoint('q.weight', 'k.weight'));
  expect(inspect([path])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('stores no tensor'),
  });
  saved('model/config.json', '{"model_type": "marian"}');
  expect(json([path])).toMatchObject({ kind: 'no-rope', model_type: 'marian' });
});

test("a model's folder, or its index, stands for its shards and its config", () => {
  const index = saved('sharded/model.safetensors.index.json', '{"weight_map": {}}');
  saved('sharded/model-00001-of-00002.safetensors', checkpoint('a'));
  saved('sharded/model-00002-of-00002.safetensors', checkpoint('b'));
  saved('sharded/config.json', '{"model_type": "mixtral"}');
  expect(json([dirname(index)])).toMatchObject({ kind: 'rope', base: 1e6 });
  expect(json([index, '--tensor', 'b'])).toMatchObject({ tensor: 'b', shape: [2, 2] });
});
