import { loadModels } from '../../core/load.ts';
import { toRows } from '../../core/matrix.ts';
import type { Head, Model, ReadOptions, Representation } from '../../core/model/types.ts';
import { retold } from '../../core/slices.ts';
import { isNoise } from '../../kit/pictures/noise.ts';
import type { Experiment } from '../../kit/recorded/experiment.ts';
import { type Part, wait } from '../../kit/work/task.ts';
import { headsText, pairs, recordedHeads, recordedShuffles, unrelated } from './examples.ts';

export type Position = 'on' | 'off';
export type Both<T> = Record<Position, T>;

export interface Likeness {
  cosine: number;
  /** The vectors point the same way, but for rounding. */
  equal: boolean;
}

export interface Comparison {
  first: string;
  second: string;
  /** The model's vocabulary spells both alike, as it does two unknown words. */
  sameTokens: boolean;
  likeness: Both<Likeness>;
}

/** For each layer and head, the offset that gets the most weight, and that mean weight. */
export type HeadMap = [offset: number, weight: number][][];

export type Ask = { model: 'minilm' } & (
  | { compare: [first: string, second: string][] }
  | { map: string }
  | { links: string; head: Head }
);

/** One part for each kind of ask. Each repeats what it was asked, so that it can be shown alone. */
export interface Answer {
  comparisons?: Comparison[];
  map?: { tokenCount: number; heads: Both<HeadMap> };
  links?: { tokens: string[]; head: Head; weights: Both<number[][]> };
}

function* both<T>(run: (position: Position) => Part<T>): Part<Both<T>> {
  return { on: yield* run('on'), off: yield* run('off') };
}

const read = (
  model: Model,
  text: string,
  position: Position,
  options?: ReadOptions,
): Part<Representation> =>
  retold(model.read(model.tokenize(text).ids, { position }, options), () => ({}));

function* compare(model: Model, texts: [string, string][]): Part<Comparison[]> {
  const models = yield* wait(loadModels);
  const vectors = new Map<string, Both<Representation>>();
  for (const text of new Set(texts.flat())) {
    vectors.set(text, yield* both((position) => read(model, text, position)));
    yield { share: vectors.size / new Set(texts.flat()).size };
  }
  return texts.map(([first, second]) => {
    const at = (position: Position): Likeness => {
      const [a, b] = [first, second].map((text) => vectors.get(text)?.[position].embedding);
      const cosine = models.cosine(a ?? [], b ?? []);
      return { cosine, equal: isNoise(1 - cosine) };
    };
    const sameTokens = String(model.tokenize(first).ids) === String(model.tokenize(second).ids);
    return { first, second, sameTokens, likeness: { on: at('on'), off: at('off') } };
  });
}

function* mapHeads(model: Model, text: string): Part<Answer['map']> {
  const heads = yield* both(function* (position) {
    const map: HeadMap = Array.from({ length: model.facts.layers }, () => []);
    const reading = yield* read(model, text, position, { heads: true });
    for (const { layer, offset, weight } of reading.heads) map[layer]?.push([offset, weight]);
    return map;
  });
  return { tokenCount: model.tokenize(text).ids.length, heads };
}

function* follow(model: Model, text: string, head: Head): Part<Answer['links']> {
  const weights = yield* both(function* (position) {
    const { attention } = yield* read(model, text, position, { attention: head });
    return attention ? toRows(attention) : [];
  });
  return { tokens: model.tokenize(text).tokens, head, weights };
}

const model = 'minilm';

/** A sentence against its shuffle, and against an unrelated one for scale. */
export const shuffleAsk = (first: string, second: string): Ask => ({
  model,
  compare: [
    [first, second],
    [first, unrelated],
  ],
});
export const pairsAsk: Ask = { model, compare: pairs };
export const mapAsk = (text: string): Ask => ({ model, map: text });
export const linksAsk = (text: string, head: Head): Ask => ({ model, links: text, head });

export const experiment: Experiment<Ask, Answer> = {
  recorded: [
    ...recordedShuffles.map(([first, second]) => shuffleAsk(first, second)),
    pairsAsk,
    mapAsk(headsText),
    ...recordedHeads.map((head) => linksAsk(headsText, head)),
  ],
  *run(loaded, ask) {
    if ('compare' in ask) return { comparisons: yield* compare(loaded, ask.compare) };
    if ('map' in ask) return { map: yield* mapHeads(loaded, ask.map) };
    return { links: yield* follow(loaded, ask.links, ask.head) };
  },
};
