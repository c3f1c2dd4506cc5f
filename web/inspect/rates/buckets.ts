/** T5's buckets, as a table of queries by keys or as one row of offsets. */

import type { Fault, Module, Undecided } from '../../core/inspect/module.ts';
import { rowOf } from '../../core/matrix.ts';
import type { Slices } from '../../core/slices.ts';
import { sentences, shapeOf } from '../words.ts';
import { badCells, rowsAt, verified } from './cells.ts';
import type { BucketFit, BucketsReport, Evidence, Numbers } from './types.ts';

const longestRow = 2 ** 16;
/** The search for a maximum distance ends here. */
const unbounded = 2 ** 20;

function openSettings({ counts, maxDistances, eitherDirection }: BucketFit): Undecided[] {
  const { low, high } = maxDistances;
  const open = {
    bidirectional:
      eitherDirection && 'No key comes after its query, so the direction does not show.',
    num_buckets:
      counts.high > counts.low &&
      `The distances are too short to fix the number of buckets. The fewest that fit are ${counts.low}.`,
    max_distance:
      high > low &&
      (high >= unbounded
        ? 'The distances are too short to show the maximum distance.'
        : `Any maximum distance from ${low} to ${high} gives these buckets.`),
  };
  return Object.entries(open).flatMap(([field, reason]) => (reason ? [{ field, reason }] : []));
}

const crossAttention: Undecided = {
  field: 'kind',
  reason:
    "Its queries and keys differ in number, as in cross-attention. T5's cross-attention has no position bias, so there these buckets would be a fault.",
};

const reversedOffsets: Fault = {
  id: 'reversed-offsets',
  finding: 'The offset is query minus key, so earlier and later keys have changed places.',
  slip: 'The subtraction is the wrong way round, or the table was transposed.',
  fix: "Take the key's position minus the query's, with one row for each query.",
};

/** The last row holds the earlier keys, and the first row the later ones. */
function evidenceOf({ table: { values } }: Numbers, { firstQuery }: BucketFit): Evidence {
  const earlier = rowOf(values, values.rows - 1).subarray(0, values.rows - 1);
  const later = rowOf(values, 0);
  const offsets = [
    ...Array.from(earlier, (_, j) => j - (values.rows - 1) - firstQuery),
    ...Array.from(later, (_, j) => j - firstQuery),
  ];
  const own = { name: 'Yours', values: Float64Array.from([...earlier, ...later]) };
  return { of: 'buckets', own, differing: [], offsets };
}

export function* readBuckets(module: Module, input: Numbers): Slices<BucketsReport | undefined> {
  const { values } = input.table;
  const { rows, cols } = values;
  if (cols > longestRow || cols < 3) return undefined;
  // A row in which no bucket holds two offsets is only a count, as position IDs are.
  const cells = [...rowOf(values, 0)].filter((bucket) => bucket > 0);
  if (rows === 1 && new Set(cells).size === cells.length) return undefined;
  const fit = module.estimateBuckets(rowsAt(values, [0, rows - 1]), rows);
  if (!fit) return undefined;
  const misses = yield* verified(input, (block, first) => module.verifyBuckets(fit, block, first));
  if (4 * misses.count > values.data.length) return undefined;

  const { count, maxDistance, bidirectional } = fit.buckets;
  const shape = shapeOf(values);
  return {
    kind: 'buckets',
    input,
    fit,
    misses,
    description: sentences(
      bidirectional
        ? `This ${shape} table holds T5's buckets for both directions, as in an encoder.`
        : `This ${shape} table holds T5's buckets for one direction, as in a decoder.`,
      `It fits ${count} buckets with a maximum distance of ${maxDistance}.`,
      !bidirectional && 'Every key after the query falls in bucket 0.',
    ),
    faults: [...(fit.reversed && rows > 1 ? [reversedOffsets] : []), ...badCells(misses, rows)],
    undecided: [
      ...(rows > 1 && rows + fit.firstQuery !== cols ? [crossAttention] : []),
      ...openSettings(fit),
    ],
    evidence: evidenceOf(input, fit),
  };
}
