/** What the runs show, in words that hold for any sentence. */
import type { ShuffleKind } from '../../kit/parameters/sentence.ts';
import { fixed, percent } from '../../views/format.ts';
import type { Answer, Comparison, HeadMap, Likeness } from './experiment.ts';

/** It never rounds to 1 unless the vectors are equal. */
export function cosineText({ cosine, equal }: Likeness): string {
  if (equal) return '1';
  return cosine > 0.9999 ? 'above 0.9999' : fixed(cosine, 4);
}

const nothingMoved: Record<Exclude<ShuffleKind, 'changed'>, string> = {
  single: 'One token has only one order. Add a word to the sentence.',
  unmoved: 'No word has moved, so both sentences get the same vector. Move a word.',
  copies: 'Only copies of one word have changed places, so the sentence reads as it did.',
};

export function shuffleFinding(kind: ShuffleKind, shuffled: Comparison, other: Comparison): string {
  if (kind !== 'changed') return nothingMoved[kind];
  if (shuffled.sameTokens)
    return 'The model’s vocabulary does not tell the moved words apart, so it reads the same tokens twice.';
  const { on, off } = shuffled.likeness;
  const without = off.equal
    ? 'Without position, both orders get the same vector.'
    : `Without position, the two vectors have a cosine of ${cosineText(off)}.`;
  if (on.equal) return `${without} With position they are equal too, as far as rounding can show.`;
  const scale = on.cosine > other.likeness.on.cosine ? 'less' : 'more';
  return `${without} With position they differ (cosine ${cosineText(on)}), ${scale} than the sentence differs from “${other.second}”.`;
}

const counted = (count: number): string =>
  ['no head gives', '1 head gives'][count] ?? `${count} heads give`;

/** A head counts as attending by offset if it gives more than this to one offset. */
export const clearWeight = 0.25;
/** Below this, attending to one fixed token is enough to pass for that. */
const fewTokens = 10;

const byOffset = (map: HeadMap): number =>
  map.flat().filter(([offset, weight]) => offset !== 0 && weight > clearWeight).length;

export function offsetName(offset: number): string {
  const named = { '-1': 'the previous token', 0: 'the token itself', 1: 'the next token' }[offset];
  return named ?? `the token ${Math.abs(offset)} places ${offset < 0 ? 'back' : 'ahead'}`;
}

export function headsFinding(
  { tokenCount, heads }: NonNullable<Answer['map']>,
  { layer, head }: { layer: number; head: number },
): string {
  const [on, off] = [heads.on[layer]?.[head], heads.off[layer]?.[head]];
  const chosen =
    on && off
      ? `Head ${head} of layer ${layer} gives ${percent(on[1])} of its weight to ${offsetName(on[0])}. \
Without position, no offset gets more than ${percent(off[1])} from it. `
      : '';
  const census = `With position, ${counted(byOffset(heads.on))} over ${percent(clearWeight)} to an offset other than 0. \
Without it, ${counted(byOffset(heads.off))} that much.`;
  const caution =
    tokenCount < fewTokens
      ? ' In so short a sentence, a head that attends to one fixed token also seems to prefer an offset.'
      : '';
  return chosen + census + caution;
}
