import type { Sinusoid } from '../core/inspect/module.ts';
import { digits, sentences } from './words.ts';

interface Sizes {
  positions: number;
  /** The width of one axis's table. */
  d: number;
  denominator: number;
  gridShape: number[] | undefined;
}

const mostPositionsListed = 1000;

function encoder({ convention, lag }: Sinusoid, { d, denominator }: Sizes): string[] {
  const filled = convention.oddWidth === 'zero-column' ? d - (d % 2) : d;
  const seconds = Math.floor(filled / 2);
  const pairs = filled - seconds;
  const [first, second] = convention.order === 'sin-first' ? ['sin', 'cos'] : ['cos', 'sin'];
  const [firstColumns, secondColumns] =
    convention.layout === 'interleaved'
      ? [`0:${filled}:2`, `1:${filled}:2`]
      : [`:${pairs}`, `${pairs}:${filled}`];
  const paired = seconds === pairs ? 'angles' : `angles[:, :${seconds}]`;
  const lagging = lag ? ` * ${convention.base} ** (-${lag} / ${denominator})` : '';
  return [
    'def encode(positions):',
    `    rates = ${convention.base} ** (-np.arange(${pairs}) / ${denominator || 1})`,
    '    angles = np.outer(positions, rates)',
    `    codes = np.zeros((len(positions), ${d}))`,
    `    codes[:, ${firstColumns}] = np.${first}(angles)`,
    `    codes[:, ${secondColumns}] = np.${second}(${paired}${lagging})`,
    '    return codes',
  ];
}

function assembly(sinusoid: Sinusoid, { positions, d }: Sizes): string[] {
  const { convention, grid, positions: own } = sinusoid;
  const { firstPosition, positionStep, zeroRow } = convention;
  const encode = (indices: string, step: number, first = firstPosition) =>
    `encode(${first === 0 ? '' : `${first} + `}${step === 1 ? '' : `${step} * `}${indices})`;
  if (!grid) {
    const table = own.length
      ? `encode([${Array.from(own, (position) => digits(position, 11)).join(', ')}])`
      : encode(`np.arange(${positions})`, positionStep);
    return [`table = ${table}`, ...(zeroRow === undefined ? [] : [`table[${zeroRow}] = 0`])];
  }
  const halves = [encode('row', grid.rowStep, grid.firstRow), encode('column', positionStep)];
  if (grid.firstAxis === 'column') halves.reverse();
  return sentences(
    `row, column = np.divmod(np.arange(${grid.rows} * ${grid.columns}), ${grid.columns})`,
    `table = np.hstack([${halves.join(', ')}])`,
    grid.alternates &&
      `table = table.reshape(-1, 2, ${d / 2}, 2).swapaxes(1, 2).reshape(-1, ${2 * d})`,
    zeroRow !== undefined && `table = np.vstack([np.zeros(${2 * d}), table])`,
  );
}

/** Python that rebuilds the table in float64, with its slips and without its bad cells. */
export function numpySnippet(sinusoid: Sinusoid, sizes: Sizes): string | undefined {
  if (sinusoid.positions.length > mostPositionsListed) return undefined;
  return sentences(
    'import numpy as np',
    '',
    ...encoder(sinusoid, sizes),
    '',
    ...assembly(sinusoid, sizes),
    sinusoid.amplitude !== 1 && `table *= ${sinusoid.amplitude}`,
    sinusoid.transposed && 'table = table.T',
    sizes.gridShape !== undefined && `table = table.reshape(${sizes.gridShape.join(', ')})`,
  ).join('\n');
}
