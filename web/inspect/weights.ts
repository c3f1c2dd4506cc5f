import type { Fault, Heads, RopeConfig } from '../core/inspect/module.ts';

const queryOrKey = /(^|\.)([qk]_proj|w[qk]|attn_[qk]|qkv_proj|query_key_value)(\.|$)/;

/** What to add about tensors with these names, if queries or keys are among them. */
export const adviceOnWeights = (names: string[]): string[] =>
  names.some((name) => queryOrKey.test(name))
    ? [
        'Query and key weights do not show by themselves which pairing they were trained with. ' +
          'Compare them with another copy, or let "posenc probe FOLDER --search" run the model with each pairing.',
      ]
    : [];

/** Keys that are reordered with the queries' number of heads seem to have narrower heads. */
export function headFaults({ width, rotated }: Heads, { headDim, rotaryDim }: RopeConfig): Fault[] {
  // Latent attention turns only the last part of a head, and that part counts as the head.
  if (rotated === rotaryDim && (width === headDim || rotaryDim === headDim)) return [];
  return [
    {
      id: 'wrong-rotary-width',
      finding: `The order changes within ${rotated} coordinates of heads of ${width}, where the config says ${rotaryDim} of ${headDim}.`,
      slip: 'Grouped keys were reordered with the number of query heads, or partial_rotary_factor was ignored.',
      fix: 'Reorder the keys with num_key_value_heads, and only the coordinates that turn.',
    },
  ];
}
