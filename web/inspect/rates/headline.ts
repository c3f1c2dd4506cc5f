import { shapeOf } from '../words.ts';
import { imaginaryOf } from './cells.ts';
import { ruleWords } from './rule.ts';
import type { RatesReport, Rule } from './types.ts';

/** What a vector or a cache is, by the rule that it shows alone or by one that a config revealed. */
export function headline(
  { input, cache, parts, rates, fit }: Omit<RatesReport, 'description'>,
  revealed?: Rule,
): string {
  const rule = revealed ?? fit?.rule;
  const words = rule && ruleWords(rule, revealed ? undefined : fit);
  if (!cache) {
    const count = rates?.values.length;
    return rule
      ? `These are ${count} RoPE rates for ${words}.`
      : `These ${count} rates follow no known rule.`;
  }
  const shape = shapeOf(input.table.values);
  const end = rule ? `for ${words}` : 'with rates that follow no known rule';
  if (parts) return `These two tables are RoPE's cosines and sines ${end}.`;
  if (imaginaryOf(input)) return `This ${shape} array is a complex RoPE cache ${end}.`;
  if (cache.columns.parts !== 'both') {
    return `This ${shape} table holds RoPE's ${cache.columns.parts} ${end}.`;
  }
  return rule
    ? `This ${shape} table holds RoPE's cosines and sines ${end}.`
    : `This ${shape} table holds pairs of a sine and a cosine, ${end}.`;
}
