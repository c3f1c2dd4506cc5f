import type { Layout } from '../../core/lesson.ts';
import type { ContextOf } from '../../kit/element/definition.ts';
import { choiceParameter } from '../../kit/parameters/choice.ts';
import { base, layout, layoutNames, positions, seed, width } from '../../kit/parameters/common.ts';
import { numberParameter } from '../../kit/parameters/number.ts';
import type { Earlier } from '../../kit/parameters/parameter.ts';
import { chosenToken } from '../../kit/parameters/selected-token.ts';
import { tokens } from '../../kit/parameters/tokens.ts';
import { vectors } from '../../kit/parameters/vectors.ts';

export const parameters = {
  tokens,
  d: width(16, { min: 8 }),
  vectors,
  positions: positions(32, 512),
  base,
  layout,
  fed: {
    ...choiceParameter('The table fed in', layoutNames),
    initial: (earlier: Earlier): Layout => earlier.layout,
  },
  repair: choiceParameter('Repair by permuting', {
    none: 'Nothing',
    weights: 'Projections',
    full: 'Projections and embedding',
  }),
  head: choiceParameter('Head', { previous: 'Looks one back', random: 'Random' }),
  seed,
  library: choiceParameter(
    'Library',
    {
      paper: '2017 paper, DistilBERT, XLM',
      marian: 'Marian, Pegasus, RoFormer in transformers',
      tensor2tensor: 'tensor2tensor',
      whisper: 'Whisper’s encoder',
      fairseq: 'fairseq, M2M100, FSMT',
      musicgen: 'MusicGen',
      diffusers: 'diffusers, flipped and unshifted',
    },
    'fairseq',
  ),
  columns: numberParameter({ label: 'Columns', initial: 16, min: 4, max: 65 }),
  token: chosenToken,
};
export type Context = ContextOf<typeof parameters>;
