/** Numbers or a config against a config that has no RoPE. */

import type { Config, Fault, Module } from '../../core/inspect/module.ts';
import type { Findings } from '../report.ts';
import type { TableReport } from '../table.ts';
import { configSays } from './against-config.ts';
import { rowsAt } from './cells.ts';
import { usualMaximum } from './slopes.ts';
import { type BucketsReport, isRated, type SlopesReport } from './types.ts';

export const wrongScheme = (finding: string): Fault => ({
  id: 'wrong-scheme',
  finding,
  slip: 'The two belong to different models.',
  fix: 'Inspect each by itself to see what it holds.',
});

const schemesByKind: Record<string, string> = {
  rates: 'rope',
  'rope-cache': 'rope',
  slopes: 'alibi',
  buckets: 't5',
};

function headsAgainst({ slopes, isSplit }: SlopesReport, { heads }: Config): Fault[] | undefined {
  const { length } = slopes.values;
  if (heads === undefined || length === 1) return undefined;
  const fault = {
    id: 'wrong-slopes',
    finding: `There are ${length} slopes, where ${configSays(`${heads} heads`)}.`,
    slip: 'The slopes were computed for the heads of one device, or for the key heads alone.',
    fix: `Compute the slopes for all ${heads} heads, and then take each device's share.`,
  };
  return length === heads || isSplit ? [] : [fault];
}

const wrongBuckets = (finding: string): Fault => ({
  id: 'wrong-buckets',
  finding,
  slip: 'A setting is fixed in the code or was lost, or the sign of the offset is mishandled.',
  fix: 'Take the number of buckets and the maximum distance from the config, and the offset as key minus query.',
});

/** The first row and the last hold every offset, and the others have been verified by them. */
function bucketsAgainst(
  module: Module,
  { fit, input }: BucketsReport,
  config: Config,
): Fault[] | undefined {
  const { numBuckets: count, maxDistance = fit.buckets.maxDistance, isDecoder } = config;
  if (count === undefined) return undefined;
  const { values } = input.table;
  const gives = (bidirectional: boolean): boolean =>
    [0, values.rows - 1].every((row) => {
      const meant = { ...fit, buckets: { count, maxDistance, bidirectional } };
      return !module.verifyBuckets(meant, rowsAt(values, [row]), row).count;
    });
  if (gives(false) || (!isDecoder && gives(true))) return [];
  if (gives(true)) {
    return [
      {
        id: 'wrong-buckets',
        finding: 'These are the buckets for both directions, where a decoder needs those for one.',
        slip: "The decoder uses the encoder's function, or its flag for both directions.",
        fix: 'Set bidirectional to false in the decoder.',
      },
    ];
  }
  return [
    wrongBuckets(
      count === fit.buckets.count
        ? `The maximum distance is ${fit.buckets.maxDistance}, where ${configSays(`${maxDistance}`)}.`
        : `There are ${fit.buckets.count} buckets, where ${configSays(`${count}`)}.`,
    ),
  ];
}

/** A learned bias for each bucket has fractions. */
function looksLikeBuckets(subject: Findings): boolean {
  const cells = (subject as Partial<TableReport>).table?.values.data.subarray(0, 2 ** 16);
  return subject.kind === 'other' && !!cells?.every(Number.isInteger);
}

/** Undefined where the config holds nothing to check it against. */
export function withoutRope(
  module: Module,
  subject: Findings,
  config: Config,
): Fault[] | undefined {
  const { schemeId, scheme } = config;
  if (schemeId === 't5' && looksLikeBuckets(subject)) {
    return [wrongBuckets("These whole numbers are not T5's buckets for any setting.")];
  }
  const own = schemesByKind[subject.kind];
  if (!own || !isRated(subject) || schemeId === 'unknown' || schemeId === 'mixed') return undefined;
  if (own !== schemeId) return [wrongScheme(`The config's positional encoding is ${scheme}.`)];
  if (subject.kind === 'buckets') return bucketsAgainst(module, subject, config);
  return subject.kind === 'slopes' ? headsAgainst(subject, config) : undefined;
}

/** What settles a bias, by its name in a config. */
function settingsOf(config: Config): Record<string, number | undefined> | undefined {
  const { schemeId, heads, alibiMaximum = usualMaximum, numBuckets, maxDistance } = config;
  if (schemeId === 'alibi') return { alibi_bias_max: alibiMaximum, num_attention_heads: heads };
  return schemeId === 't5'
    ? { relative_attention_num_buckets: numBuckets, relative_attention_max_distance: maxDistance }
    : undefined;
}

/** Undefined where the two state nothing to compare. */
export function biasesAgainst(own: Config, other: Config, otherName: string): Fault[] | undefined {
  if (own.schemeId === 'unknown' || other.schemeId === 'unknown') return undefined;
  if (own.schemeId !== other.schemeId)
    return [wrongScheme('They use different positional encodings.')];
  if (own.schemeId === 'none') return [];
  const [found, expected] = [settingsOf(own), settingsOf(other)];
  if (!found || !expected) return undefined;
  return Object.entries(found).flatMap(([key, value]) =>
    value === undefined || (expected[key] ?? value) === value
      ? []
      : {
          id: own.schemeId === 'alibi' ? 'wrong-slopes' : 'wrong-buckets',
          finding: `${key} is ${value}, where ${otherName.toLowerCase()} says ${expected[key]}.`,
          slip: 'A key was lost or changed when the config was converted.',
          fix: 'Copy the setting from the original.',
        },
  );
}
