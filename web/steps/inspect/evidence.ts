import { html, nothing, type TemplateResult } from 'lit';
import type { PairReport, Report } from '../../inspect/index.ts';
import { isRated } from '../../inspect/rates/index.ts';
import { acquittalOf, type Findings } from '../../inspect/report.ts';
import { configView } from './config-view.ts';
import { ratedView } from './rates-view.ts';
import { faultView, remarkView, sentencesView } from './remarks.ts';
import { snippetView, tablesView, tableView } from './table-view.ts';
import { leadOf } from './verdict.ts';

/** What every kind of report has, around the pictures of its own kind. */
function findingsView(report: Findings, pictures: unknown = nothing): TemplateResult {
  const {
    faults = [],
    warnings = [],
    suspicions = [],
    undecided = [],
    description,
    snippet,
  } = report;
  return html`${faults.map(faultView)}
    ${warnings.map((warning) => remarkView('Warning', warning))}
    ${suspicions.map(({ reason }) => remarkView('Worth a look', reason))}
    ${pictures}
    ${sentencesView(description.slice(1))}
    ${undecided.map(({ reason }) => remarkView('Undecided', reason))}
    ${snippetView('To rebuild it in NumPy', snippet)}`;
}

const sideView = (heading: string, side: Findings): TemplateResult =>
  html`<p class="second"><strong>${heading}:</strong> ${[side.description[0], ...acquittalOf(side)].join(' ')}</p>
    ${side.faults?.map(faultView)}`;

const sidesView = (sides: [Findings, Findings], isFirstShown: boolean): TemplateResult =>
  html`${isFirstShown ? nothing : sideView('The first', sides[0])} ${sideView('The second', sides[1])}`;

function pairView(report: PairReport, isFirstShown: boolean): TemplateResult {
  const { tables, sides, relation, description, snippet } = report;
  return html`${report.faults?.map(faultView)} ${tablesView(...tables)}
    ${sentencesView(description.slice(leadOf(report)))}
    ${sidesView(sides, isFirstShown)}
    ${relation === 'same' ? nothing : snippetView('To make them equal in NumPy', snippet)}`;
}

/** @param isFirstShown whether another panel has told what the first of two inputs is */
export function evidenceView(report: Report, isFirstShown: boolean): TemplateResult {
  if (isRated(report)) {
    const sides = report.sides && sidesView(report.sides, isFirstShown);
    return html`${findingsView(report, ratedView(report))}${sides}`;
  }
  switch (report.kind) {
    case 'sinusoidal':
    case 'other':
      return findingsView(report, tableView(report));
    case 'comparison':
      return pairView(report, isFirstShown);
    case 'rope':
    case 'no-rope':
      return html`${(report as Findings).faults?.map(faultView)}${configView(report)}`;
    default:
      return findingsView(report);
  }
}
