import type { Lab } from '../../core/lab.ts';
import { sameData } from '../../kit/work/memo.ts';
import { type Plan, Trial } from './trial.ts';

/** How many finished trials an experiment keeps, besides the one in view. */
const spares = 8;

/** A figure's trials. They stay while the figure is off the page, and go when it does. */
export class TrialStore {
  readonly lab: Lab;
  /** By experiment, the most recently viewed first. */
  readonly #trials = new Map<string, Trial[]>();
  #erasures = 0;

  constructor(lab: Lab) {
    this.lab = lab;
  }

  /** The trial of a plan. Asking for another plan drops it, unless it has finished. */
  trialOf<Model extends string, Exam extends string>(
    experiment: string,
    plan: Plan<Model, Exam>,
  ): Trial<Model, Exam> {
    const trials = this.#trials.get(experiment) ?? [];
    const trial =
      trials.find((one) => sameData(one.plan, plan)) ?? new Trial<string, string>(this.lab, plan);
    const finished = trials.filter((one) => one !== trial && one.status === 'finished');
    const kept = [trial, ...finished.slice(0, spares)];
    for (const one of trials) if (!kept.includes(one)) one.dispose();
    this.#trials.set(experiment, kept);
    return trial as Trial<Model, Exam>;
  }

  /** A verdict quotes the reader's prediction, so the trials go when the answers are erased. */
  followErasures(erasures: number): void {
    if (erasures === this.#erasures) return;
    this.#erasures = erasures;
    for (const trial of [...this.#trials.values()].flat()) trial.dispose();
    this.#trials.clear();
  }
}
