import { html, type TemplateResult } from 'lit';
import { toRows } from '../../core/matrix.ts';
import { codeView } from '../../views/code.ts';
import { embed } from '../parameters/sentence.ts';
import { lastWord } from '../parameters/tokens.ts';
import { copyable } from './copy.ts';
import formulas from './formulas.py?raw';
import type { Subject } from './tool.ts';

/**
 * A snippet is a step's runnable repeat.py. Its imports from formulas.py are written out, and the
 * block under "# Inputs" is filled in from the figure's parameters of the same names.
 */
const withUnixLines = (text: string): string => text.replaceAll('\r\n', '\n');

function definitionsOf(names: string[]): string {
  const wanted = (block: string): boolean => names.some((name) => block.startsWith(`def ${name}(`));
  return withUnixLines(formulas).trim().split('\n\n\n').filter(wanted).join('\n\n\n');
}

/** A token holds no line break, so it cannot leave its comment. */
function wordsLiteral({ core, values }: Subject): string {
  const { x, labels } = embed(core, values as Parameters<typeof embed>[1]);
  const lines = toRows(x).map((row, i) => `    [${row.join(', ')}],  # ${labels[i]?.text}`);
  return `np.array([\n${lines.join('\n')}\n], dtype=float)`;
}

function fill(line: string, subject: Subject): string {
  const [name = ''] = line.split(' = ');
  if (name === 'x') return `x = ${wordsLiteral(subject)}`;
  if (name === 'last_word') return `last_word = ${lastWord(subject.values.tokens)}`;
  const literal = JSON.stringify(subject.values[name.replace(/_$/, '').replaceAll('_', '-')]);
  if (literal === undefined) throw new Error(`the snippet asks for ${name}, which is no parameter`);
  return `${name} = ${Array.isArray(subject.values[name]) ? literal.replaceAll(',', ', ') : literal}`;
}

export default async function numpyTool(subject: Subject): Promise<TemplateResult> {
  const source = withUnixLines((await subject.definition.numpy?.())?.default ?? '');
  const code = source
    .replace(
      /^from formulas import (.*)\n/m,
      (_, names: string) => `\n\n${definitionsOf(names.split(', '))}\n\n`,
    )
    .replace(/(?<=^# Inputs\n)(?:.+\n)+/m, (block) =>
      block.replace(/.+/g, (line) => fill(line, subject)),
    )
    .trim();
  return html`<p class="hint">
      It holds your current settings and the formulas, and no results. What it prints is named as in the figure.
    </p>
    ${copyable('Python', `${code}\n`, codeView(code, 'NumPy'))}`;
}
