/** What every kind of report shares. */
import type { Fault, Undecided } from '../core/inspect/module.ts';

/** The command's text, its exit code and the page's verdict are made from these alone. */
export interface Findings {
  kind: string;
  /** Plain sentences, the main one first. */
  description: string[];
  /** Of anything that was checked against an expectation: null if that cannot be told. */
  agrees?: boolean | null;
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

/** A check goes by its verdict, and a description by its faults. */
export const outcomeOf = (report: Findings): boolean | null =>
  report.agrees === undefined ? !isFaulty(report) : report.agrees;

/** What may be said of an input that was understood, and in which no fault was found. */
export function acquittalOf(report: Findings): string[] {
  const { kind, agrees, faults, suspicions = [], undecided = [] } = report;
  if (!faults || faults.length || agrees === null) return [];
  if (['other', 'comparison', 'check', 'rotation', 'positions'].includes(kind)) return [];
  if (suspicions.length)
    return ['It has no known fault, but an ordinary slip gives the same numbers.'];
  return undecided.some(({ field }) => field === 'kind')
    ? ['It has no known fault, but the same numbers can be read in another way.']
    : ['It has no known fault.'];
}
