/** One message for each row of the table in cpp/posenc/inspect/slips.cpp. */
import type { Fault, Finding, Pairing } from '../core/inspect/module.ts';
import { denominatorName, digits } from './words.ts';

/** What the program should have followed. */
interface Meant {
  base: number;
  first: number;
  width: number;
  /** The layout is concatenated, or the pairing half-split. */
  isSplit: boolean;
  isCosFirst: boolean;
  denominatorShift: number;
}

/** The fault's ID, what the numbers show, the likely cause, and the fix. An exercise tells the second. */
type Message = [id: string, finding: string, cause: string, fix: string];

/** The two coordinates of pair i, where d are rotated. */
export const pairText = (pairing: Pairing, d: number): string =>
  (pairing === 'adjacent' ? '(2i, 2i + 1)' : `(i, i + ${d / 2})`).replaceAll(' ', '\u00a0');

const right = ({ isSplit, width }: Meant): string =>
  pairText(isSplit ? 'half-split' : 'adjacent', width);
const wrong = (meant: Meant): string => right({ ...meant, isSplit: !meant.isSplit });

const mixedPairing = (meant: Meant, finding: string): Message => [
  'mixed-pairing',
  finding,
  'One step of the rotation was written for adjacent pairs, and another for half-split pairs.',
  `Use the pairs ${right(meant)} for the partners, for the cosines and sines, and for the output.`,
];

const began = (meant: Meant, at: number, cause: string): Message => [
  'wrong-positions',
  `You began at position ${digits(at)}; it should be ${digits(meant.first)}.`,
  cause,
  'Take each angle from the position ID of its token.',
];

const rounded = (type: string): Message => [
  'low-precision-angles',
  `The positions were rounded to ${type}, so neighbours share their angles.`,
  "The positions took the model's type, or autocast lowered their product with the rates.",
  'Compute the angles, sines and cosines in float32, and cast the result.',
];

const roundedRates = (type: string): Message => [
  'low-precision-angles',
  `The rates were rounded to ${type} before they were multiplied by the positions, so the error grows with the angle.`,
  'Casting the model to 16 bits also cast its inv_freq buffer.',
  'Keep inv_freq in float32, and cast only the finished cosines and sines.',
];

const ofBase = ({ base, width }: Meant, finding: string, cause: string): Message => [
  'wrong-base',
  finding,
  cause,
  `Give pair i the frequency ${digits(base)} ** (-2 * i / ${width}).`,
];

export const slipMessages: Record<string, (meant: Meant) => Message> = {
  transposed: () => [
    'transposed',
    'Your positions run along the columns, and row p should be position p.',
    'The table was built or saved as [d, positions].',
    'Transpose it.',
  ],
  'other-layout': ({ isSplit }) => [
    'wrong-layout',
    isSplit
      ? 'Your layout is interleaved; it should be concatenated, with the sines in one half.'
      : 'Your layout is concatenated; it should be interleaved, with each sine beside its cosine.',
    'The code comes from a library with the other layout.',
    'Permute the columns.',
  ],
  'other-order': ({ isCosFirst }) => [
    'wrong-layout',
    isCosFirst
      ? 'Your sines come first; the cosines should.'
      : 'Your cosines come first; the sines should.',
    'The two assignments are in the other order.',
    'Swap the sines with the cosines.',
  ],
  'zero-row': () => [
    'bad-cells',
    'Your first row is all zeros. It should follow the formula, as the other rows do.',
    'Row 0 was kept for padding.',
    'Fill every row.',
  ],
  'column-exponent': () => [
    'unpaired-frequencies',
    'Each column puts its own index in the exponent, so a cosine does not share the frequency of its sine.',
    'The exponent is j / d for column j.',
    'Give both columns of a pair one exponent: 2 * (j // 2) / d for column j.',
  ],
  'other-pairing': (meant) => [
    'wrong-pairing',
    meant.isSplit
      ? `You used the adjacent pairing, ${wrong(meant)}. The pairs here are half-split, ${right(meant)}.`
      : `You used the half-split pairing, ${wrong(meant)}. The pairs here are adjacent, ${right(meant)}.`,
    'The code and the weights come from libraries that pair the coordinates differently.',
    `Rotate the pairs ${right(meant)}, or reorder the rows of the query and key weights.`,
  ],
  'other-partners': (meant) =>
    mixedPairing(
      meant,
      `Your cosines and sines are laid out for the pairs ${right(meant)}, but you combine the coordinates ${wrong(meant)}.`,
    ),
  'other-frequencies': (meant) =>
    mixedPairing(
      meant,
      `You combine the right coordinates, but your cosines and sines are laid out for the pairs ${wrong(meant)}.`,
    ),
  regrouped: (meant) =>
    mixedPairing(
      meant,
      `You wrote each turned pair to the coordinates ${wrong(meant)}, and not back where it came from. Scores stay right only if queries and keys are both reordered in this way.`,
    ),
  backwards: () => [
    'reversed-rotation',
    'You turned the other way, so every sine has the wrong sign.',
    'The minus sign is on the second coordinate of each pair, or on the angle.',
    'Take (a, b) to (a cos θ − b sin θ, a sin θ + b cos θ).',
  ],
  'no-minus': () => [
    'not-a-rotation',
    'The minus sign is missing. The first coordinate of a pair becomes a cos θ − b sin θ.',
    'The partners are swapped, and neither is negated.',
    'Negate the partner of the first coordinate.',
  ],
  'from-zero': (meant) => began(meant, 0, 'The code counts the rows, and ignores the offset.'),
  'from-one': (meant) => began(meant, 1, 'The code counts the rows from 1.'),
  'one-late': (meant) => began(meant, meant.first + 1, 'The offset is one too large.'),
  'one-early': (meant) => began(meant, meant.first - 1, 'The offset is one too small.'),
  'one-position': () => [
    'positions-ignored',
    'You turned every row by the same angles. Each row has its own position.',
    'One row of the cosines and sines is broadcast over all tokens.',
    'Take one row of the cosines and sines for each token.',
  ],
  'bfloat16-positions': () => rounded('bfloat16'),
  'float16-positions': () => rounded('float16'),
  'bfloat16-rates': () => roundedRates('bfloat16'),
  'float16-rates': () => roundedRates('float16'),
  'other-sections': () => [
    'wrong-sections',
    'The pairs are shared among the axes of M-RoPE in the other way than the config asks for.',
    'Qwen2-VL gives each axis a block of pairs, and Qwen3-VL gives them a pair each in turn.',
    'Follow mrope_interleaved.',
  ],
  'default-base': (meant) =>
    ofBase(
      meant,
      `Your base is 10000; it should be ${digits(meant.base)}.`,
      'The setting never reaches the formula, so the usual 10000 stands in.',
    ),
  'tenfold-base': (meant) =>
    ofBase(
      meant,
      `Your base is ten times too large; it should be ${digits(meant.base)}.`,
      'The base has a zero too many.',
    ),
  'tenth-base': (meant) =>
    ofBase(
      meant,
      `Your base is ten times too small; it should be ${digits(meant.base)}.`,
      'The base has a zero too few.',
    ),
  // Another base gives the very same frequencies as either of these two.
  'halved-exponent': (meant) =>
    ofBase(
      meant,
      `Your exponent is half of the right one, which is 2i/${meant.width} for pair i. Or your base is ${digits(Math.sqrt(meant.base), 4)}, and not ${digits(meant.base)}.`,
      'The exponent is −i/d and not −2i/d, or d is the whole head where only half of it turns.',
    ),
  'doubled-exponent': (meant) =>
    ofBase(
      meant,
      `Your exponent is twice the right one, as when an index that runs over 0, 2, 4, … is doubled again. Or your base is ${meant.base ** 2}, and not ${digits(meant.base)}.`,
      'An index that runs over 0, 2, 4, … is doubled again.',
    ),
  'floored-exponent': (meant) =>
    ofBase(
      meant,
      'You gave every pair the frequency 1, and only pair 0 has it. Integer division, as in 2 * i // d, does this.',
      'Integer division, as in 2 * i // d, makes every exponent 0.',
    ),
  'negated-exponent': (meant) =>
    ofBase(
      meant,
      'Your frequencies rise from pair to pair, and they should fall. The exponent needs its minus sign.',
      'The minus sign of the exponent is missing, or the reciprocal was not taken.',
    ),
  log10: (meant) =>
    ofBase(
      meant,
      'You took the logarithm of the base to base 10, and exp needs the natural one.',
      'log10 stands in for the natural logarithm.',
    ),
  log2: (meant) =>
    ofBase(
      meant,
      'You took the logarithm of the base to base 2, and exp needs the natural one.',
      'log2 stands in for the natural logarithm.',
    ),
  'other-denominator': (meant) =>
    ofBase(
      meant,
      meant.denominatorShift === 0
        ? 'Your exponent is i/(d/2 − 1); it should be 2i/d.'
        : `Your exponent is 2i/d; it should be i/(${denominatorName(meant.denominatorShift)}).`,
      'The exponent runs all the way to −1, as linspace(0, 1) makes it.',
    ),
  'pairs-from-one': () => [
    'wrong-scaling',
    'You count the pairs from i = 1, so the first frequency is not 1.',
    'The pairs are counted from 1.',
    'Count the pairs from 0, as in arange(0, d, 2).',
  ],
  'scaling-ignored': () => [
    'wrong-scaling',
    'Your frequencies have no scaling, and the config asks for one.',
    'The code ignores rope_scaling, or does not know its type.',
    'Choose the scaling by rope_type, and refuse a type that the code does not know.',
  ],
  'gain-missing': () => [
    'wrong-amplitude',
    "Your cosines and sines lack the scaling's attention factor.",
    'It is left out. That is right only if its square multiplies the scores instead.',
    'Multiply the cosines and the sines by it, once.',
  ],
  degrees: () => [
    'wrong-scaling',
    'You took the angles as degrees. They are in radians.',
    'The angles are converted, or the sine expects degrees.',
    'Take the sine and the cosine of position × frequency itself.',
  ],
  overwritten: () => [
    'overwritten',
    'You worked out the second coordinate of each pair from the new first one. Use the old one.',
    'The rotation is done in place.',
    'Read both coordinates of a pair before you write either.',
  ],
  'not-rotated': () => [
    'not-rotated',
    'Your output is the input, unchanged.',
    'The function returns its argument, or every angle is 0.',
    'Return the rotated array, and check that the positions reach the angles.',
  ],
};

export function faultOfSlip({ id: slipId, values }: Pick<Finding, 'id' | 'values'>): Fault {
  const [base = 0, first = 0, width = 0, isSplit, isCosFirst, denominatorShift = 0] = values;
  const meant = {
    base,
    first,
    width,
    isSplit: !!isSplit,
    isCosFirst: !!isCosFirst,
    denominatorShift,
  };
  const [id, finding, slip, fix] = (slipMessages[slipId] as (meant: Meant) => Message)(meant);
  return { id, finding, slip, fix };
}
