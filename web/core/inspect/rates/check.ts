/** Anything against a config. */

import { type Slices, within } from '../../slices.ts';
import type { Config, Fault, Module, RopeConfig } from '../module.ts';
import { namesOf, partNamed } from '../names.ts';
import type { Options } from '../options.ts';
import type { Findings } from '../report.ts';
import type { TableReport } from '../table.ts';
import { digits } from '../words.ts';
import { type Checked, ratesAgainst } from './against-config.ts';
import { imaginaryOf } from './cells.ts';
import { headline } from './headline.ts';
import { readLateCache } from './late.ts';
import { withPartsJoined } from './parts.ts';
import { holdsIntegers, readCache, readRated } from './read.ts';
import { slopesReport, usualMaximum, withMaximum } from './slopes.ts';
import { configAgainst, isSecondChecked } from './two-configs.ts';
import { type CheckReport, isRated, type Numbers, type RatesReport } from './types.ts';
import { isVector, readVector } from './vector.ts';
import { biasesAgainst, withoutRope, wrongScheme } from './without-rope.ts';

/** What the inspector says of one input by itself. */
export type Examine = (input: Numbers) => Slices<Findings>;

const hasRope = (config: Config): config is Config & { rope: RopeConfig } => !!config.rope;

const nothing: Checked = {
  description: [],
  faults: [],
  undecided: [],
  differences: [],
  evidence: undefined,
};

const notRope: Fault = {
  id: 'not-rope',
  finding:
    "The config asks for RoPE, and these numbers are not rates, nor a cache from position 0, nor the config's cache from a later position.",
  slip: 'They may be a later slice with other rates or another gain, positions that are not consecutive, the angles themselves, rotated queries, or a learned table.',
  fix: 'Bring inv_freq, or the cosines or sines for positions 0, 1, 2, … For a late slice with dynamic scaling, state the length of the sequence.',
};

/** The fault, if any, of a base that the user stated and the config does not have. */
function statedBase({ rope }: Config, { expectedBase }: Options): Fault[] {
  if (!rope || expectedBase === undefined || expectedBase === rope.base) return [];
  const [meant, stated] = [digits(expectedBase), digits(rope.base)];
  return [
    {
      id: 'wrong-base',
      finding: `The base ${meant} was meant, and the config says ${stated}.`,
      slip: 'The config is not the one that was meant, or has lost its base.',
      fix: `Set rope_theta to ${meant}.`,
    },
  ];
}

/** A sinusoid that starts late or has a padding row is read again from position 0. */
function* ratesOfSinusoid(module: Module, report: Findings): Slices<RatesReport | undefined> {
  const { sinusoid, table } = report as Partial<TableReport>;
  if (!sinusoid || !table || sinusoid.grid || sinusoid.transposed) return undefined;
  const convention = { ...sinusoid.convention, firstPosition: 0, zeroRow: undefined };
  const even = { ...sinusoid, convention, positions: new Float64Array() };
  const values = module.rebuild(even, 64, table.values.cols, 1, 1);
  const cache = yield* readCache(module, { kind: 'table', table: module.makeTable(values) }, {});
  if (!cache?.cache) return undefined;
  return {
    ...cache,
    input: { kind: 'table', table },
    cache: { ...cache.cache, firstPosition: sinusoid.convention.firstPosition },
    faults: [...cache.faults, ...(report.faults ?? [])],
  };
}

function* subjectOf(
  module: Module,
  input: Numbers,
  config: Config,
  options: Options,
  examine: Examine,
): Slices<Findings> {
  const late = () => readLateCache(module, input, config, options);
  if (isVector(input) && !imaginaryOf(input)) {
    const { trend, rates } = module.readVector(input.table);
    const areSlopes = config.schemeId === 'alibi' && trend !== 'zeros' && trend !== 'garbage';
    const vector = areSlopes
      ? slopesReport(module, input, rates, true)
      : hasRope(config) && readVector(module, input, {}, true);
    // One token's cosines or sines are a vector too. Falling ones could as well be faulty rates.
    const mayBeToken = trend !== 'falling' || partNamed(input.name) !== undefined;
    const isOpen = vector && 'fit' in vector && !vector.fit && mayBeToken;
    if (vector) return (isOpen && (yield* late())) || vector;
  }
  // Integers are no table, but under T5's config they are meant as buckets.
  const isWhole = config.schemeId === 't5' && input.kind === 'array' && holdsIntegers(input);
  if (isWhole)
    return (
      (yield* readRated(module, input, {})) ??
      (yield* examine({ kind: 'table', table: input.table }))
    );
  const cache = hasRope(config)
    ? ((yield* readCache(module, input, {})) ?? (yield* late()))
    : undefined;
  return cache ?? (yield* readRated(module, input, {})) ?? (yield* examine(input));
}

function* checked(
  module: Module,
  subject: Findings,
  config: Config,
  options: Options,
): Slices<Checked | undefined> {
  const own = {
    ...nothing,
    faults: subject.faults ?? [],
    evidence: isRated(subject) ? subject.evidence : undefined,
  };
  if (!hasRope(config)) {
    const faults = withoutRope(subject, config);
    return faults && { ...own, faults: [...faults, ...own.faults] };
  }
  const read = isRated(subject) ? subject : yield* ratesOfSinusoid(module, subject);
  if (read && 'rates' in read && read.rates) {
    return ratesAgainst(module, { ...read, rates: read.rates }, config, options);
  }
  if (own.faults.length) return own;
  return { ...own, faults: [read ? wrongScheme('The config asks for RoPE.') : notRope] };
}

function verdictOn(agrees: boolean | undefined, isUnread: boolean, start = 0): string {
  if (agrees && start) {
    return `The numbers agree with the config, but start at position ${digits(start)}.`;
  }
  if (isUnread) return 'These numbers could not be checked against the config.';
  if (agrees === undefined)
    return 'The config states nothing that these numbers can be checked against.';
  return `The numbers ${agrees ? 'agree' : 'do not agree'} with the config.`;
}

function* checkOne(
  module: Module,
  read: Findings,
  config: Config,
  options: Options,
): Slices<CheckReport> {
  const subject =
    isRated(read) && read.kind === 'slopes' && config.schemeId === 'alibi'
      ? withMaximum(module, read, config.alibiMaximum ?? usualMaximum)
      : read;
  const result = yield* checked(module, subject, config, options);
  const { rule, firstPosition, ...found }: Checked = result ?? {
    ...nothing,
    faults: subject.faults ?? [],
  };
  const isUnread = found.faults.includes(notRope);
  const agrees = result && !isUnread ? !found.faults.length : undefined;
  const what =
    rule && isRated(subject) ? [headline(subject as RatesReport, rule)] : subject.description;
  return {
    ...found,
    kind: 'check',
    subject,
    agrees,
    description: [
      verdictOn(agrees, isUnread, firstPosition),
      ...what.slice(0, 1),
      ...found.description,
    ],
  };
}

/** Several checks as one, in which each remark says what it is about. */
function together(checks: CheckReport[], names: string[]): CheckReport {
  const each = <T>(remarks: (check: CheckReport, about: (text: string) => string) => T[]): T[] =>
    checks.flatMap((check, i) => remarks(check, (text) => `In ${names[i]}: ${text}`));
  const worst =
    checks.find(({ agrees }) => agrees === false) ??
    checks.find(({ agrees }) => agrees === undefined) ??
    (checks[0] as CheckReport);
  const verdict =
    worst.agrees === undefined
      ? 'Not all of these numbers could be checked against the config.'
      : verdictOn(worst.agrees, false);
  return {
    ...worst,
    checks,
    description: [verdict, ...each(({ description }, about) => [about(description.join(' '))])],
    faults: each(({ faults }, about) => faults.map((f) => ({ ...f, finding: about(f.finding) }))),
    warnings: each(({ warnings = [] }, about) => warnings.map(about)),
    undecided: each(({ undecided }, about) =>
      undecided.map((u) => ({ ...u, reason: about(u.reason) })),
    ),
  };
}

/** Checks every input. Cosines and sines that came apart are checked as one cache. */
export function* checkNumbers(
  module: Module,
  inputs: Numbers[],
  config: Config,
  options: Options,
  examine: Examine,
): Slices<CheckReport> {
  const read: Findings[] = [];
  for (const [i, input] of inputs.entries()) {
    const [from, to] = [i / inputs.length, (i + 1) / inputs.length];
    read.push(yield* within(from, to, subjectOf(module, input, config, options, examine)));
  }
  const checks: CheckReport[] = [];
  const names: string[] = [];
  for (const subject of withPartsJoined(module, read, {})) {
    checks.push(yield* checkOne(module, subject, config, options));
    const own: Findings[] = read.includes(subject)
      ? [subject]
      : ((subject as RatesReport).parts ?? []);
    names.push(namesOf(inputs.filter((_, i) => own.includes(read[i] as Findings))));
  }
  const check = checks.length === 1 ? (checks[0] as CheckReport) : together(checks, names);
  const stated = statedBase(config, options);
  const isRefuted = check.agrees && stated.length > 0;
  return {
    ...check,
    ...(isRefuted && {
      agrees: false,
      description: check.description.with(0, verdictOn(false, false)),
    }),
    faults: [...check.faults, ...stated],
    warnings: [...(check.warnings ?? []), ...config.warnings],
  };
}

export function checkConfigs(module: Module, a: Config, b: Config, options: Options): CheckReport {
  const nameOf = (config: Config): string => {
    if (a.format === b.format) return config === a ? 'The first' : 'The second';
    return config.format === 'gguf' ? 'The GGUF header' : 'The config';
  };
  const [own, other] = isSecondChecked(a, b) ? [b, a] : [a, b];
  const biases = biasesAgainst(own, other, nameOf(other));
  const result =
    hasRope(own) && hasRope(other)
      ? configAgainst(module, own, other, [nameOf(own), nameOf(other)], options)
      : biases && { ...nothing, faults: biases };
  const found = result || nothing;
  const faults = [...found.faults, ...(found.faults.length ? [] : statedBase(other, options))];
  const agreement = hasRope(own) ? 'The two agree about RoPE.' : 'The two agree about position.';
  const verdict = faults.length ? 'The two do not agree about position.' : agreement;
  return {
    ...found,
    kind: 'check',
    subject: undefined,
    faults,
    agrees: result ? !faults.length : undefined,
    description: [
      result ? verdict : 'The two do not both state RoPE, so no rates can be compared.',
      ...found.description,
    ],
    warnings: [
      ...(found.warnings ?? []),
      ...[a, b].flatMap((config) => config.warnings.map((text) => `${nameOf(config)}: ${text}`)),
    ],
  };
}
