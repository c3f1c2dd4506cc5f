/** What the inspector says of a list of rates by itself, whether a vector or a cache gave it. */

import type { Fault, Module, Undecided } from '../../core/inspect/module.ts';
import type { Options } from '../../core/inspect/options.ts';
import { causeOf, faultOf, suspicionOf } from '../findings.ts';
import { digits, sentences } from '../words.ts';
import { base, factorOnBase, pairsFromOne, scalingNames } from './differences.ts';
import { exactly, listOf, ratesEvidence } from './evidence.ts';
import type { Evidence, Pairing, Rates, Remarks, Rule, RuleFit } from './types.ts';

const widestHead = 1024;

export interface RatesReading extends Remarks {
  fit: RuleFit | undefined;
  evidence: Evidence;
}

/** Ends the main sentence: "base 10000 and rotated width 64, with no scaling". */
export function ruleWords(
  { base, rotaryDim, scaling: { type, factor } }: Rule,
  fit?: RuleFit,
): string {
  const start = isOpen(fit?.bases)
    ? `an unknown base and rotated width ${rotaryDim}`
    : `base ${digits(base)} and rotated width ${rotaryDim}`;
  if (type === 'default') return `${start}, with no scaling`;
  return isOpen(fit?.factors)
    ? `${start}, with ${scalingNames[type]} scaling by an unknown factor`
    : `${start}, with ${scalingNames[type]} scaling by ${digits(factor, 6)}`;
}

/** The digits leave so much room that no value is stated. */
export const isOpen = (range: RuleFit['bases'] | undefined): boolean =>
  range !== undefined && range.high > 1.5 * range.low;

export const settingsSentence = (rule: Rule): string => `Its cells fit ${ruleWords(rule)}.`;

export const pairingSentences: Record<Pairing, string> = {
  adjacent:
    'Each rate stands twice in a row. That suits adjacent pairing, where column 2i turns with column 2i + 1, and is wrong for half-split pairing.',
  'half-split':
    'The rates stand as two copies, end to end. That suits half-split pairing, where column i turns with column i + r/2. Adjacent pairing needs each rate twice in a row.',
};

function rampSentence({ rule: { scaling }, usualRamp }: RuleFit): string | false {
  const [length, fast] = [digits(scaling.trainedLength, usualRamp ? 7 : 3), scaling.fastTurns];
  if (scaling.type === 'llama3') {
    return `The ramp fits an original length of ${length}, with low_freq_factor 1 and high_freq_factor ${digits(fast, 3)}. Only their ratios show in the rates.`;
  }
  return (
    scaling.type === 'yarn' &&
    `The ramp fits an original length of ${length}, with beta_slow 1, beta_fast ${digits(fast, 3)} and truncate ${scaling.truncate}. Other values can give the same ramp.`
  );
}

function ntkSentence(module: Module, { rule, bases }: RuleFit, usual: number): string | false {
  if (rule.scaling.type !== 'default' || rule.base <= usual) return false;
  const alpha = module.ntkAlpha(rule, bases, usual);
  return alpha === undefined
    ? 'NTK scaling only raises the base, so the rates cannot show whether it was used.'
    : `The same rates follow from base ${digits(usual)} with NTK scaling by ${digits(alpha)}.`;
}

/** An odd base may be a round one whose exponent was divided by another width. */
function widthSentence(module: Module, rates: Rates, { rule }: RuleFit): string | false {
  const isRound = (base: number): boolean => base >= 10000 && base === Number(base.toPrecision(2));
  if (rule.scaling.type !== 'default' || rule.zeros || rule.base <= 1 || isRound(rule.base))
    return false;
  const usual = module.paperConvention().base;
  const widths = [2, 4, 8].map((times) => times * rule.rotaryDim).filter((r) => r <= widestHead);
  const wider = widths
    .map((rotaryDim) => module.nearestRule(rates, { ...rule, rotaryDim, base: usual }))
    .find((other) => other && isRound(other.base));
  return (
    wider !== undefined &&
    `They are also the first ${rule.turning} rates for base ${digits(wider.base)} and width ${wider.rotaryDim}. If that base was meant, the exponent has the wrong width, or zeros are missing from the end.`
  );
}

function openSettings({ bases, factors, rival, rule }: RuleFit): Undecided[] {
  const between = (field: string, { low, high }: RuleFit['bases']): Undecided[] => {
    const reason = isOpen({ low, high })
      ? `The ${field} cannot be told from so few digits.`
      : `Any ${field} from ${digits(low, 3)} to ${digits(high, 3)} fits these numbers.`;
    return high > 1.05 * low ? [{ field, reason }] : [];
  };
  const [own, other] = [scalingNames[rule.scaling.type], rival && scalingNames[rival]];
  const reason = `${other} scaling gives these numbers too, so they cannot tell it from ${own}.`;
  return [
    ...between('base', bases),
    ...between('factor', factors),
    ...(rival ? [{ field: 'rope_type', reason }] : []),
  ];
}

/** Pairs that turn too little to be measured, other than those that are meant to stand still. */
export function unmeasured(module: Module, rates: Rates, turning = Infinity): Undecided[] {
  const pairs = module.vaguePairs(rates).filter((pair) => pair < turning);
  const reason =
    pairs.length === 1
      ? `The rate of pair ${pairs[0]} is lost in rounding, so a fault in it could go unseen.`
      : `The rates of pairs ${listOf(pairs)} are lost in rounding, so a scaling or a fault in them could go unseen.`;
  return pairs.length ? [{ field: 'rates', reason }] : [];
}

export const roundedRates = ({ roundedTo }: Rule): Fault[] =>
  roundedTo === 'bfloat16' || roundedTo === 'float16'
    ? [faultOf({ id: `${roundedTo}-rates`, values: [] })]
    : [];

function strayFault(module: Module, rates: Rates, { rule, stray }: RuleFit): Fault[] {
  if (stray === undefined) return [];
  const [found, right] = [rates.values, module.ratesOf(rule)].map((w) => digits(w[stray] ?? 0, 4));
  return [
    {
      id: 'bad-cells',
      finding: `Pair ${stray} has the rate ${found}, and the others' rule gives ${right}.`,
      slip: 'Something wrote into the rates after they were built, or a loop skips one.',
      fix: 'Look at what writes to that place. Pairs are counted from 0.',
    },
  ];
}

function slipOfBase({ base }: Rule): Fault[] {
  if (base === 1) {
    const finding = 'Every pair has the same rate.';
    const slip = causeOf('floored-exponent');
    return [{ id: 'constant-frequency', finding, slip, fix: 'Divide in floating point.' }];
  }
  if (base > 1) return [];
  return [
    {
      id: 'rising-rates',
      finding: 'The rates rise from pair to pair, and should fall.',
      slip: causeOf('negated-exponent'),
      fix: 'Use base ** (-2 * i / r). These numbers are right only in code that divides the position by them.',
    },
  ];
}

/** RoPE has no usual base, so with none stated this is no fault. */
function suspectedSlip(module: Module, rule: Rule): Undecided[] {
  const usual = module.paperConvention().base;
  const usualSlips = ['doubled-exponent', 'halved-exponent', 'other-denominator'];
  return module
    .baseSlips(rule, usual)
    .filter(({ id }) => usualSlips.includes(id))
    .map((slip) => ({
      field: 'base',
      reason: `${suspicionOf(slip).reason} State the base that was meant, or bring the config.`,
    }));
}

/** With the base that was meant, where the user stated one and the rates have another. */
function asMeant(module: Module, rates: Rates, { rule, bases }: RuleFit, meant?: number): Rule {
  if (meant === undefined) return rule;
  const other = { ...rule, base: meant };
  const fits = !module.differingPairs(rates, exactly(module.ratesOf(other))).length;
  if (fits || (bases.low <= meant && meant <= bases.high)) rule.base = meant;
  return other;
}

const noRule: Undecided = {
  field: 'rope_type',
  reason:
    'LongRoPE divides each rate by a factor of its own, so it can give any rates, and so can a slip. Only the config can tell which this is.',
};

export function readRates(module: Module, rates: Rates, options: Options): RatesReading {
  const { expectedBase } = options;
  const fit = module.fitRule(rates);
  if (!fit) {
    const reason = 'With no rule, the rates show no base to compare with the one that was meant.';
    return {
      fit,
      description: [],
      faults: [],
      undecided: [noRule, ...(expectedBase ? [{ field: 'base', reason }] : [])],
      evidence: ratesEvidence(module, ['Yours', rates]),
    };
  }
  const meant = asMeant(module, rates, fit, expectedBase);
  const { rule } = fit;
  const isOff = meant.base !== rule.base;
  const right = exactly(module.ratesOf({ ...meant, factorOnBase: false }));
  return {
    fit,
    description: sentences(
      rampSentence(fit),
      widthSentence(module, rates, fit),
      ntkSentence(module, fit, expectedBase ?? module.paperConvention().base),
      rule.zeros > 0 &&
        `The last ${rule.zeros} of the ${rates.values.length} pairs do not turn. The others show only base^(1/r), so another base with another width gives them too.`,
    ),
    faults: [
      ...slipOfBase(rule),
      ...base(module, rule, meant, (value) => `${value} was meant`).map(({ fault }) => fault),
      ...(rule.factorOnBase ? [factorOnBase(rule)] : []),
      ...(module.countsPairsFromOne(rule) ? [pairsFromOne] : []),
      ...strayFault(module, rates, fit),
      ...roundedRates(rule),
    ],
    undecided: [
      ...(expectedBase ? [] : suspectedSlip(module, rule)),
      ...openSettings(fit),
      ...unmeasured(module, rates, rule.turning),
    ],
    evidence: ratesEvidence(
      module,
      ['Yours', rates],
      [isOff ? 'With the base that was meant' : 'The formula', right],
    ),
  };
}
