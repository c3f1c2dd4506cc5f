/** Two dumps of the same tensors, compared name by name. */

import { namesOf } from '../core/inspect/names.ts';
import type { Content } from '../core/inspect/open.ts';
import { type Slices, within } from '../core/slices.ts';
import { type Findings, isFaulty } from './report.ts';
import { sentences } from './words.ts';

type Namesakes = [Content, Content];

/** The pairs that share a name; none if a config is there to judge each input by. */
export function namesakesIn(inputs: Content[]): Namesakes[] {
  if (inputs.some(({ kind }) => kind === 'config')) return [];
  const names = new Set(inputs.flatMap(({ name }) => name ?? []));
  return [...names]
    .map((name) => inputs.filter((input) => input.name === name))
    .filter((alike): alike is Namesakes => alike.length === 2);
}

/** 0 if the two are the same, and more the more it needs a look. */
function gravityOf(report: Findings): number {
  const relation = 'relation' in report ? report.relation : 'different';
  if (report.agrees) return 0;
  return (
    1 +
    Number(report.agrees === false) +
    Number(relation === 'different') +
    2 * Number(isFaulty(report))
  );
}

/** The gravest comparison, with a word on the others. */
export function* byName<Report extends Findings>(
  inputs: Content[],
  compare: (pair: Namesakes) => Slices<Report>,
): Slices<Report> {
  const pairs = namesakesIn(inputs);
  const compared: { name: string | undefined; report: Report; gravity: number }[] = [];
  for (const [i, pair] of pairs.entries()) {
    const report = yield* within(i / pairs.length, (i + 1) / pairs.length, compare(pair));
    compared.push({ name: pair[0].name, report, gravity: gravityOf(report) });
  }
  const shown = compared.reduce((worst, each) => (each.gravity > worst.gravity ? each : worst));
  const same = compared.filter(({ gravity }) => !gravity);
  const others = compared.filter((each) => each.gravity && each !== shown);
  const unpaired = inputs.filter((input) => !pairs.flat().includes(input));
  const description = sentences(
    ...shown.report.description,
    `That is the comparison of the two inputs named ${namesOf([shown])}.`,
    others.length > 0 && `Those named ${namesOf(others)} differ or have a fault too.`,
    same.length > 0 && `Those named ${namesOf(same)} are the same.`,
    unpaired.length > 0 && `Nothing was there to compare with ${namesOf(unpaired)}.`,
  );
  const verdicts = compared.map(({ report }) => report.agrees);
  const isOpen = unpaired.length > 0 || verdicts.includes(null);
  const agrees = verdicts.includes(false) ? false : isOpen ? null : true;
  if (agrees === null) description.unshift('Whether the two agree throughout cannot be told.');
  return { ...shown.report, agrees, description };
}
