import { mastered, mastery, rounded, share } from './accuracy.ts';
import type { Attention } from './attention.ts';
import { type Conclusion, paragraph, type Question } from './question.ts';

/** Each experiment's question, and how a run's accuracies answer it. */

/** A ceiling is an expectation, and a test of “three back” can land about a point above it. */
const luck = 0.02;

/** A model below this accuracy on “three back” is broken. */
const wreck = 0.6;

const broken = (accuracy: number): boolean => rounded(accuracy) < wreck;

const middling = (accuracy: number): boolean => !broken(accuracy) && !mastered(accuracy);

export const beats = (accuracy: number, ceiling: number): boolean =>
  rounded(accuracy) > ceiling + luck;

const excuse = (accuracy: number, ceiling: number): string | false =>
  rounded(accuracy) > rounded(ceiling) &&
  !beats(accuracy, ceiling) &&
  'So small an excess is luck.';

/** A score that is good, but not good enough, would leave the verdict unexplained. */
const bar = (accuracies: number[]): string | false =>
  accuracies.some(middling) && `A model must score at least ${share(mastery)} to count as working.`;

function span(accuracies: number[]): string {
  const [low, high] = [share(Math.min(...accuracies)), share(Math.max(...accuracies))];
  return low === high ? low : `${low} to ${high}`;
}

type AnswerTo<Q extends Question> = keyof Q['answers'] & string;

export const blindQuestion = {
  text: 'With no positional encoding, can a model learn to name the letter three places back?',
  answers: {
    yes: 'Yes, almost perfectly',
    partly: 'Partly: it beats any guess that ignores order',
    no: 'No: at best it guesses the commonest letter',
  },
} satisfies Question;

export function concludeBlind(run: {
  blind: number;
  coded: number;
  bag: number;
  ceiling: number;
}): Conclusion<AnswerTo<typeof blindQuestion>> {
  const { blind, coded, bag, ceiling } = run;
  const sound = mastered(coded) && mastered(bag);
  const text = paragraph(
    `Without position the model scores ${share(blind)}, against a ceiling of ${share(ceiling)}.`,
    excuse(blind, ceiling),
    `With sinusoids it scores ${share(coded)}.`,
    `On the bag task it scores ${share(bag)} without position.`,
    !sound && 'A control failed, so the run proves nothing.',
    bar([blind, coded, bag]),
  );
  if (!sound) return { text, usual: 'no' };
  const found = mastered(blind) ? 'yes' : beats(blind, ceiling) ? 'partly' : 'no';
  return { text, found, usual: 'no' };
}

export const swapQuestion = {
  text: 'What happens when a trained model is given the other layout or pairing?',
  answers: {
    unequal: 'Some of them train worse to begin with',
    harmless: 'All train well, and a swap does no harm',
    repairable: 'All train well, a swap breaks them, and a permutation repairs them',
    lasting: 'All train well, a swap breaks them, and a permutation is not enough',
  },
} satisfies Question;

export function concludeSwap(
  models: { trained: number; swapped: number; repaired: number }[],
): Conclusion<AnswerTo<typeof swapQuestion>> {
  const trained = models.map((model) => model.trained);
  const swapped = models.map((model) => model.swapped);
  const repaired = models.map((model) => model.repaired);
  const answer = (): AnswerTo<typeof swapQuestion> | undefined => {
    if (!trained.every(mastered)) return trained.some(mastered) ? 'unequal' : undefined;
    if (swapped.every(mastered)) return 'harmless';
    if (!swapped.every(broken)) return undefined;
    return repaired.every(mastered) ? 'repairable' : 'lasting';
  };
  return {
    text: paragraph(
      `As trained, the models score ${span(trained)}.`,
      `Swapped, they score ${span(swapped)}.`,
      `With their weights permuted to match, they score ${span(repaired)}.`,
      swapped.some(middling) && `A model counts as broken only below ${share(wreck)}.`,
      bar([...trained, ...swapped, ...repaired]),
    ),
    found: answer(),
    usual: 'repairable',
  };
}

export const beyondQuestion = {
  text: 'Which models still work on sequences four times as long?',
  answers: {
    defined: 'All but the learned table',
    sinusoidal: 'Only the sinusoids',
    relative: 'Only RoPE and T5',
    none: 'None of them',
  },
} satisfies Question;

export function concludeBeyond(run: {
  /** Each model's accuracy at the trained length. */
  within: number[];
  /** These three are past the trained length. */
  sinusoidal: number;
  rope: number;
  t5: number;
  missingRows: number;
}): Conclusion<AnswerTo<typeof beyondQuestion>> {
  const { within, sinusoidal, rope, t5, missingRows } = run;
  const answer = (): AnswerTo<typeof beyondQuestion> | undefined => {
    if (!within.every(mastered) || mastered(rope) !== mastered(t5)) return undefined;
    if (mastered(rope)) return mastered(sinusoidal) ? 'defined' : 'relative';
    return mastered(sinusoidal) ? 'sinusoidal' : 'none';
  };
  return {
    text: paragraph(
      `At the trained length the models score ${span(within)}.`,
      !within.every(mastered) && 'Not every model learned the task, so the comparison is not fair.',
      `Past that length, sinusoids score ${share(sinusoidal)}, RoPE ${share(rope)} and T5 ${share(t5)}.`,
      `The learned table stops, ${missingRows} rows short.`,
      bar([...within, sinusoidal, rope, t5]),
    ),
    found: answer(),
    usual: 'relative',
  };
}

export const maskQuestion = {
  text: 'With a causal mask and no positional encoding, which tasks can one layer learn?',
  answers: {
    both: 'Both',
    order: 'Only which marker comes first',
    back: 'Only the letter three places back',
    neither: 'Neither',
  },
} satisfies Question;

export function concludeMask(run: {
  order: number;
  orderUnmasked: number;
  back: number;
  backUnmasked: number;
  /** Of a guess from the letters so far. */
  ceiling: number;
}): Conclusion<AnswerTo<typeof maskQuestion>> {
  const { order, orderUnmasked, back, backUnmasked, ceiling } = run;
  const answer = (): AnswerTo<typeof maskQuestion> => {
    if (mastered(order)) return mastered(back) ? 'both' : 'order';
    return mastered(back) ? 'back' : 'neither';
  };
  return {
    text: paragraph(
      `On which marker comes first, the model scores ${share(order)} with the mask ` +
        `and ${share(orderUnmasked)} without.`,
      `On three back it scores ${share(backUnmasked)} without the mask.`,
      `With the mask it scores ${share(back)}, against ${share(ceiling)} for the best guess from the letters so far.`,
      excuse(back, ceiling),
      bar([order, back]),
    ),
    found: answer(),
    usual: 'order',
  };
}

export const mapsQuestion = {
  text: 'Where will the trained model’s attention go?',
  answers: {
    letters: 'To certain letters, wherever they stand',
    place: 'To a certain place, whatever letter is there',
    evenly: 'Evenly to every place',
  },
} satisfies Question;

export interface MapsOutcome extends Attention {
  /** Whether the model has a positional encoding. */
  coded: boolean;
  /** On the test's sequences. The rest is counted on the reader's. */
  accuracy: number;
  sequence: string;
  asked: number;
}

function scoreText({ sequence, asked, right }: MapsOutcome): string {
  if (asked > 1) return `On ${sequence} it gets ${right} of ${asked} answers right.`;
  return right
    ? `On ${sequence} it gets the only answer right.`
    : `On ${sequence} it gets the only answer wrong.`;
}

function targetText({ asked, onTarget }: MapsOutcome): string {
  const most = Math.max(...onTarget);
  const head = onTarget.indexOf(most);
  if (!most) return 'No head puts its largest weight three places back.';
  if (asked === 1) return `Head ${head} puts its largest weight three places back.`;
  return `Head ${head} puts its largest weight three places back at ${most} of these ${asked} positions.`;
}

/** The answer comes from the maps on the reader's sequence, and not from the model's settings. */
export function concludeMaps(run: MapsOutcome): Conclusion<AnswerTo<typeof mapsQuestion>> {
  const { coded, accuracy, sequence, asked, even, followsLetters, onTarget } = run;
  const alike = new Set(sequence).size === 1;
  const usual = coded ? 'place' : alike ? 'evenly' : 'letters';
  const scores = paragraph(`The model scores ${share(accuracy)} on its test.`, scoreText(run));
  if (even) {
    const text = paragraph(
      scores,
      `Every weight is 1/${sequence.length}.`,
      alike &&
        !coded &&
        'The letters are all the same, and without position nothing tells them apart.',
    );
    return { text, found: 'evenly', usual };
  }
  if (followsLetters) {
    const text = paragraph(scores, 'When the letters move, every weight moves with them.');
    return { text, found: 'letters', usual };
  }
  const found = 2 * Math.max(...onTarget) > asked ? 'place' : undefined;
  return { text: paragraph(scores, targetText(run)), found, usual };
}

/** An accuracy is NaN where a learned table has no rows. */
export interface FreeOutcome<Result = number> {
  name: string;
  trained: Result;
  longest: Result;
  moved: Result;
}

export const listed = (items: string[]): string => new Intl.ListFormat('en-GB').format(items);

/** Free mode has no usual result to compare with. */
export function concludeFree(models: FreeOutcome[], length: number, offset: number): string {
  const scores = listed(models.map(({ name, trained }) => `${name} ${share(trained)}`));
  const mark = share(mastery);
  const [longest, moved] = (['longest', 'moved'] as const).map((test) =>
    listed(models.filter((model) => mastered(model[test])).map(({ name }) => name)),
  );
  return paragraph(
    `At the trained length, the scores are: ${scores}.`,
    longest
      ? `At length ${length}, the following score ${mark} or more: ${longest}.`
      : `At length ${length}, no model scores ${mark} or more.`,
    moved
      ? `With ${offset} added to every position ID, the following score ${mark} or more: ${moved}.`
      : `With ${offset} added to every position ID, no model scores ${mark} or more.`,
  );
}

interface Seeds {
  accuracies: number[];
  mean: number;
  lowest: number;
  highest: number;
}

function rangeText({ mean, lowest, highest }: Seeds): string {
  if (share(lowest) === share(highest)) return `${share(mean)} with every seed`;
  return `${share(mean)} (from ${share(lowest)} to ${share(highest)})`;
}

/** A mean can hide seeds that fail, so those that reach the mark are counted. */
export function concludeSeeds(
  models: FreeOutcome<Seeds>[],
  length: number,
  offset: number,
): string {
  const count = models[0]?.trained.accuracies.length;
  const scores = listed(models.map(({ name, trained }) => `${name} ${rangeText(trained)}`));
  const mark = share(mastery);
  const reaching = (test: 'longest' | 'moved', where: string): string => {
    const passes = (model: FreeOutcome<Seeds>): number =>
      model[test].accuracies.filter(mastered).length;
    const always = models.filter((model) => passes(model) === count).map(({ name }) => name);
    const sometimes = models
      .filter((model) => passes(model) > 0 && passes(model) !== count)
      .map((model) => `${model.name} (${passes(model)} of ${count})`);
    if (!always.length && !sometimes.length)
      return `${where}, no model scores ${mark} or more with any seed.`;
    const groups = [
      always.length && `with every seed: ${listed(always)}`,
      sometimes.length && `with some seeds: ${listed(sometimes)}`,
    ];
    return `${where}, the following score ${mark} or more ${groups.filter(Boolean).join('; and ')}.`;
  };
  return paragraph(
    `At the trained length, the mean scores over ${count} seeds are: ${scores}.`,
    reaching('longest', `At length ${length}`),
    reaching('moved', `With ${offset} added to every position ID`),
  );
}
