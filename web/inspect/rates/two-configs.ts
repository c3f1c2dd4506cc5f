/** One config, or a GGUF header, against another. */
import type { Config, Fault, Module, RopeConfig } from '../../core/inspect/module.ts';
import { printable } from '../../core/inspect/names.ts';
import type { Options } from '../../core/inspect/options.ts';
import { digits, sentences } from '../words.ts';
import { type Checked, configSays, ruleOf, unexplained, wrongAmplitude } from './against-config.ts';
import { type Authority, type Discrepancy, discrepancies } from './differences.ts';
import { exactly, ratesEvidence, whereTheyDiffer } from './evidence.ts';

const missingBase = ({ missing }: Config): string | undefined =>
  missing.find((key) => /theta|base/.test(key));

/** A GGUF file is made from a config, and a default is trusted less than a stated value. */
export function isSecondChecked(a: Config, b: Config): boolean {
  if (a.format !== b.format) return b.format === 'gguf';
  return missingBase(b) !== undefined && missingBase(a) === undefined;
}

function withMissingKey(wrong: Discrepancy, own: Config): Discrepancy {
  const key = missingBase(own);
  if (wrong.setting !== 'rope_theta' || key === undefined) return wrong;
  const [name, right] = [printable(key), digits(Number(wrong.expected))];
  const fault: Fault = {
    ...wrong.fault,
    finding: `${name} is missing, and should be ${right}. ${wrong.fault.finding}`,
    slip: 'The key was lost when the file was converted or saved, so a default stands in.',
    fix: `Set ${name} to ${right}.`,
  };
  return { ...wrong, fault };
}

/** Dynamic and LongRoPE scaling differ only past the trained length, so a long sequence is tried. */
function tellingLength(module: Module, ropes: RopeConfig[], options: Options): number {
  if (options.length !== undefined) return options.length;
  const [a, b] = ropes.map((rope) => exactly(module.spectrum(rope, 1).rates));
  const differsAtOnce = a && b && module.differingPairs(a, b).length > 0;
  return differsAtOnce ? 1 : 2 * Math.max(...ropes.map(({ scaling }) => scaling.trainedLength));
}

function ropesCompared(
  module: Module,
  own: RopeConfig,
  other: RopeConfig,
  says: Authority,
  options: Options,
) {
  const length = tellingLength(module, [own, other], options);
  const [found, expected] = [module.spectrum(own, length), module.spectrum(other, length)];
  const [rates, right] = [exactly(found.rates), exactly(expected.rates)];
  const where = whereTheyDiffer(module, rates, right);
  const areEqual = !where.length && found.rates.length === expected.rates.length;
  // A GGUF file may store each pair's divisor in place of the settings that gave it.
  const meant =
    other.typeName === 'rope_freqs' ? module.fitRule(right)?.rule : ruleOf(other, length);
  const stated = ruleOf(own, length);
  const rule = meant && (own.typeName === 'rope_freqs' ? module.nearestRule(rates, meant) : stated);
  const wrong = areEqual || !rule || !meant ? [] : discrepancies(module, rule, meant, says);
  const isExplained = areEqual || wrong.length > 0;
  if (digits(found.attentionFactor, 5) !== digits(expected.attentionFactor, 5)) {
    wrong.push(wrongAmplitude(found.attentionFactor, expected.attentionFactor, says));
  }
  return { rates, right, where, wrong, isExplained };
}

const otherFactors: Fault = {
  id: 'wrong-scaling',
  finding: 'The two divide their rates by different lists of factors.',
  slip: 'The short and the long factors changed places, or come from another model.',
  fix: 'Copy short_factor and long_factor from the original config.',
};

const oneHasSections = {
  field: 'mrope_section',
  reason:
    'Only one of them has the sections of M-RoPE. They turn text alike, and images or video differently.',
};

const settingsOf = (rope: RopeConfig | undefined): string =>
  String([rope?.base, rope?.rotaryDim, rope?.scaling.type, rope?.scaling.factor]);

/** Layers are matched by their indices or, where a config does not tell those, by their kind. */
function hasOtherLayers(own: Config, other: Config): boolean {
  return own.layers.some(({ kind, indices, rope }) => {
    const isMatch = (group: Config['layers'][number]): boolean =>
      indices.length && group.indices.length
        ? group.indices.some((index) => indices.includes(index))
        : group.kind === kind;
    const matches = !other.layers.length && indices.length ? [other] : other.layers.filter(isMatch);
    return matches.some((match) => settingsOf(match.rope) !== settingsOf(rope));
  });
}

const slidingBaseOf = ({ slidingBase, layers }: Config): number | undefined =>
  slidingBase ?? layers.find(({ kind }) => kind === 'sliding_attention')?.rope?.base;

/** A GGUF header, which is then `own`, leaves more unsaid than a config. */
function otherSettings(own: Config, other: Config, a: RopeConfig, b: RopeConfig): Fault[] {
  const isConverted = own.format !== other.format;
  const fault = (id: string, finding: string): Fault => ({
    id,
    finding,
    slip: 'A key was lost or changed when the config was converted.',
    fix: 'Inspect each config by itself, and copy the setting from the original.',
  });
  const bases = [own, other].flatMap((config) => slidingBaseOf(config) ?? []);
  const hasOtherSliding = new Set(bases).size > 1;
  const [ownFactor, factor] = [digits(a.logitFactor, 5), digits(b.logitFactor, 5)];
  return [
    !isConverted &&
      a.pairing !== undefined &&
      b.pairing !== undefined &&
      a.pairing !== b.pairing && {
        id: 'wrong-pairing',
        finding: `The pairings differ: one is ${a.pairing}, and the other ${b.pairing}.`,
        slip: 'rope_interleave was lost or changed, or the two are of different model types.',
        fix: 'Make the settings equal, or reorder the rows of the query and key weights between them.',
      },
    ownFactor !== factor &&
      !(isConverted && a.logitFactor === 1) &&
      fault(
        'wrong-amplitude',
        `One multiplies attention scores by ${ownFactor}, and the other by ${factor}.`,
      ),
    a.sections.length > 0 &&
      b.sections.length > 0 &&
      (String(a.sections) !== String(b.sections) ||
        (a.knowsSections && b.knowsSections && a.interleavesSections !== b.interleavesSections)) &&
      fault(
        'wrong-rotary-width',
        'They share the pairs among the axes of M-RoPE in different ways.',
      ),
    (hasOtherSliding ||
      (!isConverted && (hasOtherLayers(own, other) || hasOtherLayers(other, own)))) &&
      fault(
        'wrong-layers',
        'They differ in which layers use RoPE, or in the settings of some layers.',
      ),
  ].filter((each) => each !== false);
}

export function configAgainst(
  module: Module,
  own: Config & { rope: RopeConfig },
  other: Config & { rope: RopeConfig },
  names: [own: string, other: string],
  options: Options,
): Checked {
  const isConverted = own.format !== other.format;
  const says: Authority = isConverted
    ? configSays
    : (value) => `${names[1].toLowerCase()} says ${value}`;
  const [a, b] = [own.rope, other.rope];
  const { rates, right, where, wrong, isExplained } = ropesCompared(module, a, b, says, options);
  const explained = wrong.map((each) => withMissingKey(each, own));
  const haveFactors = a.scaling.type === 'longrope' && b.scaling.type === 'longrope';
  const rest = otherSettings(own, other, a, b);
  const hasOneSections = !a.sections.length !== !b.sections.length;
  return {
    description: sentences(
      ...where,
      a.contextLength !== b.contextLength &&
        `Their context lengths are ${a.contextLength ?? 'not stated'} and ${b.contextLength ?? 'not stated'}.`,
    ),
    faults: [
      ...explained.map(({ fault }) => fault),
      ...(isExplained ? [] : [haveFactors ? otherFactors : unexplained]),
      ...rest.filter(({ id }) => id !== 'wrong-layers' || !explained.length),
    ],
    doubts: hasOneSections ? [oneHasSections] : [],
    warnings: [],
    undecided: [],
    differences: explained.map(({ fault, ...difference }) => difference),
    evidence: ratesEvidence(module, [names[0], rates], [names[1], right]),
  };
}
