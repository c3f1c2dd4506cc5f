/** ALiBi's slopes, as a vector or inside a bias. */

import type { Config, Fault, Module, Undecided } from '../../core/inspect/module.ts';
import type { Slices } from '../../core/slices.ts';
import { digits, sentences } from '../words.ts';
import { badCells, rowsAt, verified } from './cells.ts';
import { exactly, listOf } from './evidence.ts';
import type { Bias, Numbers, Rates, SlopesReport } from './types.ts';

type Judged = ReturnType<Module['judgeSlopes']>;

export const usualMaximum = 8;

/** MPT's long-context models set `alibi_bias_max` to 16, so only a config can rule that out. */
const mayBeMeant = ({ rule, maximum }: Judged, stated: number | undefined): boolean =>
  stated === undefined && rule === 'other-maximum' && maximum === 16;

function wrongSlopes(judged: Judged, own: Rates, heads: number[], stated?: number): Fault[] {
  const { rule, maximum, expected } = judged;
  if (rule === 'alibi' || rule === 'share' || mayBeMeant(judged, stated)) return [];
  const meant = stated ?? usualMaximum;
  const head = heads[0] ?? 0;
  const [found, right] = [own.values, expected].map((slopes) => digits(slopes[head] ?? 0, 4));
  const slips = {
    'from-zero': 'The exponent counts heads from 0, and should count them from 1.',
    'one-series':
      'One geometric series serves all heads. Where their number is no power of two, trained models use two series.',
    reversed: 'The heads are in reverse order.',
    'other-maximum': `The exponent has ${maximum} in place of ${meant}. That is right only if the config sets alibi_bias_max to ${maximum}.`,
    local:
      'Each device computed the slopes from its own number of heads. It needs its share of those of all heads.',
    mostly: 'The slopes past the largest power of two are built wrongly, or one was overwritten.',
    unknown: 'No known slip gives these slopes.',
  };
  return [
    {
      id: 'wrong-slopes',
      finding: sentences(
        rule === 'local' &&
          (own.values.length > judged.ownHeads
            ? `These are the slopes of a model with ${judged.ownHeads} heads, ${own.values.length / judged.ownHeads} times over.`
            : `These are the slopes of a model with ${judged.ownHeads} heads, and no run of this model's.`),
        rule === 'local'
          ? false
          : head === 0
            ? `The slopes should start at ${right}, not ${found}.`
            : `Head ${head} should have the slope ${right}, not ${found}.`,
        rule !== 'local' && heads.length > 1 && `Heads ${listOf(heads)} differ from ALiBi's.`,
      ).join(' '),
      slip: slips[rule],
      fix: `With m the largest power of two not above the number of heads, use 2 ** (-${meant} * k / m) for k = 1, …, m, and then for k = 0.5, 1.5, …`,
    },
  ];
}

function openPoints(judged: Judged, isVector: boolean, stated?: number): Undecided[] {
  const { rule, maximum } = judged;
  if (rule === 'from-zero' && isVector) {
    const reason =
      "RoPE's rates for a small base fall in the same way. If these are rates, state the base that was meant.";
    return [{ field: 'kind', reason }];
  }
  const reason = `These slopes have ${maximum} in the exponent, where ALiBi has 8. They are right only if the config sets alibi_bias_max to ${maximum}.`;
  return mayBeMeant(judged, stated) ? [{ field: 'slopes', reason }] : [];
}

const forms: Record<Bias['form'], string> = {
  symmetric: 'Each head adds its slope times minus the distance between query and key.',
  causal:
    'Each head adds its slope times minus the distance to an earlier key. Later keys get 0 or a mask.',
  offset:
    "Each head adds its slope times the key's position minus the query's. That is ALiBi only under a causal mask.",
  key: "Each head adds its slope times the key's position, as BLOOM does. That is ALiBi only under a causal mask.",
  'from-last':
    'Each head adds its slope times minus the distance to the last key, as MPT does. That is ALiBi only under a causal mask.',
};

const wrongSign: Fault = {
  id: 'wrong-slopes',
  finding: 'The bias grows with the distance, so far keys are favoured.',
  slip: 'The minus sign is missing, or the offset is query minus key.',
  fix: 'Negate the bias, unless the code subtracts it from the scores.',
};

/** BLOOM folds the batch into the axis of heads, so its slopes come round again. */
function ofOneItem({ values, errors }: Rates): Rates {
  const heads = values.indexOf(values[0] ?? 0, 1);
  const repeats =
    heads > 1 && values.length % heads === 0 && values.every((m, i) => m === values[i % heads]);
  const end = repeats ? heads : undefined;
  return { values: values.subarray(0, end), errors: errors.subarray(0, end) };
}

/** @param config states the maximum and the number of heads */
function reportOn(
  module: Module,
  input: Numbers,
  all: Rates,
  bias?: Bias,
  config?: Config,
): SlopesReport {
  const stated = config && (config.alibiMaximum ?? usualMaximum);
  const slopes = bias ? ofOneItem(all) : all;
  const heads = slopes.values.length;
  const own = { name: 'Yours', values: slopes.values };
  const common = { kind: 'slopes', input, slopes, bias } as const;
  const signs = bias?.rewardsDistance ? [wrongSign] : [];
  if (heads === 1 && bias) {
    const reason = 'Whether that slope is right depends on the head and on the number of heads.';
    return {
      ...common,
      description: [
        `This is one head's ALiBi bias, with the slope ${digits(slopes.values[0] ?? 0, 4)}.`,
        forms[bias.form],
      ],
      faults: signs,
      undecided: [{ field: 'slopes', reason }],
      evidence: undefined,
    };
  }
  const judged = module.judgeSlopes(
    slopes,
    stated ?? usualMaximum,
    Math.min(Math.round(config?.heads ?? 0), 2 ** 20),
  );
  const { rule, firstHead } = judged;
  const share = `These are the ALiBi slopes of heads ${firstHead} to ${firstHead + heads - 1} of ${config?.heads}.`;
  const differing = module.differingPairs(slopes, exactly(judged.expected));
  return {
    ...common,
    isSplit: rule === 'share' || rule === 'local',
    description:
      rule === 'share'
        ? [share]
        : bias
          ? sentences(
              `This is an ALiBi bias for ${heads} heads.`,
              forms[bias.form],
              heads < all.values.length &&
                `It is repeated for a batch of ${all.values.length / heads}.`,
            )
          : [`These are ALiBi slopes for ${heads} heads.`],
    faults: [...wrongSlopes(judged, slopes, differing, stated), ...signs],
    undecided: openPoints(judged, !bias, stated),
    evidence: {
      of: 'slopes',
      own,
      expected: { name: 'ALiBi’s', values: judged.expected },
      differing,
    },
  };
}

const followsRule = (module: Module, slopes: Rates): boolean =>
  module.judgeSlopes(slopes, usualMaximum, 0).rule !== 'unknown';

/** The same numbers, judged by the maximum and the heads that a config asks for. */
export function againstHeads(module: Module, report: SlopesReport, config: Config): SlopesReport {
  const judged = reportOn(module, report.input, report.slopes, report.bias, config);
  const others = report.faults.filter(({ id }) => id !== 'wrong-slopes');
  return { ...report, ...judged, faults: [...judged.faults, ...others] };
}

/** @param areSlopes the user has said so, by a config */
export function slopesReport(
  module: Module,
  input: Numbers,
  vector: Rates,
  areSlopes = false,
): SlopesReport | undefined {
  // Some code stores them with the bias's minus sign.
  const isNegated = vector.values.every((slope) => slope < 0);
  const slopes = isNegated ? { ...vector, values: vector.values.map(Math.abs) } : vector;
  if (!areSlopes && !followsRule(module, slopes)) return undefined;
  const report = reportOn(module, input, slopes);
  if (isNegated) report.description.push("They carry the bias's minus sign.");
  return report;
}

const mostHeads = 512;
const mostSampled = 2 ** 20;

function estimateBias(module: Module, { table }: Numbers, queries: number): Bias | undefined {
  const heads = table.values.rows / queries;
  if (heads > mostHeads) return undefined;
  const ends = Array.from({ length: heads }, (_, h) => [h * queries, (h + 1) * queries - 1]).flat();
  if (ends.length * table.values.cols > mostSampled) return undefined;
  return module.estimateBias({ ...table, values: rowsAt(table.values, ends) }, queries);
}

/** Heads × queries × keys; or, with two axes, one head or one query. */
function biasIn(module: Module, input: Numbers): Bias | undefined {
  const axes = (input.shape ?? []).filter((size) => size > 1);
  if (axes.length > 2) return estimateBias(module, input, axes.at(-2) as number);
  const oneHead = estimateBias(module, input, input.table.values.rows);
  // With a slope of 1 or more it is a table of distances.
  if (oneHead) return (oneHead.slopes.values[0] ?? 1) < 1 ? oneHead : undefined;
  const oneQuery = estimateBias(module, input, 1);
  const isMeant = (input.shape?.length ?? 0) > 2 && input.shape?.at(-2) === 1;
  return oneQuery && (isMeant || followsRule(module, ofOneItem(oneQuery.slopes)))
    ? oneQuery
    : undefined;
}

export function* readBias(module: Module, input: Numbers): Slices<SlopesReport | undefined> {
  const bias = biasIn(module, input);
  if (!bias) return undefined;
  const misses = yield* verified(input, (values, first) =>
    module.verifyBias(bias, { ...input.table, values }, first),
  );
  if (2 * misses.count > input.table.values.data.length) return undefined;
  const report = reportOn(module, input, bias.slopes, bias);
  report.faults.push(...badCells(misses, input.table.values.rows));
  return { ...report, misses };
}
