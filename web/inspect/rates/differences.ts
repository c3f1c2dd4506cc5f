/** The settings in which one rule for rates differs from another, each as a fault. */

import type { Fault, Module } from '../../core/inspect/module.ts';
import { causeOf, faultOf } from '../findings.ts';
import { digits, sentences } from '../words.ts';
import { exactly } from './evidence.ts';
import type { Difference, Rule } from './types.ts';

export type Discrepancy = Difference & { fault: Fault };

/** Ends a sentence with what was expected: "the config says 32". */
export type Authority = (value: string) => string;

export const scalingNames: Record<Rule['scaling']['type'], string> = {
  default: 'none',
  linear: 'linear',
  dynamic: 'dynamic NTK',
  llama3: 'Llama 3',
  yarn: 'YaRN',
  longrope: 'LongRoPE',
};

const pairsIn = ({ turning, zeros }: Rule): number => turning + zeros;

function width(found: Rule, expected: Rule, says: Authority): Discrepancy[] {
  const one = (setting: string, own: number, right: number, words: Omit<Fault, 'id'>) => [
    { setting, found: own, expected: right, fault: { id: 'wrong-rotary-width', ...words } },
  ];
  const [own, right] = [pairsIn(found), pairsIn(expected)];
  if (found.turning === expected.turning && own < right) {
    return one('zeros', found.zeros, expected.zeros, {
      finding: `There are ${own} rates, where ${says(`${right}`)}: ${right - own} zeros are missing from the end.`,
      slip: `The still pairs were left out, so half-split pairing turns column i with column i + ${own}, and not with i + ${right}.`,
      fix: `Pad the rates with zeros to ${right}, and rotate the whole head.`,
    });
  }
  if (found.turning !== expected.turning) {
    const [columns, rightColumns] = [2 * found.turning, 2 * expected.turning];
    return one('rotary_dim', columns, rightColumns, {
      finding: `The number of columns that turn is ${columns}, where ${says(`${rightColumns}`)}.`,
      slip: sentences(
        'The code ignores head_dim or partial_rotary_factor, or applies the second twice.',
        columns < rightColumns &&
          found.rotaryDim === expected.rotaryDim &&
          'If you brought only the first rates, bring them all.',
      ).join(' '),
      fix: `Rotate ${rightColumns} columns of each head.`,
    });
  }
  if (found.rotaryDim === expected.rotaryDim) return [];
  return one('rotary_dim', found.rotaryDim, expected.rotaryDim, {
    finding: `The exponent −2i/r has r = ${found.rotaryDim}, where ${says(`${expected.rotaryDim}`)}.`,
    slip: 'The width of the head and the rotated width were mixed up.',
    fix: `Divide the exponent by ${expected.rotaryDim}.`,
  });
}

export function base(module: Module, rule: Rule, right: Rule, says: Authority): Discrepancy[] {
  const { base: expected, scaling } = right;
  if (rule.base === expected) return [];
  const [known] = module.baseSlips(rule, expected);
  const mayBeNtk = rule.base > expected && rule.scaling.type !== 'dynamic';
  const unknown = mayBeNtk
    ? 'The base was enlarged as in NTK scaling, comes from another model, or has its exponent divided by another width.'
    : 'The base comes from another model, or the exponent is divided by another width.';
  const fault = {
    id: 'wrong-base',
    finding: `The base is ${digits(rule.base)}, where ${says(digits(expected))}.`,
    slip: known ? causeOf(known.id) : unknown,
    fix:
      scaling.type === 'default'
        ? `Compute the rates as ${digits(expected)} ** (-2 * i / ${right.rotaryDim}).`
        : `Start from base ${digits(expected)}, and apply the ${scalingNames[scaling.type]} scaling to it.`,
  };
  return [{ setting: 'rope_theta', found: rule.base, expected, fault }];
}

export const pairsFromOne = faultOf({ id: 'pairs-from-one', values: [] });

export const factorOnBase = ({ scaling, rotaryDim }: Rule): Fault => ({
  id: 'wrong-scaling',
  finding: `YaRN's slow pairs should be divided by ${digits(scaling.factor)}, and are divided by ${digits(scaling.factor)}^(2i/${rotaryDim}).`,
  slip: 'The factor multiplies the base, inside the power.',
  fix: 'Write 1 / (factor * base ** (2 * i / r)), and not 1 / (factor * base) ** (2 * i / r).',
});

type Setting = 'factor' | 'trainedLength' | 'slowTurns' | 'fastTurns' | 'truncate';

const length = 'original_max_position_embeddings';
const keysByType: Partial<Record<Rule['scaling']['type'], Partial<Record<Setting, string>>>> = {
  linear: { factor: 'factor' },
  dynamic: { factor: 'factor', trainedLength: 'max_position_embeddings' },
  longrope: { trainedLength: length },
  llama3: {
    factor: 'factor',
    trainedLength: length,
    slowTurns: 'low_freq_factor',
    fastTurns: 'high_freq_factor',
  },
  yarn: {
    factor: 'factor',
    trainedLength: length,
    slowTurns: 'beta_slow',
    fastTurns: 'beta_fast',
    truncate: 'truncate',
  },
};

const shown = (value: number | boolean): string =>
  typeof value === 'number' ? digits(value, 6) : String(value);

function scalingType(found: Rule, expected: Rule, says: Authority): Discrepancy {
  const [own, right] = [found, expected].map(({ scaling: { type, factor } }) =>
    type === 'default' ? 'no scaling' : `${scalingNames[type]} scaling by ${digits(factor, 6)}`,
  ) as [string, string];
  const fault = {
    id: 'wrong-scaling',
    finding: `The rates have ${own}, where ${says(right)}.`,
    slip:
      found.scaling.type === 'default'
        ? 'The code ignores rope_scaling, or does not know its type.'
        : 'The type of scaling is fixed in the code, or comes from another model.',
    fix: 'Choose the scaling by rope_type, and refuse a type that the code does not know.',
  };
  const [ownType, rightType] = [found.scaling.type, expected.scaling.type];
  return { setting: 'rope_type', found: ownType, expected: rightType, fault };
}

/** Whether the rates jump from unscaled to fully slowed, with no pair on the ramp. */
function isStep(module: Module, rule: Rule, end: Setting): boolean {
  if (end !== 'slowTurns' && end !== 'fastTurns') return false;
  const turns = rule.scaling[end === 'slowTurns' ? 'fastTurns' : 'slowTurns'];
  const step = { ...rule, scaling: { ...rule.scaling, [end]: turns } };
  const ratesOf = (each: Rule) => exactly(module.ratesOf(each));
  return !module.differingPairs(ratesOf(rule), ratesOf(step)).length;
}

function scaling(module: Module, found: Rule, expected: Rule, says: Authority): Discrepancy[] {
  const { type } = expected.scaling;
  if (found.scaling.type !== type) return [scalingType(found, expected, says)];
  const keys = Object.entries(keysByType[type] ?? {}) as [Setting, string][];
  return keys.flatMap(([name, setting]) => {
    const [own, right] = [found.scaling[name], expected.scaling[name]];
    if (own === right) return [];
    const difference = { setting, found: own, expected: right };
    if (isStep(module, found, name)) {
      const fault = {
        id: 'wrong-scaling',
        finding: `The ${scalingNames[type]} scaling has no ramp: each pair is either left alone or slowed in full.`,
        slip: `The branch that blends the middle pairs is missing, or ${setting} is about ${shown(own)}. Both give these rates.`,
        fix: `Blend the pairs between the two ends of the ramp, with ${setting} = ${shown(right)}.`,
      };
      return [{ ...difference, fault }];
    }
    const fault = {
      id: 'wrong-scaling',
      finding: `The ${scalingNames[type]} scaling has ${setting} ${shown(own)}, where ${says(shown(right))}.`,
      slip:
        name === 'truncate'
          ? 'The code ignores truncate, which says whether the ends of the ramp are rounded to whole pairs.'
          : `The value of ${setting} is fixed in the code, or comes from another model.`,
      fix: `Use ${setting} = ${shown(right)}.`,
    };
    return [{ ...difference, fault }];
  });
}

/** Every difference but the sequence length and rounding, which are no settings. */
export function discrepancies(
  module: Module,
  found: Rule,
  expected: Rule,
  says: Authority,
): Discrepancy[] {
  const slip = { setting: 'factor_on_base', found: true, expected: false };
  return [
    ...width(found, expected, says),
    ...base(module, found, expected, says),
    ...(found.factorOnBase && !expected.factorOnBase
      ? [{ ...slip, fault: factorOnBase(found) }]
      : []),
    ...(module.countsPairsFromOne(found) && expected.scaling.type === 'default'
      ? [{ setting: 'first_pair', found: 1, expected: 0, fault: pairsFromOne }]
      : scaling(module, found, expected, says)),
  ];
}
