import { workOn } from '../core/inspect/held.ts';
import type { Comparison, Conversion, Heads, Module, Table } from '../core/inspect/module.ts';
import type { Slices } from '../core/slices.ts';
import { repairSnippet } from './repair.ts';
import { digits, sentences, shapeOf } from './words.ts';

export interface ComparisonReport extends Comparison {
  relation: keyof typeof agreements | 'different';
  agrees: boolean | null;
  description: string[];
  /** Python that takes `a` and `b` and leaves their shared rows, now equal, in `a` and `b`. */
  snippet: string | undefined;
}

const agreements = {
  same: 'The tables are the same.',
  permuted: 'The tables differ only by a permutation of the columns.',
  offset: 'The tables differ only by a row offset.',
  'permuted-and-offset': 'The tables differ only by a permutation of the columns and a row offset.',
  'rows-permuted': 'The tables hold the same rows in another order.',
  transposed: 'The second table is the transpose of the first.',
  scaled: 'The tables differ by a constant factor.',
};

function relationOf(
  { rearrangement }: Comparison,
  { order, rowOffset }: Conversion,
): keyof typeof agreements {
  if (rearrangement?.transposed) return 'transposed';
  if (rearrangement) return rearrangement.rowOrder.length ? 'rows-permuted' : 'scaled';
  if (order.length) return rowOffset ? 'permuted-and-offset' : 'permuted';
  return rowOffset ? 'offset' : 'same';
}

/** By `Conversion.orderName`. */
const permutations: Record<string, string> = {
  'interleaved to concatenated': 'The permutation goes from interleaved to concatenated.',
  'concatenated to interleaved': 'The permutation goes from concatenated to interleaved.',
  'interleaved to concatenated, with sines and cosines swapped':
    'The permutation goes from interleaved to concatenated, and swaps the sines with the cosines.',
  'concatenated to interleaved, with sines and cosines swapped':
    'The permutation goes from concatenated to interleaved, and swaps the sines with the cosines.',
};

function describeColumns({ orderName, order }: Conversion): string | false {
  if (orderName !== 'sines and cosines swapped') return permutations[orderName] ?? false;
  return order[0] === 1
    ? 'Each column is swapped with its neighbour, as when sines and cosines change places.'
    : 'The two halves of each row are swapped, as when sines and cosines change places.';
}

function describePairings({ pairing, rotated }: Heads): string {
  if (rotated === 4) {
    return 'One suits adjacent pairing, and the other half-split. With 4 rotated coordinates, the order does not tell which.';
  }
  return pairing === 'adjacent'
    ? 'If they are query or key weights, the first suits adjacent pairing (2i with 2i + 1), and the second half-split pairing (i with i + r/2).'
    : 'If they are query or key weights, the first suits half-split pairing (i with i + r/2), and the second adjacent pairing (2i with 2i + 1).';
}

/** @param coordinates how many rows or columns there are, those of the heads included */
function describeHeads(heads: Heads, coordinates: number): string[] {
  const { count, width, rotated, firstRotated } = heads;
  return sentences(
    count === 1
      ? `The order changes within 1 head of ${width} coordinates.`
      : `The order changes within each of ${count} heads of ${width} coordinates.`,
    describePairings(heads),
    rotated < width &&
      (firstRotated === 0
        ? `Only the first r = ${rotated} coordinates of a head move, as with partial rotation.`
        : `Only the last r = ${rotated} coordinates of a head move, as with partial rotation.`),
    count * width < coordinates &&
      `The ${coordinates - count * width} coordinates after the heads stay in place, as the values of a fused matrix do.`,
    'Reorder the queries, the keys and their biases alike. Grouped keys have fewer heads of the same width, so check that this width is the model’s.',
  );
}

function describeRows(a: Table, b: Table, conversion: Conversion, transposed: boolean): string[] {
  const { rowOffset, sharedRows } = conversion;
  return sentences(
    rowOffset > 0 && `Row r of the second is row r + ${rowOffset} of the first.`,
    rowOffset < 0 && `Row r of the second is row r − ${-rowOffset} of the first.`,
    !transposed &&
      sharedRows < Math.max(a.values.rows, b.values.rows) &&
      `The number of rows that they share is ${sharedRows}.`,
  );
}

function describePadding({ paddingRow, rowOffset, firstIsPadded }: Conversion): string | false {
  if (paddingRow === undefined) return false;
  return firstIsPadded
    ? `The exception is row ${paddingRow + rowOffset} of the first, which is all zeros.`
    : `The exception is row ${paddingRow} of the second, which is all zeros.`;
}

function sameness(a: Table, { paddingRow, sharedRows }: Conversion): string {
  if (paddingRow !== undefined) return 'The tables differ only in one row.';
  return sharedRows < a.values.rows
    ? 'The tables are the same as far as the second goes, and the rest of the first cannot be checked.'
    : agreements.same;
}

function describe(a: Table, b: Table, comparison: Comparison, conversion: Conversion): string[] {
  const { rearrangement, heads } = comparison;
  const { factor = 1, transposed = false, rowOrder = [] } = rearrangement ?? {};
  const { maxError, order } = conversion;
  return sentences(
    relationOf(comparison, conversion) === 'same'
      ? sameness(a, conversion)
      : agreements[relationOf(comparison, conversion)],
    factor !== 1 && `Each value of the second is ${digits(factor)} times that of the first.`,
    rearrangement !== undefined && order.length > 0 && 'The columns are permuted as well.',
    transposed && rowOrder.length > 0 && 'The rows are permuted as well.',
    describeColumns(conversion),
    ...(heads ? describeHeads(heads, rowOrder.length || order.length) : []),
    ...describeRows(a, b, conversion, transposed),
    maxError === 0 ? 'No gap is left.' : `The largest gap that is left is ${digits(maxError, 2)}.`,
    describePadding(conversion),
  );
}

function describeDifference(a: Table, b: Table, { directGap, difference }: Comparison): string[] {
  return sentences(
    'The tables differ, and no transpose, factor, permutation or row offset makes them the same.',
    directGap === undefined
      ? `One is ${shapeOf(a.values)}, and the other ${shapeOf(b.values)}.`
      : `The largest gap between them is ${digits(directGap, 3)}.`,
    difference !== undefined &&
      `Counting from 0, they first differ in row ${difference.firstRow}, column ${difference.firstColumn}.`,
    difference !== undefined &&
      (difference.cells === 1
        ? 'No other cell differs.'
        : `The number of rows that differ is ${difference.rows}.`),
  );
}

export function* compareTables(module: Module, a: Table, b: Table): Slices<ComparisonReport> {
  const comparison = yield* workOn(
    module,
    { a, b },
    module.startComparer,
    (comparer) => comparer.result() as Comparison,
  );
  const conversion = comparison.conversion ?? comparison.rearrangement?.conversion;
  if (!conversion) {
    const description = describeDifference(a, b, comparison);
    return { ...comparison, relation: 'different', agrees: false, description, snippet: undefined };
  }
  const relation = relationOf(comparison, conversion);
  const isSame = relation === 'same' && conversion.paddingRow === undefined;
  return {
    ...comparison,
    relation,
    agrees: isSame && (conversion.sharedRows < a.values.rows ? null : true),
    description: describe(a, b, comparison, conversion),
    snippet: repairSnippet(a.values, b.values, comparison, conversion),
  };
}
