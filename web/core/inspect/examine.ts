/** From opened inputs to the one report that the page, the command and the API all give. */
import { refuse } from '../conform.ts';
import { type Slices, within } from '../slices.ts';
import { type ConfigReport, inspectConfig } from './config.ts';
import type { Module } from './module.ts';
import { named, namesOf, partNamed } from './names.ts';
import { byName, namesakesIn } from './namesakes.ts';
import type { Content } from './open.ts';
import { checkedOptions, type Options } from './options.ts';
import { type Pair, pairOf } from './pair.ts';
import { judgedAlone, type RatedReport, readJoined, readRated, relate } from './rates/index.ts';
import { studyGrid, studyTable, type TableReport } from './table.ts';
import { headFaults } from './weights.ts';

export type Report = TableReport | ConfigReport | PairReport | RatedReport;

export interface PairReport extends Pair<Report> {}

const lateCache =
  'If this is a RoPE cache that does not start at position 0, bring its config too, and its first position can be found.';

function* one(module: Module, input: Content, options: Options): Slices<Report> {
  if (input.kind === 'config') return inspectConfig(module, input.config, options);
  const grid = input.kind === 'array' ? yield* studyGrid(module, input, options) : undefined;
  const known = grid ?? (yield* readRated(module, input, options));
  if (known) return known;
  if (input.kind === 'array') throw new Error(input.obstacle);
  const report = yield* studyTable(module, input.table, options);
  if (report.sinusoid && !report.badCells) return report;
  const joined = yield* readJoined(module, input, options);
  if (!joined && !report.sinusoid && partNamed(input.name)) report.description.push(lateCache);
  return joined ?? report;
}

function* alone(module: Module, input: Content, options: Options): Slices<Report> {
  const report = yield* one(module, input, options);
  return report.kind === 'rope-cache' ? yield* judgedAlone(module, report) : report;
}

function* twoTables(
  module: Module,
  inputs: Content[],
  options: Options,
): Slices<PairReport | undefined> {
  const [a, b, ...others] = inputs;
  if (!a || !b || others.length || a.kind === 'config' || b.kind === 'config') return undefined;
  const first = yield* within(0, 0.3, one(module, a, options));
  const second = yield* within(0.3, 0.6, one(module, b, options));
  return yield* within(0.6, 1, pairOf(module, [a, b], [first, second]));
}

/** Two copies of a query or key matrix, whose heads a config can confirm. */
function* twoWeights(module: Module, inputs: Content[]): Slices<PairReport | undefined> {
  const rope = inputs.find((input) => input.kind === 'config')?.config.rope;
  const matrices = inputs.filter(({ kind }) => kind === 'table');
  const pair = rope && inputs.length === 3 ? yield* twoTables(module, matrices, {}) : undefined;
  if (!rope || !pair?.heads) return undefined;
  const faults = headFaults(pair.heads, rope);
  if (!faults.length) pair.description.push('The width of the heads agrees with the config.');
  return { ...pair, faults };
}

function* several(module: Module, inputs: Content[], options: Options): Slices<Report> {
  if (inputs.length > 2 && namesakesIn(inputs).length) {
    return yield* byName(inputs, (pair) => several(module, pair, options));
  }
  const all = named(inputs);
  const related = yield* relate(module, all, options, (input) => one(module, input, {}));
  const isUnread = related?.kind === 'check' && related.agrees === undefined;
  const weights = isUnread ? yield* within(1, 1, twoWeights(module, all)) : undefined;
  const report = weights ?? related ?? (yield* twoTables(module, all, options));
  if (report) return report;
  const configs = all.filter(({ kind }) => kind === 'config');
  throw new Error(
    configs.length
      ? `${namesOf(configs)} are each a config. Bring two configs alone, or one with the numbers to check against it`
      : `${namesOf(all)} are more than two things to compare. Bring two, of which each may be a cache's cosines and sines, or add a config to check them all against`,
  );
}

const isContent = (input: Content): boolean =>
  typeof input?.kind === 'string' && (input.kind as string) !== 'checkpoint';

export function examine(module: Module, inputs: Content[], options: Options): Slices<Report> {
  if (!Array.isArray(inputs) || !inputs.length || !inputs.every(isContent)) {
    refuse('inputs must be a list of the tables and configs that open gives', inputs);
  }
  const asked = checkedOptions(options);
  return inputs.length === 1
    ? alone(module, inputs[0] as Content, asked)
    : several(module, inputs, asked);
}
