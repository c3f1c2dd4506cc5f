import { html, nothing, type TemplateResult } from 'lit';
import { collect, type Skipped, type Submission } from '../../classroom/collect.ts';
import { marksCsv } from '../../classroom/marks-csv.ts';
import { type ClassReport, reportOn } from '../../classroom/report.ts';
import { menu } from '../../kit/parameters/choice.ts';
import { copyable } from '../../kit/tools/copy.ts';
import { download } from '../../kit/tools/download.ts';
import { titleOf } from '../signposts.ts';
import { chosenPath, hasChosen } from './choice.ts';
import { missedView, studentsView, writingsView } from './class-views.ts';
import { counted, PageElement, refusalView } from './element.ts';
import { intakeView } from './intake.ts';

type Basis = 'named' | 'chosen';

const bases: [Basis, string][] = [
  ['named', 'The path that most files name'],
  ['chosen', 'The path chosen above'],
];

const separators: [string, string][] = [
  [',', 'Commas'],
  [';', 'Semicolons'],
];

/** Takes a class's files, and shows the marks. They stay in memory, and are never stored. */
export class Grader extends PageElement {
  #submissions: Submission[] = [];
  #skipped: Skipped[] = [];
  /** What the teacher picked in the menu, if anything. */
  #picked?: Basis;
  /** Where decimals have a comma, Excel expects semicolons. */
  #separator = (0.5).toLocaleString().includes(',') ? ';' : ',';
  #report?: ClassReport;
  #refusal?: string;
  /** The name of the path that the teacher had chosen for the report, if any. */
  #assigned?: string;
  #queue: Promise<unknown> = Promise.resolve();

  get #basis(): Basis {
    return this.#picked ?? (hasChosen(this.notebook, this.route) ? 'chosen' : 'named');
  }

  get #path() {
    return this.#basis === 'chosen' ? chosenPath(this.notebook, this.route) : undefined;
  }

  /** Makes a change after those before it, and then the report. */
  #change(change?: () => unknown): void {
    this.working = true;
    const turn = this.#queue
      .then(change)
      .then(async () => {
        const some = this.#submissions.length > 0;
        this.#report = some ? await reportOn(this.#submissions, this.#path) : undefined;
        this.#refusal = undefined;
      })
      .catch((error) => {
        this.#refusal = `The marks could not be brought up to date: ${error.message}.`;
      })
      .then(() => {
        this.working = turn !== this.#queue;
        this.requestUpdate();
      });
    this.#queue = turn;
    this.requestUpdate();
  }

  async #read(files: File[]): Promise<void> {
    for await (const result of collect(files)) {
      this.#skipped = this.#skipped.filter(({ file }) => file !== result.file);
      const isRepeat = ({ file, name, saved }: Submission): boolean =>
        'saved' in result && file === result.file && name === result.name && saved === result.saved;
      if ('reason' in result) this.#skipped.push(result);
      else this.#submissions = [...this.#submissions.filter((one) => !isRepeat(one)), result];
      this.requestUpdate();
    }
  }

  readonly #clear = (): void => {
    this.renderRoot.querySelector('button')?.focus();
    this.#change(() => {
      [this.#submissions, this.#skipped] = [[], []];
    });
  };

  protected override willUpdate(): void {
    if (this.#path?.name === this.#assigned) return;
    this.#assigned = this.#path?.name;
    this.#change();
  }

  #skippedView(): TemplateResult | typeof nothing {
    if (!this.#skipped.length) return nothing;
    return html`<div class="refusal" role="alert">
      ${this.#skipped.map(({ file, reason }) => html`<p>Skipped <bdi><strong>${file}</strong></bdi>: ${reason}.</p>`)}
    </div>`;
  }

  #marksView(report: ClassReport): TemplateResult {
    const csv = (): string => marksCsv(report, this.#separator);
    const setBasis = (basis: Basis): void => {
      this.#picked = basis;
      this.requestUpdate();
    };
    const setSeparator = (separator: string): void => {
      this.#separator = separator;
      this.requestUpdate();
    };
    return html`<section class="panel" aria-labelledby="marks">
      <h3 class="title" id="marks">The marks</h3>
      <div class="controls level">
        ${menu({ label: 'Mark by', value: this.#basis, set: setBasis }, bases)}
        ${menu({ label: 'Between the columns', value: this.#separator, set: setSeparator }, separators)}
        <button type="button" class="main" @click=${() => download('posenc-marks.csv', csv())}>Download CSV</button>
      </div>
      ${window === window.top ? nothing : html`<div class="tool">${copyable('If the download is blocked, here is the CSV', csv())}</div>`}
      ${refusalView(report.warning)} ${studentsView(report)}
      <p class="hint">The path is: ${report.path.steps.map(titleOf).join(' · ')}</p>
    </section>`;
  }

  protected override render(): TemplateResult {
    const report = this.#report;
    const files = counted(this.#submissions.length, 'file');
    const done = report && `Marked ${files} from ${counted(report.students.length, 'student')}.`;
    const take = (added: File[]): void => this.#change(() => this.#read(added));
    return html`<section class="panel slim" aria-label="The students’ files">
        ${intakeView({ choose: 'Add students’ files', drop: 'or drop files, a folder or a zip here', multiple: true, take })}
        <p class="status" role="status">${this.working ? `Marking… ${files} so far.` : done}</p>
        ${this.#skippedView()} ${refusalView(this.#refusal)}
        ${report || this.#skipped.length ? html`<div class="buttons"><button type="button" class="link" @click=${this.#clear}>Remove all files from this page</button></div>` : nothing}
      </section>
      ${report ? [this.#marksView(report), missedView(report), writingsView(report)] : nothing}`;
  }
}
