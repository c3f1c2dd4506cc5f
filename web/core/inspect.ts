import factory from '#wasm/inspect.js';
import { examine, type Report } from './inspect/examine.ts';
import { checkExercise, type Exercise } from './inspect/exercise.ts';
import { readText } from './inspect/input/content.ts';
import { type NamedSource, type OpenAllOptions, openAll } from './inspect/input/several.ts';
import { jsonOf } from './inspect/json.ts';
import type { Module, Table } from './inspect/module.ts';
import { type Content, type OpenOptions, open, type Source } from './inspect/open.ts';
import type { Options } from './inspect/options.ts';
import type { Matrix } from './matrix.ts';
import { instantiate } from './module.ts';
import { atOnce, retold } from './slices.ts';

export type { WrongCell } from '#wasm/inspect.js';
export type { ComparisonReport } from './inspect/comparison.ts';
export type { ConfigReport, RopeReport } from './inspect/config.ts';
export type { PairReport, Report } from './inspect/examine.ts';
export type { Exercise, Verdict } from './inspect/exercise.ts';
export type { NamedInput, NamedSource } from './inspect/input/several.ts';
export type {
  Config,
  Fault,
  Pairing,
  RopeSlip,
  Sinusoid,
  Table,
  Undecided,
} from './inspect/module.ts';
export type {
  ArrayContent,
  Checkpoint,
  Content,
  Opened,
  OpenOptions,
  Source,
  TensorEntry,
} from './inspect/open.ts';
export type { ConfigOptions, Options, TableOptions } from './inspect/options.ts';
export type {
  BucketsReport,
  CheckReport,
  RatesComparison,
  RatesReport,
  SlopesReport,
} from './inspect/rates/types.ts';
export type { TableReport } from './inspect/table.ts';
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

    /** For the exercises on RoPE: see cpp/posenc/inspect/rope_exercises.hpp. */
    markRotation: module.markRotation,
    slowPairs: module.slowPairs,
  };
}
