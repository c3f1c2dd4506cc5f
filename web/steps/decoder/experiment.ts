import type { ModelId } from '../../core/catalogue.ts';
import type { Model, ModelFacts, Switches } from '../../core/model/types.ts';
import { retold } from '../../core/slices.ts';
import type { Experiment } from '../../kit/recorded/experiment.ts';
import type { Task } from '../../kit/work/task.ts';

export const example =
  'The old lighthouse keeper climbed the stairs every evening and lit the lamp before the boats came home. ' +
  'One winter the lamp failed, and he stood on the gallery all night with a lantern in each hand. ' +
  'In the morning every boat was in the harbour, and the village gave him';

/** Where the sliders stop. Each stop is recorded for Pythia, and the initial one for every model. */
export const starts = { initial: 900, stops: [0, 20, 256, 900, 4000] };
export const bases = { initial: 100, stops: [100, 1e3, 1e4, 1e5, 1e6] };

const [guesses, newTokens] = [3, 16];

export type Change =
  | { change: 'none' | 'off' | 'pairing' }
  | { change: 'slide' | 'bfloat16'; start: number }
  | { change: 'base'; base: number };

export type Ask = { model: ModelId; text: string } & Change;

export interface Answer {
  facts: Pick<ModelFacts, 'scheme' | 'contextLength' | 'rope'>;
  tokens: string[];
  /** For the second token onwards, as far as the run has got. */
  losses: number[];
  likeliest: [text: string, probability: number][][];
  /** Absent until every token is scored, and for a text of one token. */
  meanLoss?: number;
  continuation?: string;
  /** Whether the model then wrote its end-of-text token. */
  ended?: boolean;
}

function switchesOf(ask: Ask, { rope }: ModelFacts): Switches {
  switch (ask.change) {
    case 'none':
      return {};
    case 'off':
      return { position: 'off' };
    case 'pairing':
      return { pairing: rope?.pairing === 'adjacent' ? 'half-split' : 'adjacent' };
    case 'slide':
      return { start: ask.start };
    case 'bfloat16':
      return { start: ask.start, angles: 'bfloat16' };
    case 'base':
      return { base: ask.base };
  }
}

/** Scores the text, and then continues it. */
function* run(model: Model, ask: Ask): Task<Answer> {
  const { scheme, contextLength, rope } = model.facts;
  const { ids, texts } = model.tokenize(ask.text);
  const switches = switchesOf(ask, model.facts);
  let answer: Answer = {
    facts: { scheme, contextLength, rope },
    tokens: texts,
    losses: [],
    likeliest: [],
  };
  yield { value: answer, share: 0 };

  if (ids.length > 1) {
    const likeliestAt = ids.slice(1).map((_, index) => index);
    const scores = yield* retold(
      model.score(ids, switches, { likeliestAt, count: guesses }),
      ({ share, value }) => ({
        share: share / 2,
        value: value && { ...answer, losses: [...value.losses] },
      }),
    );
    answer = {
      ...answer,
      losses: [...scores.losses],
      likeliest: scores.likeliest.map((list) => list.map((one) => [one.text, one.probability])),
      meanLoss: scores.meanLoss,
    };
    yield { value: answer };
  }

  const { text, ended } = yield* retold(
    model.write(ids, newTokens, switches),
    ({ share, value }) => ({
      share: (1 + share) / 2,
      value: value && { ...answer, continuation: value.text },
    }),
  );
  return { ...answer, continuation: text, ended };
}

const forAny = (starts: number[]): Change[] => [
  { change: 'none' },
  { change: 'off' },
  ...starts.map((start): Change => ({ change: 'slide', start })),
];
const forRope = (starts: number[], bases: number[]): Change[] => [
  ...forAny(starts),
  { change: 'pairing' },
  ...bases.map((base): Change => ({ change: 'base', base })),
  ...starts.map((start): Change => ({ change: 'bfloat16', start })),
];
const asksOf = (model: ModelId, changes: Change[]): Ask[] =>
  changes.map((change) => ({ model, text: example, ...change }));

export const experiment: Experiment<Ask, Answer> = {
  recorded: [
    ...asksOf('pythia', forRope(starts.stops, bases.stops)),
    ...asksOf('smollm2', forRope([starts.initial], [bases.initial])),
    ...asksOf('distilgpt2', forAny([20, starts.initial])),
  ],
  run,
};
