/** What a search shows, in words. */
import type { ModelFacts, Search, Trial } from '../core/model.ts';

export const rule =
  'A trial is undecided if its mean loss exceeds the best by less than 0.01, if there are fewer than ten losses, ' +
  'or if chance could explain the excess: by a paired t-test at 2.5%, divided among all the other trials.';

const names = { pairing: 'pairing', base: 'base', rotaryDim: 'rotated width' } as const;
type Setting = keyof typeof names;
const settings = Object.keys(names) as Setting[];

const list = new Intl.ListFormat('en-GB');

export const isConfigs = ({ rope }: ModelFacts, trial: Trial): boolean =>
  settings.every((key) => trial[key] === rope?.[key]);

function ofSetting({ ranking, plausible }: Search, key: Setting): string {
  const [values, name] = [plausible[key], names[key]];
  const [best] = values;
  if (ranking.every((trial) => trial[key] === best)) return `The ${name} was held at ${best}.`;
  if (values.length === 1) return `The ${name} is ${best}, of those tried.`;
  const sorted = values.map(String).sort(new Intl.Collator('en', { numeric: true }).compare);
  return `The ${name} is undecided: this text cannot choose between ${list.format(sorted)}.`;
}

/** How to order a head's rotated rows for a program with that pairing. */
const reorderings = {
  'half-split': 'put the even rows first, and then the odd ones',
  adjacent: 'interleave the first half of the rows with the second',
};

function remedy(key: Setting, config: Trial, best: Trial): string[] {
  if (key !== 'pairing') {
    return [
      `The config's ${names[key]} of ${config[key]} does worse than ${best[key]}. Confirm that on a longer text before you change it.`,
    ];
  }
  return [
    `The config implies the ${config.pairing} pairing, but the weights prefer the ${best.pairing} one.`,
    `Either run them in a program that uses the ${best.pairing} pairing (here, --pairing ${best.pairing}), ` +
      `or reorder the query and key weights and biases: in the rotated part of each head, ${reorderings[config.pairing]}.`,
  ];
}

/** The config's own trial, if the best does clearly better on the text that was searched. */
export function beatenConfig(facts: ModelFacts, { ranking }: Search): Trial | undefined {
  const config = ranking.find((trial) => isConfigs(facts, trial));
  return config === ranking[0] || config?.undecided ? undefined : config;
}

/**
 * Paragraphs of sentences. The config is not judged if a held value kept its own trial out: the
 * others may only be making up for that value.
 * @param confirmed whether the best trial has also beaten the config on a second text
 */
export function verdicts(facts: ModelFacts, search: Search, confirmed: boolean): string[][] {
  const { ranking, plausible } = search;
  const [config, best] = [beatenConfig(facts, search), ranking[0]];
  const found = settings.map((key) => ofSetting(search, key));
  if (!config || !best) {
    const wasTried = ranking.length > 1 && ranking.some((trial) => isConfigs(facts, trial));
    return wasTried
      ? [found, ['No trial does clearly better than the config on this text.']]
      : [found];
  }
  if (!confirmed) {
    return [
      [
        'The best trial does better than the config on this text, but not clearly so on a second text of ordinary prose.',
        'So it may only suit this text, and nothing here shows that the config is wrong.',
      ],
    ];
  }
  const beaten = settings.filter((key) => !plausible[key].some((value) => value === config[key]));
  return [
    found,
    [
      `The weights and the config disagree: on this text the config's mean loss is ${config.meanLoss.toFixed(3)}, and the best is ${best.meanLoss.toFixed(3)}. A second text of ordinary prose confirms it.`,
      ...beaten.flatMap((key) => remedy(key, config, best)),
    ],
  ];
}
