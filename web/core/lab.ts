import factory, {
  type Alteration,
  type Baselines,
  type Readout,
  type Score,
  type Settings,
  type Spread,
  type StepReport,
  type Trainer,
} from '#wasm/lab.js';
import { conform, whole, withChanges } from './conform.ts';
import type { Run, Test } from './lab-run.ts';
import { repeating } from './lab-seeds.ts';
import { instantiate } from './module.ts';

export type { Alteration, Baselines, Readout, Run, Score, Settings, Spread, StepReport, Test };
export type Task = Settings['task'];
export type Scheme = Settings['scheme'];
export type Scaling = Alteration['scaling'];
export type Lab = Awaited<ReturnType<typeof createLab>>;

const unaltered: Alteration = { swap: 'none', offset: 0, scaling: 'none', factor: undefined };

const frozen = (settings: Settings): Readonly<Settings> => {
  Object.freeze(settings.frequencies);
  return Object.freeze(settings);
};

/** The training lab. docs/lab.md describes it, and the C++ headers each field. */
export async function createLab(wasm: BufferSource) {
  const { check, fieldsOf, ...module } = await instantiate(factory, wasm);
  const defaults = frozen(module.defaultSettings());

  const complete = (changes: Partial<Settings>): Settings =>
    withChanges(fieldsOf('Settings'), defaults, changes, 'settings');

  function start(changes: Partial<Settings> = {}): Run {
    const settings = frozen(complete(changes));
    let handle: Trainer | undefined = module.startTraining(settings);
    const trainer = () => {
      if (!handle) throw new Error('this run has been disposed of');
      return handle;
    };

    return {
      settings,
      get done() {
        return trainer().done();
      },
      advance: () => check(trainer().advance()),

      *evaluate(test = {}) {
        const { length, sequences, ...alteration } = withChanges(
          { length: whole, sequences: whole, ...fieldsOf('Alteration') },
          { length: settings.length, sequences: 256, ...unaltered },
          test,
          'test',
        );
        const evaluation = module.startEvaluation(trainer(), length, sequences, alteration);
        try {
          while (true) {
            const share = check(evaluation.advance());
            if (share === 1) return check(evaluation.score());
            yield share;
          }
        } finally {
          evaluation.delete();
        }
      },

      read(tokens, changes = {}) {
        if (Array.isArray(tokens)) for (const token of tokens) conform(whole, token, 'a token');
        const alteration = withChanges(fieldsOf('Alteration'), unaltered, changes, 'alteration');
        return module.read(trainer(), tokens as number[], alteration);
      },

      dispose() {
        handle?.delete();
        handle = undefined;
      },
    };
  }

  const spread = (values: ArrayLike<number>): Spread => module.spread(values as Float64Array);

  return {
    defaults,
    /** Tokens are 0 to vocabulary - 1. In `order` and `bag`, 0 and 1 are the markers. */
    vocabulary: module.vocabulary(),
    /** Stands in `Readout.answers` where the task has no answer. */
    noAnswer: module.noAnswer(),
    start,
    /** The mean, the sample standard deviation and the range of one result over seeds. */
    spread,
    ...repeating(start, spread),

    /** Chance and the ceilings without position, at the trained length or another. */
    baselines(changes: Partial<Settings> = {}, length?: number): Baselines {
      const settings = complete(changes);
      return module.baselines(settings, length ?? settings.length);
    },

    /** A sequence of the task. Each seed gives its own. */
    sample(changes: Partial<Settings> = {}, seed = 0, length?: number): number[] {
      const settings = complete(changes);
      return module.sampleSequence(settings, length ?? settings.length, seed);
    },
  };
}
