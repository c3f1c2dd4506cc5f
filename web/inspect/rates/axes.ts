/** A cache with more than two axes, as rows of positions. */

import { blocksOf } from '../../core/inspect/blocks.ts';
import type { Slices } from '../../core/slices.ts';
import { imaginaryOf } from './cells.ts';
import type { Numbers } from './types.ts';

export const longAxes = ({ shape = [] }: Numbers): number[] => shape.filter((size) => size > 1);

/** `rows` rows of `cols` numbers, from cell `start` on. */
function viewOf(input: Numbers, rows: number, cols: number, start = 0): Numbers {
  const cut = (data: Float64Array) => ({
    rows,
    cols,
    data: data.subarray(start, start + rows * cols),
  });
  const imaginary = imaginaryOf(input);
  return {
    ...input,
    table: { ...input.table, values: cut(input.table.values.data) },
    ...(imaginary && { imaginary: cut(imaginary.data) }),
  };
}

/** With positions along the first axis, as `torch.view_as_real` and 2 × 2 rotations have them. */
export function byFirstAxis(input: Numbers): Numbers {
  const [rows = 1, ...others] = longAxes(input);
  return others.length > 1 ? viewOf(input, rows, input.table.values.data.length / rows) : input;
}

/** The tables along the leading axes: the items of a batch, or cosines stacked on sines. */
export function itemOf(input: Numbers, index: number): Numbers | undefined {
  const axes = longAxes(input);
  const [rows = 1, cols = 1] = axes.slice(-2);
  const exists = axes.length > 2 && (index + 1) * rows <= input.table.values.rows;
  return exists ? viewOf(input, rows, cols, index * rows * cols) : undefined;
}

/** Whether every item holds the numbers of the first. */
export function* itemsAreAlike(input: Numbers, { table }: Numbers): Slices<boolean> {
  const size = table.values.data.length;
  for (const part of [input.table.values, imaginaryOf(input) ?? []].flat()) {
    for (const [first, { data }] of blocksOf(part)) {
      const start = first * part.cols;
      if (!data.every((value, i) => value === part.data[(start + i) % size])) return false;
      yield { share: 0 };
    }
  }
  return true;
}
