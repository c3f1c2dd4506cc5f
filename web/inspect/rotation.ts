/** Queries or keys before and after RoPE: alone, against a config, or against what was expected. */
import type { RotationResult } from '#wasm/inspect.js';
import { workOn } from '../core/inspect/held.ts';
import type { Config, Fault, Finding, Module, RopeConfig } from '../core/inspect/module.ts';
import { namesOf, printable } from '../core/inspect/names.ts';
import type { Options } from '../core/inspect/options.ts';
import type { Slices } from '../core/slices.ts';
import { pairings } from './config.ts';
import { judged, verdictOf } from './findings.ts';
import { compareWithConfig, ruleOf } from './rates/against-config.ts';
import { statedBase } from './rates/check.ts';
import { type Discrepancy, discrepancies } from './rates/differences.ts';
import { ratesEvidence } from './rates/evidence.ts';
import { kindsOfLayer } from './rates/layer-kinds.ts';
import { readRates, settingsSentence } from './rates/rule.ts';
import type { Numbers, RotationReport, Rule } from './rates/types.ts';
import { axesOf, type Cast, idsOf, noIds, shapeOfInput } from './roles.ts';
import { digits, sentences } from './words.ts';

type Rotated = Cast & { before: Numbers; after: Numbers };
type Result = Omit<RotationResult, 'findings'> & { findings: Finding[] };

function run(
  module: Module,
  { before, after, expected, positions }: Rotated,
  config: Config | undefined,
  rope: RopeConfig | undefined,
  { length }: Options,
): Slices<Result> {
  const shape = shapeOfInput(before);
  const longAxes = (input: Numbers): string =>
    String(shapeOfInput(input).filter((size) => size > 1));
  for (const input of [after, expected ?? after]) {
    if (longAxes(input) === longAxes(before)) continue;
    throw new Error(
      `${namesOf([before])} has the shape [${shape.join(', ')}], and ${namesOf([input])} has [${shapeOfInput(input).join(', ')}]. Save both with their axes in one order`,
    );
  }
  const axes = positions ? axesOf(positions, config) : 1;
  const idShape = positions ? shapeOfInput(positions).slice(axes > 1 ? 1 : 0) : [];
  const context = {
    shape,
    ids: positions ? idsOf(positions, axes) : noIds,
    batch: idShape.length > 1 ? (idShape[0] as number) : 1,
    rope,
    length,
    heads: config?.heads,
  };
  return workOn(
    module,
    { before: before.table, after: after.table, ...(expected && { expected: expected.table }) },
    (a, b, c) =>
      c ? module.startRotationAgainst(context, a, b, c) : module.startRotation(context, a, b),
    (check) => check.result() as Result,
  );
}

const hasOtherRates = ({ findings }: Result): boolean =>
  findings.some(({ id }) => id === 'other-rates');

/** The rule that gives the measured rates, and the settings in which it is not the expected one. */
function ruled(
  module: Module,
  result: Result,
  rope: RopeConfig | undefined,
  options: Options,
): { rule: Rule | undefined; wrong: Discrepancy[] } {
  const { rates, expectedRates, last, findings } = result;
  if (!rates) return { rule: undefined, wrong: [] };
  const differs = hasOtherRates(result);
  const fit = module.fitRule(rates);
  if (rope) {
    const { found, wrong } = compareWithConfig(
      module,
      { rates, fit, least: last + 1 },
      rope,
      options,
    );
    return { rule: findings.length ? found : ruleOf(rope, last + 1), wrong: differs ? wrong : [] };
  }
  const meant = differs && expectedRates && module.fitRule(expectedRates)?.rule;
  const found = meant ? module.nearestRule(rates, meant) : undefined;
  if (!meant || !found) return { rule: fit?.rule, wrong: [] };
  const says = (value: string): string => `the expected output has ${value}`;
  return { rule: found, wrong: discrepancies(module, found, meant, says) };
}

const headlines = {
  config: {
    true: 'The rotation agrees with the config.',
    false: 'The rotation does not agree with the config.',
    null: 'Whether the rotation agrees with the config cannot be told.',
  },
  expected: {
    true: 'The rotation agrees with the expected output.',
    false: 'The rotation does not agree with the expected output.',
    null: 'Whether the rotation agrees with the expected output cannot be told.',
  },
  base: {
    true: 'The rotation has the base that was meant.',
    false: 'The rotation is not the one that was meant.',
    null: 'Whether the rotation has the base that was meant cannot be told.',
  },
};

function describe({ pairing, rates, axis, first, last, gain, unrotated }: Result, rule?: Rule) {
  if (!pairing || !rates) return [];
  return sentences(
    pairings[pairing],
    rule ? settingsSentence(rule) : 'Its rates follow no known rule.',
    axis === undefined
      ? `Every row stands at position ${digits(first)}.`
      : `The angle follows axis ${axis}. The first row stands at position ${digits(first)}, and the latest at ${digits(last)}.`,
    gain !== 1 && `Each pair is multiplied by ${digits(gain, 4)}.`,
    unrotated > 0 && `The first ${unrotated} columns of each head are not rotated.`,
  );
}

const otherLength = {
  field: 'length',
  reason:
    "These are the config's rates for another length of the sequence. State the length to be sure.",
};

const coarse = {
  field: 'rates',
  reason:
    'These numbers have 16 bits or few digits, so a fault in the slow pairs, such as a missing scaling, could go unseen. Float32 or later positions would show it.',
};

const isCoarse = ({ after, expected }: Rotated): boolean =>
  [after, expected ?? after].some(({ table }) => !['float32', 'float64'].includes(table.roundedTo));

/** Findings count the rows along all axes but the last. */
function indexOfRow({ findings, sizes }: Result): string[] {
  const [row] = findings.find(({ id }) => /^wrong-(cell|angle|position)$/.test(id))?.values ?? [];
  if (!row || sizes.length < 2) return [];
  const strideOf = (axis: number): number => sizes.slice(axis + 1).reduce((a, b) => a * b, 1);
  const index = sizes.map((size, axis) => Math.floor(row / strideOf(axis)) % size);
  return [`Row ${row} is the one at the index [${index.join(', ')}].`];
}

function reportOn(
  module: Module,
  parts: Rotated,
  result: Result,
  rope: RopeConfig | undefined,
  options: Options,
  ofConfig: Fault[],
): RotationReport {
  const { rates, expectedRates } = result;
  const { rule, wrong } = ruled(module, result, rope, options);
  const followsLength = ['dynamic', 'longrope'].includes(rope?.scaling.type ?? '');
  const isNamed = wrong.length > 0 || (followsLength && rule);
  const found = judged(result.findings.filter(({ id }) => id !== 'other-rates' || !isNamed));
  found.faults.push(...wrong.map(({ fault }) => fault), ...ofConfig);
  if (hasOtherRates(result) && isNamed && !wrong.length) found.doubts.push(otherLength);

  const against = parts.expected ? 'expected' : rope ? 'config' : options.expectedBase && 'base';
  const own = rates && !rope && readRates(module, rates, options);
  if (own && !parts.expected) found.faults.push(...own.faults);
  if (against === 'base' && own && !own.fit) found.doubts.push(...own.undecided);
  const agrees = verdictOf(found);
  const shape = shapeOfInput(parts.before);
  const alone = rates
    ? `This array of the shape [${shape.join(', ')}] was rotated as RoPE does it.`
    : `How this array of the shape [${shape.join(', ')}] was rotated cannot be told.`;
  const shown = own && against === 'base' ? own.fit?.rule : rule;
  return {
    kind: 'rotation',
    ...(against && { agrees }),
    shape,
    pairing: result.pairing,
    rule: shown,
    axis: result.axis,
    firstPosition: rates && result.first,
    description: [
      against ? headlines[against][`${agrees}`] : alone,
      ...describe(result, shown),
      ...indexOfRow(result),
      ...found.notes,
    ],
    faults: found.faults,
    undecided: [
      ...new Set([
        ...found.doubts,
        ...(agrees && against && isCoarse(parts) ? [coarse] : []),
        ...(own && !parts.expected ? own.undecided : []),
      ]),
    ],
    differences: wrong.map(({ fault, ...difference }) => difference),
    evidence:
      rates &&
      ratesEvidence(module, ['Yours', rates], expectedRates ? ['Expected', expectedRates] : []),
  };
}

/** Where layers differ, any kind of layer will do, unless the name of the file tells which. */
export function* checkRotation(
  module: Module,
  parts: Rotated,
  config: Config | undefined,
  options: Options,
): Slices<RotationReport> {
  const { rope: main } = config ?? {};
  const kinds = config && main && kindsOfLayer({ ...config, rope: main }, parts.after.name);
  let first: RotationReport | undefined;
  for (const { kind, rope } of kinds ? kinds.candidates : [{ kind: '', rope: undefined }]) {
    const result = yield* run(module, parts, config, rope, options);
    const report = reportOn(module, parts, result, rope, options, statedBase(config, options));
    if (kind && report.agrees) {
      report.description[0] = `The rotation agrees with the config's "${printable(kind)}" layers.`;
    }
    if (report.agrees !== false) return report;
    first ??= report;
  }
  return first as RotationReport;
}
