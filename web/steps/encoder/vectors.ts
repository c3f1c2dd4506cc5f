import { html, nothing } from 'lit';
import type { Drawing } from '../../kit/element/definition.ts';
import { useModel } from '../../kit/models/index.ts';
import { reordered } from '../../kit/parameters/order.ts';
import { shuffleKind } from '../../kit/parameters/sentence.ts';
import { findingOn } from '../../kit/recorded/answer.ts';
import { recordedAnswer } from '../../kit/recorded/experiment.ts';
import { compared } from '../../views/compared.ts';
import { type Quantity, tableView } from '../../views/table.ts';
import { angleView, type Ray } from './angle-view.ts';
import { answerTo, loadRecords, positions } from './answers.ts';
import {
  type Comparison,
  experiment,
  type Likeness,
  type Position,
  pairsAsk,
  shuffleAsk,
} from './experiment.ts';
import { cosineText, shuffleFinding } from './findings.ts';
import type { Context } from './parameters.ts';

const formula = 'a · b / (|a| |b|)';

/** A short sentence names its own arrow. */
const nameOf = (text: string, otherwise: string): string =>
  /^[ -~]{1,15}$/.test(text) ? `“${text}”` : otherwise;

function anglesView(shuffled: Comparison, other: Comparison): unknown {
  const view = (position: Position): unknown => {
    const ray = (look: Ray['look'], name: string, { likeness }: Comparison): Ray => ({
      look,
      name,
      cosine: likeness[position].cosine,
      text: likeness[position].equal ? 'equal' : `cosine ${cosineText(likeness[position])}`,
    });
    const rays = [
      ray('other', `“${other.second}”`, other),
      ray('shuffled', nameOf(shuffled.second, 'shuffled'), shuffled),
    ];
    return angleView({
      title: `Position ${position}`,
      first: nameOf(shuffled.first, 'your sentence'),
      rays,
    });
  };
  return compared(positions.map(view));
}

const example = {
  ask: shuffleAsk('dog bites man', 'man bites dog'),
  notice:
    'Your sentence, in this order, needs the model. Until you load it, the arrows show “dog bites man” and “man bites dog”.',
};

export function vectors(context: Context): Drawing {
  const { values } = context;
  const words = values.tokens.tokens;
  // Both are joined in the same way, so that the model cuts both into the same pieces.
  const ask = shuffleAsk(words.join(' '), reordered(words, values.order).join(' '));
  const result = answerTo(context, 'vectors', ask, example);
  const [shuffled, other] = result.answer?.comparisons ?? [];
  return {
    body: html`${result.status}
      <div>${shuffled && other ? anglesView(shuffled, other) : nothing}${result.label}</div>
      ${useModel(context, 'minilm', 'Your own sentences need the model.').view}`,
    finding: findingOn(
      result,
      () =>
        shuffled &&
        other &&
        shuffleFinding(result.isExample ? 'changed' : shuffleKind(values), shuffled, other),
    ),
  };
}

export function pairsTable(context: Context): Drawing {
  const { answer, label, status } = answerTo(context, 'pairs', pairsAsk);
  const comparisons = answer?.comparisons ?? [];
  const cell = (likeness: Likeness): Quantity => ({
    value: likeness.cosine,
    text: likeness.equal ? 'equal' : cosineText(likeness),
    exactly: cosineText(likeness),
    formula,
  });
  const table = tableView({
    title: 'The cosine between two sentence vectors',
    head: ['One order', 'Another order', 'Position on', 'Position off'],
    numeric: [2, 3],
    rows: comparisons.map(({ first, second, likeness }) => [
      { text: first },
      { text: second },
      cell(likeness.on),
      cell(likeness.off),
    ]),
  });
  // The prose is about MiniLM, whichever model is loaded.
  const flights = recordedAnswer(experiment, context.need(loadRecords), pairsAsk)?.comparisons?.[0];
  return {
    body: html`${status}
      <div>${table}${label}</div>`,
    readings: flights && { flights: cosineText(flights.likeness.on) },
  };
}
