import type { Comparison, Conversion, Heads } from '../core/inspect/module.ts';
import type { Matrix } from '../core/matrix.ts';
import { sentences } from './words.ts';

function headOrder(
  { count, width, rotated, firstRotated, pairing }: Heads,
  coordinates: number,
): string[] {
  const evensThenOdds = `np.r_[0:${rotated}:2, 1:${rotated}:2]`;
  return [
    `order = np.arange(${coordinates})`,
    `rotated = order[:${count * width}].reshape(${count}, ${width})[:, ${firstRotated}:${firstRotated + rotated}]`,
    `rotated[:] = rotated[:, ${pairing === 'adjacent' ? evensThenOdds : `np.argsort(${evensThenOdds})`}]`,
  ];
}

/** Python that makes `a` equal `b`. Either may have axes of size 1, as a stored buffer has. */
export function repairSnippet(
  a: Matrix,
  b: Matrix,
  { rearrangement, heads }: Comparison,
  { order, rowOffset, sharedRows, paddingRow }: Conversion,
): string {
  const { factor = 1, transposed = false, rowOrder = [] } = rearrangement ?? {};
  const [inA, inB] = [Math.max(rowOffset, 0), Math.max(-rowOffset, 0)];
  const rowsFrom = (start: number) => `${start}:${start + sharedRows}`;
  const spelled = (indices: number[]) => (heads ? 'order' : `[${indices.join(', ')}]`);
  return sentences(
    (heads ?? paddingRow) !== undefined && 'import numpy as np',
    `a, b = a.reshape(${a.rows}, ${a.cols}), b.reshape(${b.rows}, ${b.cols})`,
    transposed && 'a = a.T',
    factor !== 1 && `a = ${factor} * a`,
    !transposed &&
      sharedRows < Math.max(a.rows, b.rows) &&
      `a, b = a[${rowsFrom(inA)}], b[${rowsFrom(inB)}]`,
    ...(heads ? headOrder(heads, rowOrder.length || order.length) : []),
    rowOrder.length > 0 && `a = a[${spelled(rowOrder)}]`,
    order.length > 0 && `a = a[:, ${spelled(order)}]`,
    paddingRow !== undefined &&
      `a, b = (np.delete(x, ${paddingRow - inB}, axis=0) for x in (a, b))`,
  ).join('\n');
}
