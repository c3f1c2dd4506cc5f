import { html, nothing, type TemplateResult } from 'lit';
import { define } from '../../../views/view.ts';
import { menu } from '../../parameters/choice.ts';
import { copyable } from '../copy.ts';
import { download } from '../download.ts';
import type { Subject } from '../tool.ts';
import { ToolElement } from '../tool-element.ts';
import { type Exhibit, exhibitsOf, numbersOf } from './catalogue.ts';
import { toCsv } from './csv.ts';
import { posed, type Theme } from './pose.ts';
import { rasterise } from './rasterise.ts';
import { snapshot } from './snapshot.ts';

const svgOf = (exhibit: Exhibit, theme: Theme): Promise<string> =>
  posed(exhibit, theme, () => snapshot(exhibit.element, exhibit.name));

interface Format {
  extension: string;
  button: string;
  make(exhibit: Exhibit, theme: Theme): Promise<string | Blob>;
}

const formats: Format[] = [
  { extension: 'svg', button: 'Download SVG', make: svgOf },
  {
    extension: 'png',
    button: 'Download PNG',
    make: (exhibit, theme) => svgOf(exhibit, theme).then(rasterise),
  },
  { extension: 'csv', button: 'Download CSV', make: async (exhibit) => toCsv(numbersOf(exhibit)) },
];

const themes: [Theme, string][] = [
  ['light', 'Light'],
  ['dark', 'Dark'],
];

class Downloads extends ToolElement {
  #key = '';
  /** Slides and handouts are mostly white, whatever the screen is. */
  #theme: Theme = 'light';
  #outcome: TemplateResult | typeof nothing = nothing;

  #exhibits(): { all: Exhibit[]; chosen?: Exhibit } {
    const all = exhibitsOf(this.subject.root, this.subject.definition.id);
    return { all, chosen: all.find(({ key }) => key === this.#key) ?? all[0] };
  }

  protected override render(): TemplateResult {
    const { all, chosen } = this.#exhibits();
    if (!chosen) return html`<p class="hint">This figure shows no picture to download yet.</p>`;
    const setKey = (key: string): void => {
      this.#key = key;
    };
    const setTheme = (theme: Theme): void => {
      this.#theme = theme;
    };
    const names = all.map(({ key, name }): [string, string] => [key, name]);
    return html`<div class="tool">
      <div class="controls">
        ${menu({ label: 'Picture to download', value: chosen.key, set: setKey }, names)}
        ${menu({ label: 'Colours of the picture', value: this.#theme, set: setTheme }, themes)}
      </div>
      <div class="buttons">
        ${formats.map(
          (format) =>
            html`<button type="button" @click=${() => this.#save(format)}>${format.button}</button>`,
        )}
      </div>
      ${this.#outcome}
    </div>`;
  }

  async #save({ extension, make }: Format): Promise<void> {
    const { chosen } = this.#exhibits();
    this.#outcome = nothing;
    try {
      if (!chosen) return;
      const [name, contents] = [`${chosen.file}.${extension}`, await make(chosen, this.#theme)];
      download(name, contents);
      if (window !== window.top && typeof contents === 'string')
        this.#outcome = copyable(`If the download was blocked, here is ${name}`, contents);
    } catch (error) {
      this.#outcome = html`<p class="refusal" role="alert">Nothing was saved: ${(error as Error).message}</p>`;
    } finally {
      this.requestUpdate();
    }
  }
}
define('posenc-view-downloads', Downloads);

export const downloadsView = (subject: Subject): TemplateResult =>
  html`<posenc-view-downloads .subject=${subject}></posenc-view-downloads>`;
