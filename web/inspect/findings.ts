/** One message for each finding of the core that is no slip. */
import type { Fault, Finding, Undecided } from '../core/inspect/module.ts';
import { faultOfSlip, slipMessages } from './slips.ts';
import { digits } from './words.ts';

/** What the numbers show and, of a fault, its ID, likely cause and fix. */
type Message = [finding: string, id?: string, cause?: string, fix?: string];

const listOf = (items: number[]): string =>
  new Intl.ListFormat('en-GB').format(items.map((item) => digits(item)));

/** @param starts a row, its first ID and the right one, for each row that has another */
function startsOf(starts: number[]): string {
  const mostListed = 6;
  const [rows, found, expected] = [0, 1, 2].map((k) =>
    starts.slice(0, 3 * mostListed).filter((_, i) => i % 3 === k),
  ) as [number[], number[], number[]];
  const right = listOf(new Set(expected).size === 1 ? expected.slice(0, 1) : expected);
  return rows.length === 1
    ? `The words of row ${rows[0]} start at ${listOf(found)}, where a count of its words gives ${right}.`
    : `The words of rows ${listOf(rows)} start at ${listOf(found)}, where a count of their words gives ${right}.`;
}

const countWords = 'Take the IDs from the mask, as (mask.cumsum(-1) - 1).clamp(min=0).';
const bringIds = 'Bring the position IDs, with --positions or with the menu beside their file.';

const cell = (row: number, col: number, found: number, expected: number): string => {
  const brief = (value: number) =>
    digits(Math.abs(value) < 1e-3 ? value : Number(value.toFixed(6)));
  return `Counting from 0, the cell in row ${row}, column ${col} is ${brief(found)}, and should be ${brief(expected)}.`;
};

type Cell = Parameters<typeof cell>;

const unfilled = (finding: string): Message => [
  finding,
  'bad-cells',
  'One of the two assignments is missing, or both write to the same columns.',
  'Fill both members of each pair, as with pe[:, 0::2] = sin and pe[:, 1::2] = cos.',
];

const laterRows = (finding: string): Message => [
  finding,
  'bad-cells',
  'The table was filled for a shorter length, or extended with other settings. Or its positions stop or start again there, which is right for packed sequences.',
  'Build all the rows in one piece, for the longest sequence.',
];

const ofTables: Record<string, (...values: never[]) => Message> = {
  'all-zero': () => [
    'Every cell is 0.',
    'all-zero',
    'The table was allocated and never filled, or a copy of it was filled.',
    'Assign the sines and cosines into the array that is returned or saved.',
  ],
  'identical-rows': () => [
    'Every row is the same, so no position differs from another.',
    'identical-rows',
    'The table was indexed by the batch axis, as in pe[:x.size(0)] on batch-first input. Or a misplaced bracket made every angle too small to show.',
    'Slice by the sequence axis: pe[:x.size(1)] when x is [batch, positions, d]. Check that row 1 starts with sin 1 = 0.84.',
  ],
  'constant-frequency': () => [
    'Every pair has the same frequency.',
    'constant-frequency',
    causeOf('floored-exponent'),
    'Divide in floating point: base ** (2 * i / d).',
  ],
  'rising-table': () => [
    'The frequencies rise along the row, so most pairs turn too fast to show distance.',
    'negated-exponent',
    causeOf('negated-exponent'),
    'Divide by the power: p / base ** (2 * i / d), or use exp(-log(base) * 2 * i / d).',
  ],
  'squared-base': (base: number, meant: number) => [
    `The base acts as ${digits(base)}, the square of the expected ${digits(meant)}.`,
    'doubled-exponent',
    causeOf('doubled-exponent'),
    'For j in range(0, d, 2) the exponent is j / d. Use 2 * i / d only where i counts pairs.',
  ],
  'implausible-base': (most: number, ratio: number) => [
    `The base is above ${digits(most)}: each pair turns ${digits(ratio, 4)} times slower than the last, so most columns hardly move.`,
    'implausible-base',
    'Floor division or a misplaced bracket, as in -log(base) // d, spoils the coefficient.',
    'Compute the frequencies as exp(arange(0, d, 2) * (-log(base) / d)).',
  ],
  'wrong-base': (base: number, meant: number) => [
    `The base is ${digits(base)}, and should be ${digits(meant)}.`,
    'wrong-base',
    'The formula is given another base, or divides by another width.',
    `Compute the frequencies as ${digits(meant)} ** (-arange(0, d, 2) / d).`,
  ],
  'low-precision-angles': () => [
    'The error grows with the angle, past what rounding the finished table could cause.',
    'low-precision-angles',
    'Positions, frequencies or their product were computed in 16 bits, where whole numbers collide past 256 (bfloat16) or 2048 (float16).',
    'Compute the angles, sines and cosines in float32, and cast the result.',
  ],
  'unfilled-cosines': (...at: Cell) => unfilled(`The cosines are 0. ${cell(...at)}`),
  'unfilled-sines': (...at: Cell) => unfilled(`The sines are 0. ${cell(...at)}`),
  'unfilled-rows': (...at: Cell) =>
    laterRows(`From row ${at[0]} on, the table is 0. ${cell(...at)}`),
  'other-rows': (...at: Cell) =>
    laterRows(`From row ${at[0]} on, the table leaves its formula. ${cell(...at)}`),
  'bad-cells': (...[row, col, found, expected, count]: [...Cell, number]) => [
    count === 1
      ? `One cell does not follow the formula. ${cell(row, col, found, expected)}`
      : `${count} cells do not follow the formula. ${cell(row, col, found, expected)}`,
    'bad-cells',
    'Something wrote into the table after it was built: an operation in place, a wrong index, or training.',
    'Build the table again, keep it out of the optimiser, and add it without +=.',
  ],
  'denominator-is-length': (base: number, rows: number, d: number) => [
    `Base ${digits(base)} gives this table if the exponent is divided by the number of rows, ${rows}, and not by the width, ${d}.`,
  ],
  corner: (base: number, width: number, d: number) => [
    `These may be the first ${d} columns of a right table of width ${width} and base ${digits(base)}.`,
  ],
  'reversed-rotation': () => [
    'The sines may be negated. As a RoPE cache, this turns each pair backwards.',
  ],
  'embedding-scale': () => [
    'The amplitude is √d. That factor usually multiplies the token embeddings alone, before the table is added.',
  ],
};

const ofPositions: typeof ofTables = {
  'unconfirmed-positions': () => [
    `The rows do not stand at consecutive positions. That is right for padded, packed or batched text, if these are its positions. ${bringIds}`,
  ],
  'wrong-position': (row: number, found: number, expected: number) => [
    `Row ${row} stands at position ${digits(found)}, not ${digits(expected)}.`,
    'wrong-positions',
    'The code counts the positions by itself, or looks up the wrong rows.',
    'Take each angle from the position ID of its token.',
  ],
  sections: (interleaves: number) => [
    interleaves
      ? 'The sections of M-RoPE are blocks, where the config interleaves them.'
      : 'The sections of M-RoPE are interleaved, where the config has blocks.',
    'wrong-sections',
    causeOf('other-sections'),
    'Follow mrope_interleaved.',
  ],
  'unknown-sections': () => [
    'The config does not say in which order this model shares its pairs among the axes of M-RoPE.',
  ],
  'ids-stand-still': (row: number, col: number, found: number, expected: number) => [
    `In row ${row}, token ${col} has the ID ${digits(found)} again, where ${digits(expected)} would follow.`,
    'wrong-positions',
    'The count is not advanced, or it stops at a limit.',
    countWords,
  ],
  'ids-jump': (row: number, col: number, found: number, expected: number) => [
    `In row ${row}, token ${col} has the ID ${digits(found)}, where ${digits(expected)} would follow.`,
    'wrong-positions',
    'Padding between the words is counted, or an offset is added twice.',
    countWords,
  ],
  'ids-restart': (row: number, col: number) => [
    `In row ${row}, the IDs start again at token ${col}. That is right if several texts are packed into the row. To confirm it, number the texts 1, 2, … in the mask.`,
  ],
  'padding-counted': (...starts: number[]) => [
    `${startsOf(starts)} This model adds a vector for each position, so its output changes.`,
    'padding-counted',
    'The IDs are 0, 1, 2, … in every row, whatever the mask says.',
    countWords,
  ],
  'offset-missing': (...starts: number[]) => [
    `${startsOf(starts)} The new tokens stand among the cached ones.`,
    'wrong-positions',
    'The number of cached tokens is not added.',
    'Count the words of the whole mask, and take the IDs of the new tokens from its end.',
  ],
  'other-offset': (...starts: number[]) => [
    `${startsOf(starts)} That is right only if the cached tokens were shifted by as much. Bring the IDs of the whole text.`,
  ],
  'harmless-shift': (...starts: number[]) => [
    `${startsOf(starts)} Under RoPE that is a harmless shift, since scores depend only on offsets.`,
  ],
  'other-start': (...starts: number[]) => [
    `${startsOf(starts)} That is right only after earlier tokens, or in a model that keeps its first rows for padding. Bring the mask of the whole text.`,
  ],
  'start-without-scheme': (...starts: number[]) => [
    `${startsOf(starts)} That is harmless under RoPE, and a fault with a table of positions. Bring the config.`,
  ],
  'ids-unused': () => ['This model takes no position IDs, so they cannot be checked against it.'],
  'ids-of-images': () => [
    'The axes of these IDs differ, as they do for an image. Bring the cosines and sines, or the rotation, that were made from them.',
  ],
};

const ofRotations: typeof ofTables = {
  'wrong-axis': (found: number, expected: number) => [
    `The angle follows axis ${found}, and the expected one follows axis ${expected}.`,
    'wrong-axis',
    'The function expects [batch, heads, positions, width] and gets [batch, positions, heads, width], or the reverse.',
    `Broadcast the cosines and sines along axis ${expected}, or transpose the input.`,
  ],
  'wrong-columns': (found: number, expected: number) => [
    `The rotation starts at column ${found}, and should start at column ${expected}.`,
    'wrong-rotary-width',
    'The head is split into its rotated and unrotated parts in the other order.',
    `Leave the first ${expected} columns of each head as they are.`,
  ],
  'wrong-gain': (found: number, expected: number) => [
    `Each pair is multiplied by ${digits(found, 3)}, and should be multiplied by ${digits(expected, 3)}.`,
    'wrong-amplitude',
    "The scaling's attention factor is left out or applied twice, or the scores' own factor is applied here.",
    'Apply the attention factor once, and nothing else.',
  ],
  'other-rates': () => [
    'The pairs turn at other rates than the expected ones, and no setting or known slip explains them.',
    'wrong-rates',
    'They may belong to another model, or follow a formula that the inspector does not know.',
    'Print each step of the computation for the first pair that differs.',
  ],
  'wrong-cell': (...at: Cell) => [
    `No known slip gives these numbers. ${cell(...at)}`,
    'bad-cells',
    'Something else was done to the array as well, or the two files are not of one call.',
    'Save the array just before the rotation and just after it, and print each step for that cell.',
  ],
  'wrong-angle': (...at: Cell) => [
    `Each pair keeps its length, but some turn by another angle than they should. ${cell(...at)}`,
    'wrong-angles',
    'The positions or the rates are other ones, or under M-RoPE the axes or their sections are in another order.',
    'Print the position and the rate that go into the angle of that cell.',
  ],
  'other-column-order': () => [
    'One output keeps each turned pair in its columns, and the other writes the first coordinates before the second.',
    'mixed-pairing',
    'transformers reorders the columns in this way for DeepSeek, in queries and keys alike.',
    'Compare the attention scores, or reorder the columns of one output: the evens, and then the odds.',
  ],
  'regrouped-output': () => [
    'The output has the first coordinate of every pair, and then every second one. Scores are right if queries and keys are both reordered in this way.',
  ],
  'axes-alike': (axis: number, size: number) => [
    `The angle follows axis ${axis}, and another axis has the length ${size} too. Bring a number of tokens that is not the number of heads.`,
  ],
  'lengths-change': () => [
    'The second array is no rotation of the first: in either pairing, some pairs change their length.',
    'not-a-rotation',
    'The two files are not of one call, or something else was done between them, such as a norm.',
    `Save the array just before the rotation and just after it. ${bringIds}`,
  ],
  'nothing-turned': () => [
    'Nothing was turned, which is right only at position 0. Bring a later token, with its position ID.',
  ],
  'one-position-only': () => [
    `Every row was turned to one position. That is right for a single token. ${bringIds}`,
  ],
  'axis-of-heads': (axis: number, size: number) => [
    `The angle follows axis ${axis}, whose length, ${size}, is the config's number of heads. ${bringIds}`,
  ],
  'unknown-pairing': () => [
    "The config's model type is unknown here, and so is its pairing. Bring the output that was expected.",
  ],
  'positions-needed': () => [
    `Each pair keeps its length, but its angle does not grow evenly along one axis. That is right for padded or packed text. ${bringIds}`,
  ],
  'only-16-bits': () => [
    'The cells agree only to 16 bits, as when the cosines and sines were cast. Keep those in float32 to be sure.',
  ],
  'uneven-angles': () => [
    'Each pair keeps its length, but its angle does not follow these IDs at one rate. Bring the config.',
  ],
  'no-rotation': () => [
    'The second array is no rotation of the first, in either pairing. Bring the config or the expected output, so that slips can be tried.',
  ],
};

export const messages = { ...ofTables, ...ofPositions, ...ofRotations };

export const causeOf = (id: string): string => faultOfSlip({ id, values: [] }).slip;

export function faultOf({ id: findingId, values }: Pick<Finding, 'id' | 'values'>): Fault {
  if (findingId in slipMessages) return faultOfSlip({ id: findingId, values });
  const message = messages[findingId] as (...values: number[]) => Message;
  const [finding, id = findingId, slip = '', fix = ''] = message(...values);
  return { id, finding, slip, fix };
}

/** A slip that would give these very numbers, which may also be what was meant. */
export const suspicionOf = (finding: Finding): { id: string; reason: string } => ({
  id: finding.id,
  reason:
    finding.id in slipMessages
      ? `Base ${digits(finding.values[0] ?? 0)} gives these numbers too, after a slip. ${causeOf(finding.id)}`
      : faultOf(finding).finding,
});

/** What a check found, by its weight. */
export interface Judged {
  faults: Fault[];
  /** What keeps the check from agreeing, and would settle it. */
  doubts: Undecided[];
  notes: string[];
}

export function judged(findings: Finding[]): Judged {
  const of = (weight: Finding['weight']): Finding[] =>
    findings.filter((finding) => finding.weight === weight);
  return {
    faults: of('fault').map(faultOf),
    doubts: of('doubt').map((doubt) => ({ field: doubt.id, reason: faultOf(doubt).finding })),
    notes: of('note').map((note) => faultOf(note).finding),
  };
}

/** The one place where a verdict is made: true, false, or null where it cannot be told. */
export const verdictOf = ({ faults, doubts }: Omit<Judged, 'notes'>): boolean | null =>
  faults.length ? false : doubts.length ? null : true;
