import factory from '#wasm/inspect.js';
import { readText } from '../core/inspect/input/content.ts';
import { type NamedSource, type OpenAllOptions, openAll } from '../core/inspect/input/several.ts';
import type { Module, Table } from '../core/inspect/module.ts';
import { type Content, type OpenOptions, open, type Source } from '../core/inspect/open.ts';
import type { Options } from '../core/inspect/options.ts';
import type { Matrix } from '../core/matrix.ts';
import { instantiate } from '../core/module.ts';
import { atOnce, retold } from '../core/slices.ts';
import { examine, type Report } from './examine.ts';
import { checkExercise, type Exercise } from './exercise.ts';
import { faultOf } from './findings.ts';
import { jsonOf } from './json.ts';

export type { WrongCell } from '#wasm/inspect.js';
export type { NamedInput, NamedSource } from '../core/inspect/input/several.ts';
export type {
  Config,
  Fault,
  Pairing,
  Sinusoid,
  Table,
  Undecided,
} from '../core/inspect/module.ts';
export type { Role } from '../core/inspect/names.ts';
export type {
  ArrayContent,
  Checkpoint,
  Content,
  Opened,
  OpenOptions,
  Source,
  TensorEntry,
} from '../core/inspect/open.ts';
export type { ConfigOptions, Options, TableOptions } from '../core/inspect/options.ts';
export type { ComparisonReport } from './comparison.ts';
export type { ConfigReport, RopeReport } from './config.ts';
export type { PairReport, Report } from './examine.ts';
export type { Exercise, Verdict } from './exercise.ts';
export type {
  BucketsReport,
  CheckReport,
  PositionsReport,
  RatesComparison,
  RatesReport,
  RotationReport,
  SlopesReport,
} from './rates/types.ts';
export type { TableReport } from './table.ts';
export type Inspector = Awaited<ReturnType<typeof createInspector>>;

/**
 * Tells what a table, a checkpoint or a config is. A refusal is an `Error` whose message names the
 * cause. Every string may quote the user's file, so show it as text and never as HTML.
 */
export async function createInspector(wasm: BufferSource) {
  const module = (await instantiate(factory, wasm)) as Module;

  return {
    /** Reads a file, or pasted text, in slices. Of a checkpoint it reads the header alone. */
    open: (source: Source | string, options: OpenOptions = {}) => open(module, source, options),

    /** Reads loose files, the shards of a checkpoint, or the files of a model's folder. */
    openAll: (files: NamedSource[], options: OpenAllOptions = {}) =>
      openAll(module, files, options),

    /** Reads a table or a config in one piece. */
    readText: (text: string) => readText(module, text),

    /** A table from numbers that are already in memory. */
    tableOf: (values: Matrix): Table => module.makeTable(values),

    /** Tells what one input is, or how several relate, as the page and the command do. */
    inspect: (inputs: Content[], options: Options = {}) => atOnce(examine(module, inputs, options)),

    /** The same as a generator, which yields its share done after each short piece. */
    inspectInSlices: (inputs: Content[], options: Options = {}) =>
      retold(examine(module, inputs, options), ({ share }) => share),

    /** The object that `posenc inspect --json` prints. */
    jsonOf: (report: Report) => jsonOf(report),

    /** Marks the pasted output of a reader's own `sinusoidal(positions, d)`. */
    checkExercise: (text: string, exercise: Exercise) => checkExercise(module, text, exercise),

    /** For the exercises on RoPE: see marking.hpp and slow_pairs.hpp in cpp/posenc/inspect. */
    markRotation(...question: Parameters<Module['markRotation']>) {
      const { wrongCell, slips } = module.markRotation(...question);
      return { wrongCell, hints: slips.map((slip) => faultOf(slip).finding) };
    },
    slowPairs: module.slowPairs,
  };
}
