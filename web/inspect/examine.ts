/** From opened inputs to the one report that the page, the command and the API all give. */

import { recordOf, refuse } from '../core/conform.ts';
import type { Module } from '../core/inspect/module.ts';
import { named, namesOf, partNamed } from '../core/inspect/names.ts';
import type { Content } from '../core/inspect/open.ts';
import { checkedOptions, type Options } from '../core/inspect/options.ts';
import { type Slices, within } from '../core/slices.ts';
import { type ConfigReport, inspectConfig } from './config.ts';
import { checkIds } from './ids.ts';
import { byName, namesakesIn } from './namesakes.ts';
import { type Pair, pairOf } from './pair.ts';
import { checkNumbers, statedBase, together, withWarnings } from './rates/check.ts';
import { judgedAlone, type RatedReport, readJoined, readRated, relate } from './rates/index.ts';
import { holdsIntegers } from './rates/read.ts';
import { isOpen } from './rates/rule.ts';
import { isRated, type Numbers } from './rates/types.ts';
import { isVector } from './rates/vector.ts';
import type { Findings } from './report.ts';
import { type Cast, cast, holdsWholeNumbers } from './roles.ts';
import { checkRotation } from './rotation.ts';
import { studyGrid, studyTable, type TableReport } from './table.ts';
import { headFaults } from './weights.ts';

export type Report = TableReport | ConfigReport | PairReport | RatedReport;

export interface PairReport extends Pair<Report> {}

const lateCache =
  'If this is a RoPE cache that does not start at position 0, bring its config too, and its first position can be found.';

const asIds =
  'These are whole numbers, which may be position IDs. To check them, name them with --positions or with the menu beside their file, and bring their mask and the config.';

const mayBeIds = (input: Numbers): boolean =>
  holdsWholeNumbers(input) && input.table.values.data.subarray(0, 2 ** 16).some((id) => id > 1);

function* one(module: Module, input: Content, options: Options): Slices<Report> {
  if (input.kind === 'config') return inspectConfig(module, input.config, options);
  const grid = input.kind === 'array' ? yield* studyGrid(module, input, options) : undefined;
  const known = grid ?? (yield* readRated(module, input, options));
  if (known) return known;
  if (input.kind === 'array' && !holdsIntegers(input)) throw new Error(input.obstacle);
  const report = yield* studyTable(module, input.table, options);
  if (mayBeIds(input)) return { ...report, faults: [], description: [asIds, ...input.table.notes] };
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
  const isUnread = related?.kind === 'check' && related.agrees === null;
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

/** A rotation or caches, with their position IDs and the mask of those. */
function* withRoles(module: Module, parts: Cast, options: Options): Slices<Report> {
  const { before, after, positions, mask, others } = parts;
  const configs = others.flatMap((input) => (input.kind === 'config' ? [input] : []));
  const numbers = others.flatMap((input) => (input.kind === 'config' ? [] : [input]));
  if (configs.length > 1) throw new Error(`${namesOf(configs)} are each a config. Bring one`);
  const config = configs[0]?.config;
  const told = { config, positions, length: options.length };
  const checks: [Report, Numbers[]][] = [];
  if (before && after) {
    if (config && !config.rope)
      throw new Error('the config states no RoPE to check a rotation against');
    const rotation = { ...parts, before, after };
    // What agrees with the expected output must still agree with the config.
    const first = parts.expected && (yield* checkRotation(module, rotation, undefined, options));
    const isOver = first && !(first.agrees && config);
    const plain = { ...rotation, expected: undefined };
    const report = isOver ? first : yield* checkRotation(module, plain, config, options);
    if (first && !isOver) report.description.push('It agrees with the expected output.');
    checks.push([report, [after]]);
    if (numbers.length && !config) {
      throw new Error(
        `${namesOf(numbers)} has no role in the rotation. Name its role, or add a config to check it against`,
      );
    }
  }
  if (numbers.length) {
    const examine = (input: Numbers) => one(module, input, {});
    checks.push([yield* checkNumbers(module, numbers, told, options, examine), numbers]);
  }
  if (
    positions &&
    (mask || (!before && numbers.every(isVector) && !numbers.some(({ name }) => partNamed(name))))
  )
    checks.push([checkIds(module, positions, mask, config), [positions]]);
  const [reports, names] = [checks.map(([report]) => report), checks.map(([, of]) => namesOf(of))];
  const [only, ...more] = reports;
  return withWarnings(more.length ? together(reports, names, told) : (only as Report), config);
}

const noBase = 'These numbers show no base to compare with the one that was meant.';

/** A stated base makes a check of what would else be a description. */
function againstBase(report: Report, inputs: Content[], options: Options): Report {
  const [input] = inputs;
  if (options.expectedBase === undefined || (report as Findings).agrees !== undefined)
    return report;
  const faults =
    input?.kind === 'config' ? statedBase(input.config, options) : (report as Findings).faults;
  const hasBase =
    isRated(report) && 'rates' in report
      ? report.fit && !isOpen(report.fit.bases)
      : ['sinusoidal', 'rope'].includes(report.kind);
  const agrees = faults?.length ? false : hasBase ? true : null;
  const description = [...(agrees === null ? [noBase] : []), ...report.description];
  return { ...report, faults, agrees, description } as Report;
}

function* examined(module: Module, inputs: Content[], options: Options): Slices<Report> {
  const parts = cast(inputs.length > 1 ? named(inputs) : inputs);
  const report =
    parts.others.length < inputs.length
      ? yield* withRoles(module, parts, options)
      : inputs.length === 1
        ? yield* alone(module, inputs[0] as Content, options)
        : yield* several(module, inputs, options);
  return againstBase(report, inputs, options);
}

const isContent = (input: Content): boolean =>
  typeof input?.kind === 'string' && (input.kind as string) !== 'checkpoint';

export function examine(module: Module, inputs: Content[], options: Options): Slices<Report> {
  if (!Array.isArray(inputs) || !inputs.length || !inputs.every(isContent)) {
    refuse('inputs must be a list of the tables and configs that open gives', inputs);
  }
  for (const input of inputs) {
    if (input.kind !== 'config') recordOf(module.fieldsOf('Table'), input.table, 'table');
  }
  return examined(module, inputs, checkedOptions(options));
}
