/** What the inspector says of one table. Each case has a whole sentence, so that it can be translated. */
import type { Convention, Sinusoid, Table, TableReading } from '../core/inspect/module.ts';
import { denominatorName, digits, sentences, shapeOf } from './words.ts';

type Grid = NonNullable<Sinusoid['grid']>;

function storage({ storedAs, roundedTo, rounding }: Table): string {
  const error = digits(rounding, 2);
  if (roundedTo === storedAs) {
    return storedAs === 'text'
      ? `It is text, so rounding accounts for up to ${error}.`
      : `It is stored as ${storedAs}, so rounding accounts for up to ${error}.`;
  }
  return storedAs === 'text'
    ? `It is text, with values that all fit ${roundedTo}, so rounding accounts for up to ${error}.`
    : `It is stored as ${storedAs}, with values that all fit ${roundedTo}, so rounding accounts for up to ${error}.`;
}

function form(shape: string, { layout, order, ...convention }: Convention): string {
  const [base, D] = [digits(convention.base), denominatorName(convention.denominatorShift)];
  const forms = {
    interleaved: [
      `This ${shape} table is a sinusoid: interleaved, sine first, base ${base} with denominator ${D}.`,
      `This ${shape} table is a sinusoid: interleaved, cosine first, base ${base} with denominator ${D}.`,
    ],
    concatenated: [
      `This ${shape} table is a sinusoid: concatenated, sine first, base ${base} with denominator ${D}.`,
      `This ${shape} table is a sinusoid: concatenated, cosine first, base ${base} with denominator ${D}.`,
    ],
  } as const;
  return forms[layout][order === 'sin-first' ? 0 : 1];
}

function gridAxes({ alternates, firstAxis }: Grid, { order }: Convention): string {
  if (!alternates) {
    return firstAxis === 'row'
      ? "The left half of the width encodes a patch's row, and the right half its column."
      : "The left half of the width encodes a patch's column, and the right half its row.";
  }
  const members = order === 'sin-first' ? ['sin', 'cos'] : ['cos', 'sin'];
  const axes = firstAxis === 'row' ? ['y', 'x'] : ['x', 'y'];
  const cycle = axes.flatMap((axis) => members.map((member) => `${member} ${axis}`)).join(', ');
  return `The channels cycle through ${cycle}, where x is a patch's column and y its row.`;
}

function coordinates({ rowStep, firstRow }: Grid, convention: Convention): string {
  const [first, step] = [digits(convention.firstPosition), digits(convention.positionStep)];
  if (firstRow !== undefined) {
    return `Coordinates start at ${first} and step by ${step} across, and start at ${digits(firstRow)} and step by ${digits(rowStep)} down.`;
  }
  return rowStep === convention.positionStep
    ? `Coordinates start at ${first} and step by ${step}.`
    : `Coordinates start at ${first} and step by ${step} across, and by ${digits(rowStep)} down.`;
}

function patches({ rows, columns }: Grid, transposed: boolean, keepsAxes: boolean): string[] {
  if (keepsAxes) {
    return [
      transposed
        ? `It is a grid of ${rows} × ${columns} patches, with its channels first. Places are counted with one channel to a row.`
        : `It is a grid of ${rows} × ${columns} patches, with its channels last. Places are counted with one patch to a row.`,
    ];
  }
  return sentences(
    `The positions are the patches of a grid with ${rows} rows of ${columns}.`,
    rows !== columns &&
      `If your image has ${columns} rows of ${rows} patches, its height and width were swapped, or it was flattened column by column.`,
  );
}

function positions(sinusoid: Sinusoid, keepsAxes: boolean): string[] {
  const { convention, grid, positions: own } = sinusoid;
  if (grid) {
    return [
      ...patches(grid, sinusoid.transposed, keepsAxes),
      gridAxes(grid, convention),
      coordinates(grid, convention),
    ];
  }
  if (own.length) {
    const listed = Array.from(own.subarray(0, 5), (position) => digits(position, 6)).join(', ');
    return [`Positions are unevenly spaced, as a schedule's timesteps are. They begin ${listed}.`];
  }
  const [first, step] = [digits(convention.firstPosition), digits(convention.positionStep)];
  return [`Positions start at ${first} and step by ${step}.`];
}

function lastColumn({ oddWidth, order }: Convention): string {
  if (oddWidth === 'zero-column') return 'The width is odd, and the last column is zeros.';
  return order === 'sin-first'
    ? 'The width is odd, and the last sine has no partner.'
    : 'The width is odd, and the last cosine has no partner.';
}

const details = ({ convention, amplitude }: Sinusoid, d: number): string[] =>
  sentences(
    convention.base < 1 && 'The base is below 1, so the frequencies rise across the row.',
    amplitude !== 1 && `Every value is multiplied by ${digits(amplitude)}.`,
    convention.zeroRow !== undefined &&
      `Row ${convention.zeroRow} is all zeros, as for a padding or class token.`,
    d % 2 === 1 && lastColumn(convention),
  );

const equivalent = ({ base, denominatorShift }: TableReading['equivalents'][number]): string =>
  `The same frequencies follow from base ${digits(base)} with denominator ${denominatorName(denominatorShift)}.`;

function closeness({ maxError = 0, badCells }: TableReading): string {
  if (badCells)
    return `The formula misses ${badCells.count} of its cells, by up to ${digits(maxError, 2)}.`;
  return maxError === 0
    ? 'The formula rebuilds it exactly.'
    : `The formula rebuilds it to within ${digits(maxError, 2)}.`;
}

/** @param d the width of one axis's table */
export function describeTable(
  table: Table,
  reading: TableReading,
  d: number,
  gridShape?: number[],
): string[] {
  const { sinusoid, faults, equivalents, families } = reading;
  const shape = gridShape?.join(' × ') ?? shapeOf(table.values);
  if (!sinusoid) {
    const verdict = faults.length
      ? `This ${shape} table encodes no position.`
      : `This ${shape} table is learned or unexplained: no sinusoid fits it.`;
    return [verdict, storage(table), ...table.notes];
  }

  const libraries = families.map((family) => family.members).join('; ');
  return sentences(
    form(shape, sinusoid.convention),
    ...positions(sinusoid, gridShape !== undefined),
    ...details(sinusoid, d),
    ...equivalents.map(equivalent),
    libraries !== '' && `It is laid out as in ${libraries}.`,
    closeness(reading),
    storage(table),
    ...table.notes,
  );
}
