/** Estimating from a few rows, and then verifying every cell in slices. */

import { blocksOf } from '../../core/inspect/blocks.ts';
import type { Fault } from '../../core/inspect/module.ts';
import { fromRows, type Matrix, rowOf } from '../../core/matrix.ts';
import type { Slices } from '../../core/slices.ts';
import { digits } from '../words.ts';
import type { Misses, Numbers } from './types.ts';

export const rowsAt = (matrix: Matrix, rows: number[]): Matrix =>
  fromRows(rows.map((row) => rowOf(matrix, row)));

/** Real and imaginary parts in turn, as `torch.view_as_real` lays them out. */
function interleaved(real: Matrix, imaginary: Matrix): Matrix {
  const data = new Float64Array(2 * real.data.length);
  for (let i = 0; i < real.data.length; i++) {
    data[2 * i] = real.data[i] as number;
    data[2 * i + 1] = imaginary.data[i] as number;
  }
  return { rows: real.rows, cols: 2 * real.cols, data };
}

export const imaginaryOf = (input: Numbers): Matrix | undefined =>
  input.kind === 'array' ? input.imaginary : undefined;

export function sampleOf(input: Numbers, rows: number[]): Matrix {
  const [real, imaginary] = [rowsAt(input.table.values, rows), imaginaryOf(input)];
  return imaginary ? interleaved(real, rowsAt(imaginary, rows)) : real;
}

function joined(earlier: Misses | undefined, later: Misses): Misses {
  if (!earlier) return later;
  for (const error of later.rowErrors) earlier.rowErrors.push(error);
  return {
    ...(earlier.count ? earlier : later),
    count: earlier.count + later.count,
    rows: earlier.rows + later.rows,
    lastRow: Math.max(earlier.lastRow, later.lastRow),
    maxError: Math.max(earlier.maxError, later.maxError),
    rowErrors: earlier.rowErrors,
  };
}

export function* verified(
  input: Numbers,
  verify: (block: Matrix, first: number) => Misses,
): Slices<Misses> {
  const imaginary = imaginaryOf(input);
  const { values } = input.table;
  let misses: Misses | undefined;
  for (const [first, block] of blocksOf(values)) {
    yield { share: first / values.rows };
    const twin = imaginary && { ...block, data: imaginary.data.subarray(first * block.cols) };
    misses = joined(misses, verify(twin ? interleaved(block, twin) : block, first));
  }
  const all = misses as Misses;
  return imaginary ? { ...all, firstColumn: all.firstColumn >> 1 } : all;
}

export function badCells(misses: Misses, rows: number): Fault[] {
  const { count, firstRow, firstColumn, lastRow } = misses;
  if (!count) return [];
  const [found, expected] = [digits(misses.found, 4), digits(misses.expected, 4)];
  const first = `Row ${firstRow}, column ${firstColumn} holds ${found}, and should hold ${expected}.`;
  if (lastRow >= rows - 2 && misses.rows > 1 && 2 * misses.rows > rows - firstRow) {
    return [
      {
        id: 'bad-cells',
        finding: `It follows its formula only until row ${firstRow}. ${first}`,
        slip: 'The later rows were never filled, or were added with other positions or settings.',
        fix: `Build all ${rows} rows in one call.`,
      },
    ];
  }
  return [
    {
      id: 'bad-cells',
      finding:
        count === 1
          ? `One value departs from the formula. ${first}`
          : `${count} values depart from the formula, the last of them in row ${lastRow}. ${first}`,
      slip: 'Something wrote into the array after it was built, or a loop skips part of it.',
      fix: 'Look at what writes to that place. Rows and columns are counted from 0.',
    },
  ];
}
