/** The reader numbers words. A model needs an ID and a mask for each of its own tokens, or pieces. */
import { indices } from '../../views/matrix/spec.ts';
import type { Placed } from './situations.ts';

export interface Layout {
  situation: Placed['situation'];
  /** The sentence's first piece. */
  start: number;
  /** How many pieces each numbered word has. */
  counts: number[];
  /** With the passage that follows the words. */
  length: number;
}

/** In a cache, the last word and all that follows it are new. */
const firstNew = ({ counts }: Layout): number =>
  counts.slice(0, -1).reduce((sum, count) => sum + count, 0);

/**
 * The further pieces of a word count on, and move the later words along for as long as their IDs
 * keep rising. The passage counts on too, unless a cache's program has stopped counting.
 */
export function pieceIds(layout: Layout, wordIds: number[]): number[] {
  const falls = (word: number): boolean => (wordIds[word] ?? 0) <= (wordIds[word - 1] ?? -1);
  let extra = 0;
  const ids = wordIds.flatMap((id, word) => {
    if (falls(word)) extra = 0;
    const [first, count] = [id + extra, layout.counts[word] ?? 1];
    extra += count - 1;
    return indices(count).map((piece) => first + piece);
  });
  const stuck = ['cache', 'eviction'].includes(layout.situation) && falls(wordIds.length - 1);
  const last = stuck ? firstNew(layout) : ids.length - 1;
  return indices(layout.length).map(
    (i) => (ids[Math.min(i, last)] ?? 0) + (stuck ? 0 : Math.max(0, i - last)),
  );
}

/**
 * For each piece, the first one that it sees. As in the first figure, the mask hides all that stands
 * before the sentence. A full cache drops one more for each new piece.
 */
export function firstVisible(layout: Layout, masked: boolean): number[] {
  const { situation, start, length } = layout;
  const dropped = (i: number): number =>
    situation === 'eviction' ? Math.max(0, i - firstNew(layout)) : 0;
  return indices(length).map((i) => (masked && i >= start ? start + dropped(i) : 0));
}
