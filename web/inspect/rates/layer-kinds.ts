/** Where a model's layers differ: which of them some rates may be meant for. */
import type { Config, RopeConfig } from '../../core/inspect/module.ts';
import { wordsOf } from '../../core/inspect/names.ts';

export interface LayerKind {
  /** Empty if all layers that turn are alike. */
  kind: string;
  rope: RopeConfig;
}

/** transformers has `sliding_attention_inv_freq`, and Gemma calls its two kinds local and global. */
const spaced = (name: string | undefined): string =>
  ` ${wordsOf(name).join(' ')} `
    .replace(/ (local|sliding)( attention)? /, ' sliding attention ')
    .replace(' global ', ' full attention ');

/** The main kind comes first. A name that tells the kind leaves no other candidate. */
export function kindsOfLayer(
  { rope: main, layers }: Config & { rope: RopeConfig },
  name: string | undefined,
): { all: LayerKind[]; candidates: LayerKind[] } {
  const turning = layers.flatMap(({ kind, rope }) => (rope ? [{ kind, rope }] : []));
  const isMain = ({ rope }: LayerKind): number =>
    Number(JSON.stringify(rope) === JSON.stringify(main));
  const all =
    turning.length > 1
      ? turning.toSorted((a, b) => isMain(b) - isMain(a))
      : [{ kind: '', rope: main }];
  const named = all.filter(({ kind }) => kind && spaced(name).includes(spaced(kind)));
  return { all, candidates: named.length === 1 ? named : all };
}
