/** The settings in which two sinusoids differ. */
import type { Sinusoid } from '../core/inspect/module.ts';
import { denominatorName, digits } from './words.ts';

type Contrast = (a: Sinusoid, b: Sinusoid) => string | false;

const numeric =
  (read: (sinusoid: Sinusoid) => number, say: (a: string, b: string) => string): Contrast =>
  (a, b) => {
    const [first, second] = [digits(read(a), 6), digits(read(b), 6)];
    return first !== second && say(first, second);
  };

const isEven = ({ positions }: Sinusoid): boolean => positions.length === 0;

const grids: Contrast = ({ grid: a }, { grid: b }) => {
  if (!a || !b) return a !== b && 'One encodes a grid of patches, and the other a sequence.';
  if (a.rows === b.rows && a.columns === b.columns) return false;
  const sizes = `The first has ${a.rows} rows of ${a.columns} patches, and the second ${b.rows} rows of ${b.columns}.`;
  return a.rows === b.columns && a.columns === b.rows
    ? `${sizes} One of them has height and width swapped, or is flattened column by column.`
    : sizes;
};

/** By the field of the JSON that each concerns. */
const contrasts: Record<string, Contrast> = {
  base: numeric(
    ({ convention }) => convention.base,
    (a, b) => `The first has base ${a}, and the second base ${b}.`,
  ),
  denominator: ({ convention: a }, { convention: b }) =>
    a.denominatorShift !== b.denominatorShift &&
    `The first has the denominator ${denominatorName(a.denominatorShift)}, and the second ${denominatorName(b.denominatorShift)}.`,
  layout: ({ convention: a }, { convention: b }) =>
    a.layout !== b.layout &&
    (a.layout === 'interleaved'
      ? 'The first is interleaved, and the second concatenated.'
      : 'The first is concatenated, and the second interleaved.'),
  order: ({ convention: a }, { convention: b }) =>
    a.order !== b.order &&
    (a.order === 'sin-first'
      ? 'The first has its sines first, and the second its cosines.'
      : 'The first has its cosines first, and the second its sines.'),
  first_position: numeric(
    ({ convention }) => convention.firstPosition,
    (a, b) => `The first starts at position ${a}, and the second at ${b}.`,
  ),
  position_step: (a, b) =>
    isEven(a) &&
    isEven(b) &&
    numeric(
      ({ convention }) => convention.positionStep,
      (first, second) => `Positions step by ${first} in the first, and by ${second} in the second.`,
    )(a, b),
  amplitude: numeric(
    ({ amplitude }) => amplitude,
    (a, b) => `The first has the amplitude ${a}, and the second ${b}.`,
  ),
  grid: grids,
  first_axis: ({ grid: a }, { grid: b }) =>
    Boolean(a && b && a.firstAxis !== b.firstAxis) &&
    "One encodes a patch's row first, and the other its column.",
};

/** Each field with its sentence. */
export const differingSettings = (a: Sinusoid, b: Sinusoid): [string, string][] =>
  Object.entries(contrasts).flatMap(([field, contrast]) => {
    const sentence = contrast(a, b);
    return sentence ? [[field, sentence]] : [];
  });
