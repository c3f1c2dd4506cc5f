import type { Core } from '../../../core/lesson.ts';
import type { Inspector } from '../../../inspect/index.ts';
import { calculate, seededPick } from '../../../kit/questions/kinds.ts';
import type { Pose } from '../../../kit/questions/question.ts';
import { brief, whole } from '../../../views/format.ts';

/** Widths, bases and trained lengths of the sizes that real models have. */
const models: [d: number, base: number, context: number][] = [
  [64, 10000, 1024],
  [64, 100000, 8192],
  [128, 10000, 2048],
  [128, 500000, 8192],
  [128, 1000000, 32768],
  [96, 10000, 4096],
];

function problemFor(inspector: Inspector, core: Core, seed: number) {
  const [d, base, context] = seededPick(core, seed, models);
  const factor = seededPick(core, seed + 1, [4, 8, 16]);
  const setting = `A model has heads of width $d$ = ${d} and the base ${base}, and was trained on ${whole(context)} positions.`;
  return { d, base, factor, setting, ...inspector.slowPairs(d, base, context, factor) };
}

export const findSlowPairs =
  (inspector: Inspector): Pose =>
  (core, seed) => {
    const { d, setting, first, wavelength, wavelengthBefore, firstWithout2Pi } = problemFor(
      inspector,
      core,
      seed,
    );
    return calculate({
      prompt: `${setting} Pair $i$ has the frequency $base^{−2i/d}$, counting from 0.
        Which is the first pair that never finishes a turn within that length?`,
      answer: first,
      tolerance: 0,
      slips: [
        [first - 1, `That pair does finish a turn: its wavelength is ${brief(wavelengthBefore)}.`],
        [
          first - 0.5,
          'The boundary does lie between two pairs there, but an index is a whole number. Which is the first pair past it?',
          0.5,
        ],
        [first + 1, 'That pair is too slow, but it is not the first. Count from 0.'],
        [2 * first, 'That is twice the index, as if you had counted coordinates. A pair has two.'],
        [firstWithout2Pi, 'That is what one radian would give. A turn is 2π radians.'],
        [d / 2 - first, 'That is how many such pairs there are. Give the index of the first.'],
      ],
      hint: 'A pair’s wavelength is 2π over its frequency. Set that equal to the length, and take logarithms.',
      explanation: `Its wavelength is ${brief(wavelength)}, and the pair before it has ${brief(wavelengthBefore)}. In a longer text, pairs ${first} to ${d / 2 - 1} reach angles that training never saw.`,
    });
  };

export const scaleSlowPairs =
  (inspector: Inspector): Pose =>
  (core, seed) => {
    const {
      base,
      factor,
      setting,
      first,
      baseFactor,
      baseFactorForLast,
      invertedBaseFactor,
      lastPairSlowedBy,
    } = problemFor(inspector, core, seed);
    const newBase = base * baseFactor;
    return calculate({
      prompt: `${setting} It must now read ${factor} times as many. Raise the base just enough that every pair which never
        finished a turn becomes at least ${factor} times slower. By what factor does the base grow? Give three significant digits.`,
      answer: baseFactor,
      tolerance: 0.006 * baseFactor,
      slips: [
        [
          factor,
          `That slows pair i by ${factor} to the power 2i/d, which is less than ${factor} for every pair.`,
        ],
        [
          baseFactorForLast,
          `That is NTK-aware scaling. It slows only the very last pair by ${factor}, and all the others by less.`,
        ],
        [
          invertedBaseFactor,
          'Your exponent is upside down. Solve for the factor that gives the slowing you want.',
        ],
        [
          newBase,
          'That is the new base. Divide it by the old one, to get the factor.',
          0.04 * newBase,
        ],
      ],
      hint: 'If the base grows by f, pair i is slowed by f to the power 2i/d. The first of the slow pairs is slowed least.',
      explanation: `Pair ${first} is then ${factor} times slower, and the last pair ${brief(lastPairSlowedBy)} times. YaRN and Llama 3’s rule slow each pair on its own, and so leave the fast pairs unchanged.`,
    });
  };
