import type { DepthReading } from '../../core/lesson.ts';
import type { Series } from '../../views/chart/index.ts';

export type ModelId = keyof DepthReading;

interface Stack {
  name: string;
  /** How it is wired. */
  description: string;
  line: Pick<Series, 'kind' | 'colour'>;
  /** What to say when the shuffle has left every token's output as it was, and when it has not. */
  same: string;
  changed: string;
}

export const models: Record<ModelId, Stack> = {
  plain: {
    name: 'Plain stack',
    description:
      'Each token has its own lane. The lanes meet only in attention, where each reads all.',
    line: { kind: 'line', colour: 0 },
    same: 'In the plain stack, every word has the output that it had before.',
    changed: 'In the plain stack, the outputs change.',
  },
  causal: {
    name: 'Causal mask',
    description: 'With a causal mask, a token reads only itself and the tokens before it.',
    line: { kind: 'dashed', colour: 1 },
    same: 'With a causal mask, these outputs stay the same.',
    changed: 'With a causal mask, the outputs change.',
  },
  position: {
    name: 'Position added',
    description: 'Before the first block, each place adds a vector of its own to its word.',
    line: { kind: 'dash-dot', colour: 2 },
    same: 'With position added, these outputs stay the same.',
    changed: 'With position added, the outputs change.',
  },
  rnn: {
    name: 'Recurrent network',
    description:
      'A recurrent network (RNN) passes a memory from each token to the next. It has one layer here.',
    line: { kind: 'dotted', colour: 3 },
    same: 'In a recurrent network, these outputs stay the same.',
    changed: 'In a recurrent network, the outputs change.',
  },
};

export const modelIds = Object.keys(models) as ModelId[];
