/** Rates, from a vector or a cache, against the RoPE that a config states. */

import type { Config, Fault, Module, RopeConfig, Undecided } from '../../core/inspect/module.ts';
import { isRopeName, printable } from '../../core/inspect/names.ts';
import type { Options } from '../../core/inspect/options.ts';
import { digits, sentences } from '../words.ts';
import { amplitudeOf, arrangementOf, foldedSign, positionsSentence } from './cache.ts';
import { imaginaryOf } from './cells.ts';
import { type Authority, type Discrepancy, discrepancies, scalingNames } from './differences.ts';
import { exactly, ratesEvidence, whereTheyDiffer } from './evidence.ts';
import { kindsOfLayer } from './layer-kinds.ts';
import { sourcesOf } from './parts.ts';
import { positionsOf } from './placed.ts';
import { roundedRates, ruleWords, unmeasured } from './rule.ts';
import type {
  Cache,
  Difference,
  Evidence,
  Rates,
  RatesReport,
  Remarks,
  Rule,
  RuleFit,
} from './types.ts';
import { roundedVector } from './vector.ts';

export const configSays: Authority = (value) => `the config says ${value}`;

export function ruleOf(rope: RopeConfig, length: number): Rule {
  const { rotaryDim, base, scaling, stillPairs: zeros } = rope;
  const turning = rotaryDim / 2 - zeros;
  return {
    rotaryDim,
    base,
    scaling,
    length,
    turning,
    zeros,
    factorOnBase: false,
    roundedTo: 'float64',
  };
}

export const unexplained: Fault = {
  id: 'wrong-rates',
  finding: 'The rates are not those of the config, and no setting or known slip explains them.',
  slip: 'They may belong to another model, or follow a formula that the inspector does not know.',
  fix: 'Print each step of the computation for the first pair that differs.',
};

export function wrongAmplitude(found: number, expected: number, says: Authority): Discrepancy {
  const fault = {
    id: 'wrong-amplitude',
    finding: `Cosines and sines are multiplied by ${digits(found, 6)}, where ${says(digits(expected, 6))}.`,
    slip:
      found === 1
        ? "The scaling's attention factor is left out. That is right only if its square multiplies the scores instead."
        : 'The attention factor is applied twice, or comes from other settings.',
    fix: `Multiply the cosines and the sines by ${digits(expected, 6)}, once.`,
  };
  return { setting: 'attention_factor', found, expected, fault };
}

function amplitude(module: Module, cache: Cache | undefined, expected: number): Discrepancy[] {
  if (!cache) return [];
  const gap = Math.abs(cache.amplitude - expected);
  const isOff = gap > 2 * cache.amplitudeError + 1e-5 * expected;
  return isOff ? [wrongAmplitude(amplitudeOf(module, cache), expected, configSays)] : [];
}

function wrongLength(found: Rule, length: number): Discrepancy {
  const fault = {
    id: 'wrong-scaling',
    finding: `These are the rates for a sequence length of about ${digits(found.length, 4)}, and not for ${length}.`,
    slip: 'The code ignores the scaling, or computed the rates once and not again when the sequence changed its length.',
    fix: `Apply the ${scalingNames[found.scaling.type]} scaling for the length of the sequence at hand.`,
  };
  return { setting: 'length', found: found.length, expected: length, fault };
}

interface Outcome {
  expected: Rule;
  found: Rule | undefined;
  wrong: Discrepancy[];
}

/** What a vector, a cache or a rotation shows of its rates. */
interface Measured {
  rates: Rates;
  fit: RuleFit | undefined;
  /** The least length of the sequence. */
  least: number;
  cache?: Cache | undefined;
}

/** Dynamic scaling only raises the base, so a wrong base has two readings. The rounder is taken. */
function rounder(found: Rule | undefined, { fit }: Measured, expected: Rule): Rule | undefined {
  if (found?.scaling.type !== 'dynamic' || found.base === expected.base) return found;
  if (fit?.rule.scaling.type !== 'default' || fit.stray !== undefined) return found;
  const figures = ({ base }: Rule): number => base.toExponential().indexOf('e');
  return figures(fit.rule) < figures(found) ? fit.rule : found;
}

/** With no length stated, any is allowed that is not shorter than the least. */
export function compareWithConfig(
  module: Module,
  subject: Measured,
  rope: RopeConfig,
  options: Options,
): Outcome {
  const { least } = subject;
  const length = options.length ?? least;
  const asked = ruleOf(rope, length);
  const found = rounder(module.nearestRule(subject.rates, asked), subject, asked);
  const isOtherLength =
    found && found.length !== length && found.scaling.type === rope.scaling.type;
  const followsLength = isOtherLength && ['dynamic', 'longrope'].includes(rope.scaling.type);
  const isAllowed = followsLength && options.length === undefined && found.length >= least;
  const expected = ruleOf(rope, isAllowed ? found.length : length);
  const { attentionFactor } = module.spectrum(rope, expected.length);
  const wrong = [
    ...(found ? discrepancies(module, found, expected, configSays) : []),
    ...(followsLength && !isAllowed ? [wrongLength(found, length)] : []),
    ...amplitude(module, subject.cache, attentionFactor),
  ];
  return { expected, found, wrong };
}

const isRight = ({ found, wrong }: Outcome): boolean => found !== undefined && !wrong.length;

function lengthSentence({ scaling, length }: Rule): string | false {
  if (scaling.type !== 'dynamic' && scaling.type !== 'longrope') return false;
  if (length <= scaling.trainedLength) {
    return `The config's rates are taken for a sequence of up to ${scaling.trainedLength} tokens.`;
  }
  return scaling.type === 'dynamic'
    ? `The config's rates are taken for a sequence of about ${digits(length, 4)} tokens.`
    : `The config's rates are taken for a sequence of more than ${scaling.trainedLength} tokens.`;
}

/** What the rates leave open unless the length of the sequence is stated. */
function doubtOfLength({ scaling, length }: Rule, { least, cache }: Measured): string | false {
  const { type, trainedLength } = scaling;
  if (length <= trainedLength) return false;
  if (type === 'dynamic' && length !== least) {
    return 'Dynamic scaling reaches every larger base at some length. State the length of the sequence to be sure.';
  }
  return (
    type === 'longrope' &&
    cache !== undefined &&
    least <= trainedLength &&
    `This cache has LongRoPE's long factors, and ends within the first ${trainedLength} positions. That is right only for a part of a longer sequence. State the length of the sequence to be sure.`
  );
}

/** A config does not say how a cache's columns are used. */
const doubtsOfLayout = (
  { pairing, cache, parts, input }: RatesReport,
  rope: RopeConfig,
): string[] =>
  sentences(
    cache !== undefined && foldedSign(cache),
    pairing !== undefined &&
      rope.pairing !== undefined &&
      pairing !== rope.pairing &&
      `The columns repeat as ${pairing} pairing needs, and this model's pairing is ${rope.pairing}. That is right only if the code reorders these columns, or the query and key weights. Bring a query before and after the rotation.`,
    cache?.columns.parts === 'both' &&
      cache.columns.order === 'sin-first' &&
      !parts &&
      !imaginaryOf(input) &&
      'The sines come first, and most kernels expect the cosines first. A config does not settle the order. Bring a query before and after the rotation.',
  );

const otherLayers = (kind: string, named: string): Fault => ({
  id: 'wrong-layers',
  finding: `These are the frequencies of the "${printable(kind)}" layers, and their name says "${printable(named)}".`,
  slip: 'The two kinds of layer have each other’s settings.',
  fix: 'Give each kind of layer the base and the scaling that the config states for it.',
});

const reversed: Fault = {
  id: 'wrong-rates',
  finding: "The rates are the config's in reverse order.",
  slip: 'The exponent counts the pairs from the last to the first.',
  fix: 'Give pair 0 the fastest rate.',
};

/** A lone stray rate is among the subject's own faults already. */
function withoutRule(
  module: Module,
  { rates, fit }: RatesReport & { rates: Rates },
  right: Rates,
): Fault[] {
  if (rates.values.length !== right.values.length) return [unexplained];
  if (fit?.stray !== undefined && module.differingPairs(rates, right).length === 1) return [];
  const isReversed = !module.differingPairs(rates, exactly(right.values.toReversed())).length;
  return [isReversed ? reversed : unexplained];
}

/** The subject's own reading is superseded by the config's, except for these. */
const ownFaults = [
  'low-precision-angles',
  'bad-cells',
  'unpaired-frequencies',
  'reversed-rotation',
  'swapped-parts',
];

export interface Checked extends Remarks {
  /** What keeps the numbers from agreeing, and would settle it. */
  doubts: Undecided[];
  warnings: string[];
  differences: Difference[];
  evidence: Evidence | undefined;
  /** The rule that gives the subject's rates. The config may reveal one that they do not show. */
  rule?: Rule | undefined;
  /** The position of a slice's first row. */
  start?: number | undefined;
  /** The only kind of layer that the numbers fit. */
  layers?: string | undefined;
}

export const nothing: Checked = {
  description: [],
  faults: [],
  doubts: [],
  undecided: [],
  warnings: [],
  differences: [],
  evidence: undefined,
};

/** Dynamic scaling does nothing up to the trained length. */
const inEffect = (rule: Rule): Rule =>
  rule.scaling.type === 'dynamic' && rule.length <= rule.scaling.trainedLength
    ? { ...rule, scaling: { ...rule.scaling, type: 'default' } }
    : rule;

const lateStart = (start: number, rows: number): string =>
  rows === 1
    ? `This row is that of position ${digits(start)}.`
    : `The first row is that of position ${digits(start)}, as in a slice for decoding. To check that, bring the position IDs.`;

const notRates: Undecided = {
  field: 'kind',
  reason:
    'These numbers do not fall as rates do, and are no row of a cache. If they are position IDs, name them with --positions.',
};

/** @param hasIds whether the user has said where the rows stand */
export function ratesAgainst(
  module: Module,
  subject: RatesReport & { rates: Rates },
  config: Config & { rope: RopeConfig },
  options: Options,
  hasIds: boolean,
): Checked {
  const { rates, fit, cache, placement, input } = subject;
  const positions = placement ? positionsOf(subject) : Float64Array.of(0);
  const measured = { rates, fit, cache, least: positions.reduce((a, b) => Math.max(a, b)) + 1 };
  const kinds = kindsOfLayer(config, input.name);
  const outcomes = kinds.all.map((each) => ({
    ...each,
    ...compareWithConfig(module, measured, each.rope, options),
  }));
  const named = outcomes.filter(({ kind }) => kinds.candidates.some((each) => each.kind === kind));
  const outcome = named.find(isRight) ?? (named[0] as (typeof outcomes)[0]);
  const { kind, rope, expected, found, wrong } = outcome;
  const fitting = outcomes.filter(isRight);
  const swapped = !isRight(outcome) && fitting[0];

  const right = exactly(module.ratesOf(expected));
  const own = subject.faults.filter(({ id }) => ownFaults.includes(id));
  const isRounded = own.some(({ id }) => id === 'low-precision-angles');
  const where = whereTheyDiffer(module, rates, right);
  const [count, rightCount] = [rates.values.length, right.values.length];
  const unruled = found ? [] : withoutRule(module, subject, right);
  const isUnnamed = !cache && !isRopeName(input.name ?? '');
  if (unruled[0] === unexplained && isUnnamed && module.readVector(input.table).trend === 'other') {
    return { ...nothing, doubts: [notRates] };
  }
  const isSlice = placement && !hasIds && module.areConsecutive(positions, placement.itemRows);
  const start = isSlice ? positions[0] : undefined;
  const rule = swapped ? swapped.found : found;
  const doubt = (field: string) => (reason: string) => ({ field, reason });
  return {
    rule: rule && inEffect(rule),
    start,
    layers: fitting.length < outcomes.length ? kind : undefined,
    description: sentences(
      ...sourcesOf(subject),
      cache !== undefined && !subject.parts && arrangementOf(input, cache),
      ...positionsSentence(module, subject),
      ...where,
      !where.length &&
        count !== rightCount &&
        `The first ${Math.min(count, rightCount)} rates agree.`,
      kind
        ? `For its "${printable(kind)}" layers, the config asks for ${ruleWords(expected)}.`
        : `The config asks for ${ruleWords(expected)}.`,
      ...kinds.all
        .filter((other) => other.kind && other.kind !== kind)
        .map(
          (other) =>
            `Its "${printable(other.kind)}" layers need ${ruleWords(ruleOf(other.rope, 1))}.`,
        ),
      lengthSentence(expected),
    ),
    faults: [
      ...(swapped
        ? [otherLayers(swapped.kind, kind)]
        : [...wrong.map(({ fault }) => fault), ...unruled]),
      ...own,
      ...(found && !isRounded ? roundedRates(found) : []),
    ],
    doubts: [
      ...sentences(!options.length && doubtOfLength(expected, measured)).map(doubt('length')),
      ...doubtsOfLayout(subject, rope).map(doubt('layout')),
    ],
    warnings: sentences(
      !!start && lateStart(start, positions.length),
      !cache && roundedVector(module, input),
    ),
    undecided: unmeasured(module, rates, expected.turning),
    differences: wrong.map(({ fault, ...difference }) => difference),
    evidence: ratesEvidence(module, ['Yours', rates], ['The config’s', right]),
  };
}
