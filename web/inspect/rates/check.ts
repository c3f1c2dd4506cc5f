/** Numbers against a config or their position IDs, and one config against another. */

import type { Config, Fault, Module, RopeConfig, Undecided } from '../../core/inspect/module.ts';
import { namesOf, partNamed, printable } from '../../core/inspect/names.ts';
import type { Options } from '../../core/inspect/options.ts';
import { type Slices, within } from '../../core/slices.ts';
import { judged, verdictOf } from '../findings.ts';
import type { Findings } from '../report.ts';
import { idsForRows, noIds } from '../roles.ts';
import { digits } from '../words.ts';
import { type Checked, nothing, ratesAgainst } from './against-config.ts';
import { imaginaryOf } from './cells.ts';
import { headline } from './headline.ts';
import { withPartsJoined } from './parts.ts';
import { positionsOf, type Told } from './placed.ts';
import { holdsIntegers, readCache, readRated } from './read.ts';
import { againstHeads, slopesReport } from './slopes.ts';
import { configAgainst, isSecondChecked } from './two-configs.ts';
import { type CheckReport, isRated, type Numbers, type Rates, type RatesReport } from './types.ts';
import { isVector, readVector } from './vector.ts';
import { biasesAgainst, withoutRope, wrongScheme } from './without-rope.ts';

/** What the inspector says of one input by itself. */
export type Examine = (input: Numbers) => Slices<Findings>;

const hasRope = (config: Config | undefined): config is Config & { rope: RopeConfig } =>
  !!config?.rope;

const doubt = (field: string, reason: string): Checked => ({
  ...nothing,
  doubts: [{ field, reason }],
});

const unread = doubt(
  'kind',
  'These numbers are not known as rates or as a cache. If they are queries or keys, bring them before and after the rotation, with --before and --after. If they are position IDs, name them with --positions. For a cache with dynamic scaling, state the length of the sequence.',
);

const needsIds = doubt(
  'positions',
  'This model has M-RoPE, so a cache that holds an image cannot be checked without its position IDs. Bring them with --positions.',
);

const unstated = doubt(
  'kind',
  'The config states nothing that these numbers can be checked against.',
);

/** The fault, if any, of a base that the user stated and the config does not have. */
export function statedBase(config: Config | undefined, { expectedBase }: Options): Fault[] {
  const base = config?.rope?.base;
  if (base === undefined || expectedBase === undefined || expectedBase === base) return [];
  return [
    {
      id: 'wrong-base',
      finding: `The base ${digits(expectedBase)} was meant, and the config says ${digits(base)}.`,
      slip: 'The config is not the one that was meant, or has lost its base.',
      fix: `Set rope_theta to ${digits(expectedBase)}.`,
    },
  ];
}

/** Rates may stand twice, and slopes may not. */
function withRepeats({ table }: Numbers, once: Rates): Rates {
  const { data: values } = table.values;
  return { values, errors: values.map((value) => once.errors[once.values.indexOf(value)] ?? 0) };
}

function* subjectOf(
  module: Module,
  input: Numbers,
  told: Told,
  examine: Examine,
): Slices<Findings> {
  const { config, positions } = told;
  const asCache = () => readCache(module, input, {}, undefined, told);
  if (isVector(input) && !imaginaryOf(input)) {
    const { trend, rates, pairing } = module.readVector(input.table);
    const areSlopes = config?.schemeId === 'alibi' && trend !== 'zeros' && trend !== 'garbage';
    const vector = areSlopes
      ? slopesReport(module, input, pairing ? withRepeats(input, rates) : rates, true)
      : hasRope(config) && readVector(module, input, {}, true);
    // One token's cosines or sines are a vector too. Falling ones could as well be faulty rates.
    const mayBeToken = trend !== 'falling' || partNamed(input.name) !== undefined;
    const isOpen = vector && 'fit' in vector && !vector.fit && mayBeToken;
    if (vector) return (isOpen && (yield* asCache())) || vector;
  }
  const cache = hasRope(config) || positions ? yield* asCache() : undefined;
  const known = cache ?? (yield* readRated(module, input, {}));
  if (known) return known;
  // Nothing is refused here: what has no reading cannot be checked.
  const isTable = input.kind === 'table' || (holdsIntegers(input) && !imaginaryOf(input));
  if (isTable) return yield* examine({ ...input, kind: 'table' });
  return { kind: 'other', description: [] };
}

/** Where a cache's rows stand, against their IDs. Without IDs, only consecutive rows are sure. */
function placementOf(module: Module, subject: RatesReport, { config, positions }: Told): Checked {
  const { placement } = subject;
  if (!placement) return nothing;
  const own = positionsOf(subject);
  const ids = positions ? idsForRows(positions, own.length, config) : noIds;
  const { faults, doubts } = judged(
    placement.asGiven ?? module.judgePositions(own, ids, placement.itemRows),
  );
  return { ...nothing, faults, doubts };
}

function checked(module: Module, subject: Findings, told: Told, options: Options): Checked {
  const { config, positions } = told;
  const own = {
    ...nothing,
    faults: subject.faults ?? [],
    evidence: isRated(subject) ? subject.evidence : undefined,
  };
  if (config && !hasRope(config)) {
    const faults = withoutRope(module, subject, config);
    return {
      ...own,
      faults: [...(faults ?? []), ...own.faults],
      doubts: faults ? [] : unstated.doubts,
    };
  }
  const read = isRated(subject) && 'rates' in subject ? subject : undefined;
  const mayHoldImage = !positions && (config?.rope?.sections.length ?? 0) > 0;
  if (mayHoldImage && (read ? read.misses?.count : !isRated(subject))) return needsIds;
  if (!read) {
    if (config && isRated(subject))
      return { ...own, faults: [wrongScheme('The config asks for RoPE.')] };
    return { ...unread, faults: own.faults.filter(({ id }) => id === 'all-zero') };
  }
  if (!read.rates) return own;
  const placed = placementOf(module, read, told);
  const rest = hasRope(config)
    ? ratesAgainst(module, { ...read, rates: read.rates }, config, options, !!positions)
    : own;
  const known = rest.faults.map(({ id }) => id);
  return {
    ...rest,
    faults: [...placed.faults.filter(({ id }) => !known.includes(id)), ...rest.faults],
    doubts: [...placed.doubts, ...rest.doubts],
  };
}

const headlines = {
  config: {
    true: 'The numbers agree with the config.',
    false: 'The numbers do not agree with the config.',
    null: 'Whether the numbers agree with the config cannot be told.',
  },
  ids: {
    true: 'The rows stand at their position IDs.',
    false: 'The numbers do not agree with the position IDs.',
    null: 'Whether the numbers agree with the position IDs cannot be told.',
  },
};

function headlineOf(
  agrees: boolean | null,
  told: Told,
  { start, layers }: Checked = nothing,
): string {
  if (agrees && layers)
    return `The numbers agree with the config's "${printable(layers)}" layers alone.`;
  if (agrees && start)
    return `The numbers agree with the config, but start at position ${digits(start)}.`;
  return headlines[told.config ? 'config' : 'ids'][`${agrees}`];
}

function reportOf(
  found: Checked,
  subject: Findings | undefined,
  description: string[],
): CheckReport {
  const { faults, doubts, undecided, warnings, differences, evidence } = found;
  const agrees = verdictOf(found);
  return {
    kind: 'check',
    subject,
    agrees,
    description: [...description, ...found.description],
    faults,
    undecided: [...doubts, ...undecided],
    warnings,
    differences,
    evidence,
  };
}

function checkOne(module: Module, read: Findings, told: Told, options: Options): CheckReport {
  const { config } = told;
  const isAlibi = isRated(read) && read.kind === 'slopes' && config?.schemeId === 'alibi';
  const subject = isAlibi ? againstHeads(module, read, config) : read;
  const own = checked(module, subject, told, options);
  const found = { ...own, faults: [...own.faults, ...statedBase(config, options)] };
  const what = found.rule ? [headline(subject as RatesReport, found.rule)] : subject.description;
  // A reading that was given up says nothing.
  const shown = own !== needsIds && ('table' in subject || isRated(subject)) ? subject : undefined;
  const lead = headlineOf(verdictOf(found), told, found);
  return reportOf(found, shown, [lead, ...(shown ? what.slice(0, 1) : [])]);
}

export const withWarnings = <Report extends object>(report: Report, config?: Config): Report => ({
  ...report,
  warnings: [...((report as Partial<Findings>).warnings ?? []), ...(config?.warnings ?? [])],
});

/** Several checks as one, in which each remark says what it is about. */
export function together(checks: Findings[], names: string[], told: Told): CheckReport {
  const each = <T>(remarks: (check: Findings, about: (text: string) => string) => T[]): T[] =>
    checks.flatMap((check, i) =>
      remarks(check, (text) => ('checks' in check ? text : `In ${names[i]}: ${text}`)),
    );
  const worst =
    checks.find(({ agrees }) => agrees === false) ??
    checks.find(({ agrees }) => agrees === null) ??
    (checks[0] as Findings);
  const agrees = worst.agrees ?? null;
  const { subject = worst, differences = [], evidence } = worst as Partial<CheckReport>;
  return {
    kind: 'check',
    agrees,
    subject: worst.kind === 'check' && subject === worst ? undefined : subject,
    differences,
    evidence,
    checks,
    description: [
      headlineOf(agrees, told),
      ...each(({ description }, about) => [about(description.join(' '))]),
    ],
    faults: each(({ faults = [] }, about) =>
      faults.map((f) => ({ ...f, finding: about(f.finding) })),
    ),
    warnings: each(({ warnings = [] }, about) => warnings.map(about)),
    undecided: each(({ undecided = [] }, about) =>
      undecided.map((u): Undecided => ({ ...u, reason: about(u.reason) })),
    ),
  };
}

/** Checks every input. Cosines and sines that came apart are checked as one cache. */
export function* checkNumbers(
  module: Module,
  inputs: Numbers[],
  told: Told,
  options: Options,
  examine: Examine,
): Slices<CheckReport> {
  const read: Findings[] = [];
  for (const [i, input] of inputs.entries()) {
    const [from, to] = [i / inputs.length, (i + 1) / inputs.length];
    read.push(yield* within(from, to, subjectOf(module, input, told, examine)));
  }
  const checks: CheckReport[] = [];
  const names: string[] = [];
  for (const subject of withPartsJoined(module, read, {})) {
    checks.push(checkOne(module, subject, told, options));
    const own: Findings[] = read.includes(subject)
      ? [subject]
      : ((subject as RatesReport).parts ?? []);
    names.push(namesOf(inputs.filter((_, i) => own.includes(read[i] as Findings))));
    yield { share: 1 };
  }
  // Where nothing was read, each input has the same answer.
  const isOne = checks.length === 1 || checks.every(({ subject }) => !subject);
  return isOne ? (checks[0] as CheckReport) : together(checks, names, told);
}

export function checkConfigs(module: Module, a: Config, b: Config, options: Options): CheckReport {
  const nameOf = (config: Config): string => {
    if (a.format === b.format) return config === a ? 'The first' : 'The second';
    return config.format === 'gguf' ? 'The GGUF header' : 'The config';
  };
  const [own, other] = isSecondChecked(a, b) ? [b, a] : [a, b];
  const biases = biasesAgainst(own, other, nameOf(other));
  const found =
    hasRope(own) && hasRope(other)
      ? configAgainst(module, own, other, [nameOf(own), nameOf(other)], options)
      : biases
        ? { ...nothing, faults: biases }
        : doubt('kind', 'The two state no settings of position that can be compared.');
  const faults = found.faults.length ? found.faults : statedBase(other, options);
  const warnings = [a, b].flatMap((config) =>
    config.warnings.map((text) => `${nameOf(config)}: ${text}`),
  );
  const leads = {
    true: hasRope(own) ? 'The two agree about RoPE.' : 'The two agree about position.',
    false: 'The two do not agree about position.',
    null: 'Whether the two agree about position cannot be told.',
  };
  const all = { ...found, faults, warnings };
  return reportOf(all, undefined, [leads[`${verdictOf(all)}`]]);
}
