/** What `posenc probe` prints. */
import { printable } from '../core/inspect/names.ts';
import type { ModelFacts, Models, Probe, Search, Switches, Trial } from '../core/model.ts';
import { isConfigs, rule } from './probe-verdict.ts';

/** A longer text is shown by windows. */
const mostListed = 256;
const window = 256;

const trialJson = (facts: ModelFacts, trial: Trial) => ({
  pairing: trial.pairing,
  base: trial.base,
  rotary_dim: trial.rotaryDim,
  mean_loss: trial.meanLoss,
  excess: trial.excess,
  standard_error: trial.standardError,
  undecided: trial.undecided,
  in_config: isConfigs(facts, trial),
});

export function probeJson(facts: ModelFacts, probe: Probe, verdicts: string[][]): object {
  const { tokens, ids, losses, meanLoss, embedding, search } = probe;
  return {
    family: facts.family,
    warnings: facts.warnings,
    tokens,
    ids,
    ...(losses && { losses: [...losses], mean_loss: meanLoss }),
    ...(embedding && { embedding: [...embedding] }),
    ...(search && {
      ranking: search.ranking.map((trial) => trialJson(facts, trial)),
      plausible: {
        pairing: search.plausible.pairing,
        base: search.plausible.base,
        rotary_dim: search.plausible.rotaryDim,
      },
      verdict: [...verdicts.flat(), rule].join(' '),
    }),
  };
}

/** Every column but the last is set to the right. */
function table(rows: string[][]): string[] {
  const width = (column: number) => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const padded = (row: string[]) =>
    row.map((cell, column) => (column < row.length - 1 ? cell.padStart(width(column)) : cell));
  return rows.map((row) => `  ${padded(row).join('  ')}`.trimEnd());
}

function description(facts: ModelFacts, switches: Switches): string[] {
  const { family, layers, heads, contextLength, rope, warnings } = facts;
  const scaling =
    rope && rope.scaling !== 'none' ? `, ${rope.scaling} scaling by ${rope.factor}` : '';
  const position = rope
    ? `RoPE, ${rope.pairing}, base ${rope.base}, on ${rope.rotaryDim} of ${facts.headWidth} coordinates${scaling}`
    : 'a learned table';
  const changes = Object.entries(switches)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name.replace('rotaryDim', 'rotated width')} ${value}`);
  return [
    `Model: ${family}, ${layers} layers of ${heads} heads, context length ${contextLength}`,
    `Position in its config: ${position}`,
    ...(changes.length ? [`Changed: ${changes.join(', ')}`] : []),
    ...warnings.map((warning) => `Warning: ${warning}`),
  ];
}

function lossTable(models: Models, { texts }: Probe, losses: Float64Array): string[] {
  if (texts.length <= mostListed) {
    const rows = texts.map((text, i) => [
      String(i),
      losses[i - 1]?.toFixed(3) ?? '',
      printable(JSON.stringify(text)),
    ]);
    return table([['token', 'loss', 'text'], ...rows]);
  }
  const rows = [...models.windowMeans(losses, window)].map((mean, i) => [
    `${i * window + 1} to ${Math.min((i + 1) * window, losses.length)}`,
    mean.toFixed(3),
  ]);
  return table([['tokens', 'mean loss'], ...rows]);
}

function rankingTable(facts: ModelFacts, { ranking }: Search): string[] {
  const rows = ranking.map((trial, place) => [
    trial.pairing,
    String(trial.base),
    String(trial.rotaryDim),
    trial.meanLoss.toFixed(3),
    place ? `${trial.excess.toFixed(3)} ± ${trial.standardError.toFixed(3)}` : '',
    [
      place === 0 && 'best',
      place > 0 && trial.undecided && 'undecided',
      isConfigs(facts, trial) && 'the config',
    ]
      .filter(Boolean)
      .join(', '),
  ]);
  return table([['pairing', 'base', 'rotated width', 'mean loss', 'above the best', ''], ...rows]);
}

function findings(
  models: Models,
  facts: ModelFacts,
  probe: Probe,
  verdicts: string[][],
): string[][] {
  const { ids, losses, meanLoss, embedding = [], search } = probe;
  if (!losses) {
    const start = [...embedding].slice(0, 6).map((value) => value.toFixed(4));
    return [
      [
        `The mean of the last layer over ${ids.length} tokens begins ${start.join(', ')}.`,
        `--json gives all ${embedding.length} numbers.`,
      ],
    ];
  }
  const mean = `Mean loss: ${meanLoss?.toFixed(3)} nats, on a text of ${ids.length} tokens`;
  if (!search) return [lossTable(models, probe, losses), [mean]];
  return [[mean], rankingTable(facts, search), ...verdicts, [rule]];
}

export function probeText(
  models: Models,
  facts: ModelFacts,
  switches: Switches,
  probe: Probe,
  verdicts: string[][],
): string {
  const paragraphs = [description(facts, switches), ...findings(models, facts, probe, verdicts)];
  return paragraphs.map((lines) => lines.join('\n')).join('\n\n');
}
