import { readdirSync, readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createLab } from '../../web/core/lab.ts';
import { at, fromRows } from '../../web/core/matrix.ts';
import { inspectConfig, inspector, inspectTable } from './inspect/support.ts';
import { core, expectClose, wasmBytes } from './support.ts';

const lab = await createLab(wasmBytes('lab'));
const run = lab.start({ steps: 1 });
const paper = core.convention();
const rows = [
  [1, 2],
  [3, 4],
];
const m = fromRows(rows);
const table = inspector.tableOf(m);
const { config } = inspector.readText('{"model_type": "bert"}');
const rope = { pairing: 'adjacent', base: 100 };

test.each([
  ['positions must be a whole number, not 2.7', () => core.sinusoidal(2.7, 8.9, paper)],
  ['positions is far out of range: 4294967299', () => core.sinusoidal(2 ** 32 + 3, 8, paper)],
  ["d must be a whole number, not '8'", () => core.sinusoidal(2, '8', paper)],
  ['convention must be an object, not undefined', () => core.sinusoidal(2, 8)],
  ['gram(table) must be 1, not 2', () => core.gram(m, m)],
  ['row must be a whole number, not NaN', () => core.nearestRow(m, Number.NaN)],
  ['seed must be a whole number from 0 to 4294967295', () => core.randomNormal(1, 1, -1)],
  ["convention has no setting 'layuot'", () => core.convention({ layuot: 'concatenated' })],
  ["convention has no setting 'bse'", () => core.rates(4, { ...paper, bse: 2 })],
  ["convention has no setting 'toString'", () => core.convention({ toString: 1 })],
  ['convention must be an object', () => core.convention('concatenated')],
  ['convention.base must be a finite number', () => core.convention({ base: '500' })],
  ['convention.zeroRow must be a whole number, not null', () => core.convention({ zeroRow: null })],
  ["options has no setting 'casual'", () => core.attend(m, m, m, { casual: true })],
  ['options.causal must be true or false', () => core.attend(m, m, m, { causal: 'false' })],
  ["no setting 'rotarydim'", () => core.rotate(m, [0, 1], { ...rope, rotarydim: 2 })],
  ['positions[1] must be a number, not null', () => core.rotate(m, [0, null], rope)],
  ['table must be a matrix', () => core.gram(rows)],
  ['table.rows must be a whole number', () => core.gram({ ...m, rows: 2.5 })],
  ['table.data[0] must be a number', () => core.gram({ ...m, data: new BigInt64Array(4) })],
  ['projections.value must be a matrix', () => core.selfAttention(m, { query: m, key: m })],
  ['order[1] must be a whole number', () => core.permuteRows(m, [1, 0.5])],
  ['order must be an array', () => core.depthReadings(m, '10', 0, paper).next()],
  ['offsets must be an array', () => core.t5Buckets(3, {})],
  ['word must be a string, not 7', () => core.wordVector(7, 4)],
  ['rows[0] must be an array, not 1', () => fromRows([1, 2])],
  ["rows[0][1] must be a number, not 'x'", () => fromRows([[1, 'x']])],
  ["settings has no setting 'shceme'", () => lab.start({ shceme: 'rope' })],
  ["settings has no setting 'lenght'", () => lab.baselines({ lenght: 8 })],
  ['slopeMultiplier must be a finite number', () => lab.start({ slopeMultiplier: Number.NaN })],
  ['length must be a whole number', () => lab.sample({}, 0, 8.5)],
  ["test has no setting 'ofset'", () => run.evaluate({ ofset: 1 }).next()],
  ["alteration has no setting 'swop'", () => run.read([2], { swop: 'swapped' })],
  ['tokens must be an array', () => run.read(null)],
  ['values must be a matrix', () => inspector.tableOf(rows)],
  ['table.values must be a matrix', () => inspectTable({ values: rows })],
  ["options has no setting 'base'", () => inspectTable(table, { base: 500 })],
  ["options has no setting 'lenght'", () => inspectConfig(config, { lenght: 5 })],
  ["config has no setting 'model_type'", () => inspectConfig({ model_type: 'bert' })],
  ['text must be a string', () => inspector.readText(null)],
  ['source must be a string, a Blob or a File', () => inspector.open(new Uint8Array(4))],
])('%s', async (message, call) => {
  await expect(async () => call()).rejects.toThrow(message);
});

test('plain arrays, other typed arrays, missing optional settings and extra data are accepted', () => {
  for (const data of [[1, 2, 3, 4], Float32Array.of(1, 2, 3, 4)]) {
    expect([...core.gram({ rows: 2, cols: 2, data, name: 'mine' }).data]).toEqual([5, 11, 11, 25]);
  }
  expect([...core.permuteRows(m, Int32Array.of(1, 0)).data]).toEqual([3, 4, 1, 2]);
  expect(core.rates(4, JSON.parse(JSON.stringify(paper)))).toEqual(core.rates(4, paper));
  expect(core.convention({ base: undefined })).toEqual(paper);
  const projections = { ...core.identityProjections(2), name: 'mine' };
  expect(core.selfAttention(m, projections).q).toEqual(m);
});

test('a cell outside a matrix is NaN, and not a cell of another row', () => {
  expect([at(m, 0, 2), at(m, 1, -1), at(m, 2, 0)]).toEqual([Number.NaN, Number.NaN, Number.NaN]);
});

test('the core outlives any number of malformed calls', () => {
  let refusals = 0;
  for (let i = 0; i < 50_000; i++) {
    try {
      core.gram(rows);
    } catch {
      refusals++;
    }
  }
  expect(refusals).toBe(50_000);
  expectClose(core.gram(m).data, [5, 11, 11, 25], 0);
});

const modules = readdirSync('cpp/bindings').filter((name) => !/^shared$|\./.test(name));

test.each(modules)('every function of %s declares its types', async (name) => {
  const path = new URL(`../../build/wasm/modules/${name}.js`, import.meta.url);
  const module = await (await import(path.href)).default({ wasmBinary: wasmBytes(name) });
  const declared = Object.keys(module.declarations()).map((signature) => signature.split('(')[0]);
  const types = readFileSync(path.pathname.replace(/js$/, 'd.ts'), 'utf8');
  const [members] = types.match(/interface EmbindModule {.*\n}/s);
  const bound = [...members.matchAll(/^ {2}(\w+)\(/gm)].map((match) => match[1]);
  const undeclared = bound.filter((each) => !declared.includes(each));
  expect(undeclared.sort()).toEqual(['declarations', 'takeError']);
});

test('any function, given any arguments, returns or throws a plain Error', async () => {
  const junk = [undefined, null, Number.NaN, -1, 0, 1, 2, 2.5, 2 ** 32, 1n, 'x', true, {}, []];
  const sound = [m, fromRows([]), rows, [1, 0], paper, rope, core.identityProjections(2)];
  const args = fc.array(fc.constantFrom(...junk, ...sound), { minLength: 1, maxLength: 5 });
  for (const [name, call] of Object.entries(core)) {
    const property = fc.property(args, (given) => {
      try {
        call(...given);
      } catch (error) {
        expect(error.name, `${name}: ${error.message}`).toBe('Error');
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
  }
});
