import type { ModelId } from '../../core/catalogue.ts';
import type { Model } from '../../core/model/types.ts';
import { Runner } from '../work/runner.ts';
import type { Task } from '../work/task.ts';
import type { Workbench } from '../work/workbench.ts';
import type { Experiment } from './experiment.ts';

/** How many runs are kept for each model. An unfinished one holds its key-value cache. */
const mostKept = { finished: 64, stopped: 3 };
/** A redraw follows each step. After every short slice of a model, it would take as long as the slice. */
const stepMilliseconds = 20;

/** One ask of a loaded model. Stopping it loses nothing: it goes on from where it was. */
export class Run<Answer> extends Runner<Answer> {
  readonly #task: () => Task<Answer>;

  constructor(task: () => Task<Answer>) {
    super();
    this.#task = task;
  }

  /** Starts it or goes on with it, unless it has come to an end by itself. */
  begin(): void {
    if (!this.resume() && this.status === 'idle') this.start(this.#task());
  }

  override stop(): void {
    this.pause();
  }

  /** The first piece stays short, since it may answer a key press. */
  override step(): void {
    const deadline = this.share === undefined ? 0 : performance.now() + stepMilliseconds;
    do super.step();
    while (this.ready && performance.now() < deadline);
  }
}

/** The runs of one model that no figure shows now, by their asks, the oldest first. */
class Archive<Answer> {
  static #count = 0;
  /** Tells it from all others, which `keep` cannot do by its contents. */
  readonly serial = Archive.#count++;
  readonly #runs = new Map<string, Run<Answer>>();

  take(key: string): Run<Answer> | undefined {
    const run = this.#runs.get(key);
    // A finished run never changes, so any number of figures may show it.
    if (run?.status !== 'finished') this.#runs.delete(key);
    return run;
  }

  put(key: string, run: Run<Answer>): void {
    run.stop();
    if (run.status !== 'finished' && run.status !== 'stopped') return;
    const twin = this.take(key);
    if (twin?.status === 'finished') {
      if (run.status === 'stopped') run.clear();
      return;
    }
    twin?.clear();
    this.#runs.set(key, run);
    const alike = [...this.#runs].filter(([, { status }]) => status === run.status);
    for (const [old, dropped] of alike.slice(0, -mostKept[run.status])) {
      this.#runs.delete(old);
      if (dropped.status === 'stopped') dropped.clear();
    }
  }
}

interface Loan<Answer> {
  run?: Run<Answer>;
  dispose?(): void;
}

const newLoan = <Answer>(..._identity: unknown[]): Loan<Answer> => ({});

/** An experiment's runs in the page. None is computed twice, even in a later visit to its step. */
export class Runs<Ask extends { model: ModelId }, Answer> {
  readonly #experiment: Experiment<Ask, Answer>;
  readonly #archives = new WeakMap<Model, Archive<Answer>>();

  constructor(experiment: Experiment<Ask, Answer>) {
    this.#experiment = experiment;
  }

  /** The run of an ask. To carry it out, `begin` it, and pass it to `advance` in each redraw. */
  of({ keep }: Pick<Workbench, 'keep'>, model: Model, ask: Ask): Run<Answer> {
    const archive = this.#archives.get(model) ?? new Archive<Answer>();
    this.#archives.set(model, archive);
    const key = JSON.stringify(ask);
    const loan = keep(newLoan<Answer>, archive.serial, key);
    const run = loan.run ?? archive.take(key) ?? new Run(() => this.#experiment.run(model, ask));
    if (run.status === 'finished') archive.put(key, run);
    Object.assign(loan, { run, dispose: () => archive.put(key, run) });
    return run;
  }
}
