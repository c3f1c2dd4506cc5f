/** The ways to learn a cache's rates, and where each of its rows stands. */

import type { Config, Finding, Module } from '../../core/inspect/module.ts';
import { asColumn, type Matrix } from '../../core/matrix.ts';
import type { Slices } from '../../core/slices.ts';
import { idsForRows, noIds } from '../roles.ts';
import { rowsAt, sampleOf } from './cells.ts';
import type { Cache, Numbers, Placement, RatesReport } from './types.ts';

export type Placed = Placement & { cache: Cache };

/** @param itemRows of one item of a batch */
export type Measure = (rows: Numbers, itemRows: number) => Slices<Placed | undefined>;

/** What the user has brought beside a cache. */
export interface Told {
  config?: Config | undefined;
  positions?: Numbers | undefined;
  length?: number | undefined;
}

const widest = 2048;
const cellsAtOnce = 2 ** 14;

const from = (first: number, count: number): number[] =>
  Array.from({ length: count }, (_, i) => first + i);

const tableAt = (input: Numbers, rows: number[]) => ({
  ...input.table,
  values: sampleOf(input, rows),
});

/** Along the first axis of its IDs. */
export function positionsOf({
  placement,
  input,
}: Pick<RatesReport, 'placement' | 'input'>): Float64Array {
  const { ids } = placement ?? {};
  const at = (row: number): number => ids?.data[row * ids.cols] ?? row;
  return new Float64Array(input.table.values.rows).map((_, row) => at(row));
}

/** From `count` rows that stand at positions 0, 1, 2, … */
function estimate(module: Module, input: Numbers, first: number, count: number): Cache | undefined {
  if (input.table.values.cols > widest) return undefined;
  const rows = module.rowsToSample(count);
  return module.estimateCache(
    tableAt(
      input,
      rows.map((row) => first + row),
    ),
    rows,
  );
}

const fromZero = (module: Module): Measure =>
  function* (input, itemRows) {
    const cache = estimate(module, input, 0, input.table.values.rows);
    yield { share: 0 };
    return cache && { cache, itemRows };
  };

/** With the errors that its cells leave in a guess's rates. */
function measuredAt(module: Module, input: Numbers, cache: Cache, ids: Matrix): Cache {
  const latest = ids.data.reduce((best, id, i) => (id > (ids.data[best] as number) ? i : best), 0);
  const rows = [...module.rowsToSample(ids.rows), Math.floor(latest / ids.cols)];
  return module.withUnseenErrors(cache, tableAt(input, rows), rowsAt(ids, rows));
}

function* locate(module: Module, input: Numbers, cache: Cache): Slices<Matrix | undefined> {
  const { rows, cols } = input.table.values;
  const positions = new Float64Array(rows);
  for (let row = 0; row < rows; ) {
    const block = tableAt(input, from(row, Math.min(Math.ceil(cellsAtOnce / cols), rows - row)));
    const found = module.locateRows(cache, block, positions[row - 1] ?? -1);
    if (!found.length) return undefined;
    positions.set(found, row);
    row += found.length;
    yield { share: row / rows };
  }
  return asColumn(positions);
}

function* guessesFor(module: Module, { rope: main, layers }: Config, length: number, axes: number) {
  const lists = [main, ...layers.map(({ rope }) => rope)].flatMap((rope) => {
    if (!rope) return [];
    const { type, trainedLength } = rope.scaling;
    const lengths = type === 'longrope' ? [length, trainedLength + 1] : [length];
    return lengths.map((each) => module.guessesFor(rope, each, axes));
  });
  // What any layer asks for comes before any slip.
  for (const list of lists) yield* list.slice(0, 1);
  for (const list of lists) yield* list.slice(1);
}

/** The config's rates, and those of each slip, at the given IDs or at any whole positions. */
const byGuesses = (
  module: Module,
  { config, positions, length }: Told & { config: Config },
): Measure =>
  function* (input, itemRows) {
    const count = input.table.values.rows;
    const given = positions && idsForRows(positions, count, config);
    if (given && count % given.rows !== 0) return undefined;
    const ids =
      given &&
      rowsAt(
        given,
        from(0, count).map((row) => row % given.rows),
      );
    const longest = length ?? (ids ? ids.data.reduce((a, b) => Math.max(a, b), 0) + 1 : count);
    const rows = module.rowsToSample(count);
    const [sample, sampleIds] = [tableAt(input, rows), ids ? rowsAt(ids, rows) : noIds];
    for (const guess of guessesFor(module, config, longest, given?.cols ?? 1)) {
      yield { share: 0 };
      const cache = module.arrangeCache(guess.cache, sample, sampleIds);
      if (!cache) continue;
      const found = ids ?? (yield* locate(module, input, cache));
      // Position 0 is the same for all rates.
      if (!found?.data.some((position) => position !== 0)) return undefined;
      const asGiven = ids && (guess.slips as Finding[]);
      return { cache: measuredAt(module, input, cache, found), ids: found, itemRows, asGiven };
    }
    return undefined;
  };

/** The rates of a run from position 0, or those that left some cells unexplained. */
const byOwnRates = (module: Module, flawed: Cache | undefined): Measure =>
  function* (input, itemRows) {
    const { rows, cols } = input.table.values;
    if (cols > widest) return undefined;
    const top = Math.min(rows, Math.ceil((4 * cellsAtOnce) / cols));
    const { low, high } = module.longestRun(sampleOf(input, from(0, top)), itemRows);
    const isOneRun = low === 0 && high === top - 1;
    const cache = isOneRun ? flawed : estimate(module, input, low, Math.max(high - low + 1, 1));
    if (cache?.anglesIn !== 'float32') return undefined;
    if (cache.columns.pairs.length !== sampleOf(input, [0]).cols) return undefined;
    const ids = yield* locate(module, input, cache);
    return ids && { cache, ids, itemRows };
  };

/** The surest first. Each is made once the one before has failed. */
export function measuresFor(module: Module, told: Told): ((flawed?: Cache) => Measure)[] {
  const { config, positions } = told;
  const guessed = (ids: Numbers | undefined) =>
    config?.rope ? [() => byGuesses(module, { ...told, config, positions: ids })] : [];
  return [
    ...(positions ? guessed(positions) : []),
    () => fromZero(module),
    ...guessed(undefined),
    (flawed) => byOwnRates(module, flawed),
  ];
}
