/** What every kind of report shares. */
import type { Fault, Undecided } from './module.ts';

/** The command's text, its exit code and the page's verdict are made from these alone. */
export interface Findings {
  kind: string;
  /** Plain sentences, the main one first. */
  description: string[];
  faults?: Fault[];
  warnings?: string[];
  undecided?: Undecided[];
  /** Slips that would give these very numbers, which may also be what was meant. */
  suspicions?: { id: string; reason: string }[];
  /** Python. It holds numbers only, and none of the file's text. */
  snippet?: string | undefined;
  /** What each of two compared inputs is by itself. */
  sides?: [Findings, Findings];
}

export const isFaulty = ({ faults = [], sides }: Findings): boolean =>
  faults.length > 0 || (sides?.some(isFaulty) ?? false);

/** What may be said of an input that was understood, and in which no fault was found. */
export function acquittalOf({ kind, faults, suspicions = [], undecided = [] }: Findings): string[] {
  if (!faults || faults.length || ['other', 'comparison', 'check'].includes(kind)) return [];
  if (suspicions.length)
    return ['It has no known fault, but an ordinary slip gives the same numbers.'];
  return undecided.some(({ field }) => field === 'kind')
    ? ['It has no known fault, but the same numbers can be read in another way.']
    : ['It has no known fault.'];
}
