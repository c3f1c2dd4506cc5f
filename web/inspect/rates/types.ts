import type * as wasm from '#wasm/inspect.js';
import type { Content } from '../../core/inspect/input/content.ts';
import type { Fault, Finding, Undecided } from '../../core/inspect/module.ts';
import type { Matrix } from '../../core/matrix.ts';
import type { Findings } from '../report.ts';

export type { Bias, BucketFit, Cache, Misses, Rates, Rule, RuleFit } from '#wasm/inspect.js';
export type Numbers = Exclude<Content, { kind: 'config' }>;
export type Pairing = NonNullable<wasm.Columns['pairing']>;

export interface Curve {
  name: string;
  /** One for each pair or head. */
  values: Float64Array;
  /** Of rates: NaN where a pair does not turn, or too slowly to be measured. */
  wavelengths?: Float64Array;
}

/** The user's numbers beside the expected ones. */
export interface Evidence {
  of: 'rates' | 'slopes' | 'buckets';
  own: Curve;
  expected?: Curve | undefined;
  /** The pairs or heads in which they differ. */
  differing: number[];
  /** Of buckets: the offset of each value. */
  offsets?: number[];
}

export interface Remarks {
  description: string[];
  faults: Fault[];
  undecided: Undecided[];
}

export interface Rated extends Omit<Findings, keyof Remarks>, Remarks {
  evidence: Evidence | undefined;
}

interface OfNumbers extends Rated {
  input: Numbers;
  /** Of all that has more than one row: its cells against their formula. */
  misses?: wasm.Misses | undefined;
}

/** Where the rows of a cache stand. */
export interface Placement {
  /** rows × axes. Without them, row p stands at position p. */
  ids?: Matrix | undefined;
  /** Of one item of a batch. */
  itemRows: number;
  /** If the IDs are the user's own: what was found in applying them. */
  asGiven?: Finding[] | undefined;
}

export interface RatesReport extends OfNumbers {
  kind: 'rates' | 'rope-cache' | 'custom-sinusoid';
  /** None in memory that was never filled. */
  rates: wasm.Rates | undefined;
  fit: wasm.RuleFit | undefined;
  pairing: Pairing | undefined;
  cache?: wasm.Cache;
  placement?: Placement;
  /** The cosines and the sines in the order given, if they came apart. */
  parts?: [RatesReport, RatesReport];
}

export interface SlopesReport extends OfNumbers {
  kind: 'slopes';
  slopes: wasm.Rates;
  bias: wasm.Bias | undefined;
  /** They are those of some of a config's heads, rightly or wrongly. */
  isSplit?: boolean;
}

export interface BucketsReport extends OfNumbers {
  kind: 'buckets';
  fit: wasm.BucketFit;
}

/** A setting in which two rules differ, by its name in a config. */
export interface Difference {
  setting: string;
  found: number | string | boolean;
  expected: number | string | boolean;
}

export interface CheckReport extends Rated {
  kind: 'check';
  agrees: boolean | null;
  differences: Difference[];
  /** What was checked, unless it is a config too. */
  subject: Findings | undefined;
  /** Of several things against one config, each one's own. `subject` is then the first at fault. */
  checks?: Findings[];
}

export interface RatesComparison extends Rated {
  kind: 'comparison';
  relation: 'same' | 'different';
  /** Between two rates, if there are as many of each. */
  largestGap?: number | undefined;
  differences: Difference[];
  sides: [RatesReport | SlopesReport, RatesReport | SlopesReport];
}

export interface PositionsReport extends Rated {
  kind: 'positions';
  shape: number[];
}

export interface RotationReport extends Rated {
  kind: 'rotation';
  shape: number[];
  /** Each of these is there only if it rebuilds every cell. */
  pairing: Pairing | undefined;
  rule: wasm.Rule | undefined;
  axis: number | undefined;
  firstPosition: number | undefined;
  differences: Difference[];
}

export type NumbersReport = RatesReport | SlopesReport | BucketsReport;
export type RatedReport =
  NumbersReport | CheckReport | RatesComparison | PositionsReport | RotationReport;

export const isRated = (report: Findings): report is RatedReport => 'evidence' in report;
