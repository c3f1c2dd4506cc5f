import { html, nothing, type TemplateResult } from 'lit';
import { combined, holdsOtherWork } from '../../classroom/combine.ts';
import {
  type HandIn,
  nameJotting,
  nameKey,
  readHandIn,
  tidyName,
} from '../../classroom/hand-in.ts';
import { formatLink } from '../../kit/parameters/link.ts';
import { everything, knownPath } from '../../steps/paths.ts';
import { inCourse, readLink } from '../route.ts';
import { counted, PageElement, refusalView } from './element.ts';
import { intakeView } from './intake.ts';

/** Adds the work in a saved file to the notebook. A reader with no path takes the file's. */
export class Load extends PageElement {
  #refusal?: string;
  /** A file that may not be by whoever did the work here. It waits for the student's word. */
  #stranger?: HandIn;
  #added?: HandIn;

  get #name(): string {
    return tidyName(this.notebook.jotting(nameJotting));
  }

  /** Work with no name may be that of the last student at a shared computer, except in a course. */
  #mayBeAnother({ name, notes }: HandIn): boolean {
    if (this.#name) return nameKey(this.#name) !== nameKey(name);
    return !inCourse && holdsOtherWork(this.notebook.notes, notes);
  }

  readonly #take = async ([file, ...others]: File[]): Promise<void> => {
    if (!file) return;
    [this.#refusal, this.#stranger, this.#added] = [undefined, undefined, undefined];
    try {
      if (others.length) throw new Error('only one file can be loaded at a time');
      const handIn = await readHandIn(file);
      if (this.#mayBeAnother(handIn)) this.#stranger = handIn;
      else this.#add(handIn);
    } catch (error) {
      this.#refusal = `Nothing was loaded from ${file.name}: ${(error as Error).message}.`;
    }
    this.requestUpdate();
  };

  #add(handIn: HandIn): void {
    const name = this.#name || handIn.name;
    this.notebook.notes = combined(this.notebook.notes, handIn.notes);
    this.notebook.jot(nameJotting, name);
    this.#added = handIn;
    const link = this.#linkAlong(handIn);
    if (link && this.route.name === everything.name) location.hash = link;
  }

  /** To this page on the file's path, if that is not the reader's. */
  #linkAlong(handIn: HandIn): string | undefined {
    const path = knownPath(handIn.path);
    if (inCourse || !path || path.name === this.route.name) return undefined;
    const { path: _, steps: __, ...rest } = readLink(location.hash);
    return formatLink({ path: path.name, ...rest });
  }

  #decide(wanted?: HandIn): void {
    this.#stranger = undefined;
    if (wanted) this.#add(wanted);
    this.renderRoot.querySelector('button')?.focus();
    this.requestUpdate();
  }

  #warningView(stranger: HandIn): TemplateResult {
    const clash = this.#name
      ? html`This file bears the name “<bdi>${stranger.name}</bdi>”, but the work here is under “<bdi>${this.#name}</bdi>”.`
      : html`This file bears the name “<bdi>${stranger.name}</bdi>”. This browser also holds other work, with no name. On a shared computer, it may be someone else’s.`;
    const replace = (): void => {
      this.notebook.erase();
      this.#decide(stranger);
    };
    return html`<div class="refusal stack" role="alert">
      <span>${clash} Once they are added together, they cannot be separated.</span>
      <div class="buttons">
        <button type="button" @click=${() => this.#decide()}>Do not load it</button>
        <button type="button" @click=${() => this.#decide(stranger)}>Both are mine, so add it</button>
        <button type="button" @click=${replace}>Erase the work here, and load the file</button>
      </div>
    </div>`;
  }

  #addedView(handIn: HandIn): TemplateResult {
    const { name, path, notes } = handIn;
    const answers = counted(Object.keys(notes.answers).length, 'answer');
    const link = this.#linkAlong(handIn);
    const where = link
      ? html`It was saved on another path than the one that you are on. <a href=${link}>Change to that path.</a>`
      : path === this.route.name && 'You are on the path that it was saved on.';
    return html`The work of <bdi>${name}</bdi> was loaded, with ${answers}. ${where || nothing}`;
  }

  protected override render(): TemplateResult {
    return html`<section class="panel slim" aria-label="Load your work">
      ${intakeView({ choose: 'Load a saved file', drop: 'or drop it here', multiple: false, take: this.#take })}
      ${refusalView(this.#refusal)} ${this.#stranger ? this.#warningView(this.#stranger) : nothing}
      <p class="status" role="status">${this.#added ? this.#addedView(this.#added) : nothing}</p>
    </section>`;
  }
}
