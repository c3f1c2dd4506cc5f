import { html, nothing } from 'lit';
import { catalogue, type ModelId } from '../../core/catalogue.ts';
import type { Context } from '../element/definition.ts';
import { loadedModel } from '../models/index.ts';
import { progressView } from '../work/view.ts';
import { type Experiment, type Records, recordedAnswer } from './experiment.ts';
import { recordedNote } from './note.ts';
import { Runs } from './run.ts';

/** A recorded ask that stands in for one that needs the model. */
export interface Example<Ask> {
  ask: Ask;
  /** Tells the reader that the picture is not of their own input. */
  notice: string;
}

export interface Answered<Answer> {
  answer: Answer | undefined;
  /** Whether it answers the example, and not the ask. */
  isExample: boolean;
  /** Whether the answer to this very ask is yet to come. */
  pending: boolean;
  /** Goes above the picture: a progress bar, the model's refusal, or the example's notice. */
  status: unknown;
  /** Goes under it, and says so if the answer is a recorded one. */
  label: unknown;
}

/** What an answer shows. It never passes an earlier answer, or the example's, off as the reader's own. */
export function findingOn<Answer>(
  { answer, pending, isExample }: Answered<Answer>,
  conclude: (answer: Answer) => string | undefined,
): string | undefined {
  const conclusion = answer && conclude(answer);
  if (!conclusion) return undefined;
  if (pending) return 'The model is reading…';
  return isExample
    ? `This is the result of the example, and not of your settings. ${conclusion}`
    : conclusion;
}

const newHolder = (_place: string): { answer?: unknown } => ({});

/**
 * For experiments that are soon over: the answer of the loaded model, or else the recorded one.
 * While the model works, the last answer shown in the same `place` stays, so nothing flickers.
 */
export function answering<Ask extends { model: ModelId }, Answer>(
  experiment: Experiment<Ask, Answer>,
  loadRecords: () => Promise<Records>,
) {
  const runs = new Runs(experiment);

  function fromRecords(
    records: Records | undefined,
    ask: Ask,
    example?: Example<Ask>,
  ): Answered<Answer> {
    const own = recordedAnswer(experiment, records, ask);
    const standIn = records && !own ? example : undefined;
    const answer = standIn ? recordedAnswer(experiment, records, standIn.ask) : own;
    const { model } = standIn?.ask ?? ask;
    return {
      answer,
      isExample: standIn !== undefined,
      pending: !records,
      status: standIn ? html`<p class="aside" role="note">${standIn.notice}</p>` : nothing,
      label: answer ? recordedNote(catalogue[model].name) : nothing,
    };
  }

  return (
    context: Pick<Context<unknown>, 'keep' | 'advance' | 'need'>,
    place: string,
    ask: Ask,
    example?: Example<Ask>,
  ): Answered<Answer> => {
    const loaded = loadedModel(context, ask.model);
    const last = context.keep(newHolder, place) as { answer?: Answer };
    if (!loaded) {
      const recorded = fromRecords(context.need(loadRecords), ask, example);
      last.answer = recorded.answer;
      return recorded;
    }
    const run = runs.of(context, loaded.model, ask);
    run.begin();
    context.advance(run);
    if (!run.running) last.answer = run.value;
    const status = progressView(run);
    return { answer: last.answer, isExample: false, pending: run.running, status, label: nothing };
  };
}
