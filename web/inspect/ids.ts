/** Position IDs, against their mask and the scheme of a config. */

import type { Config, Module } from '../core/inspect/module.ts';
import type { Matrix } from '../core/matrix.ts';
import { judged, verdictOf } from './findings.ts';
import type { Numbers, PositionsReport } from './rates/types.ts';
import { axesOf, noIds, shapeOfInput } from './roles.ts';

const uses: Record<string, Parameters<Module['judgeIds']>[3]> = {
  rope: 'offsets',
  learned: 'places',
  sinusoidal: 'places',
  alibi: 'nothing',
  t5: 'nothing',
  none: 'nothing',
};

/** One row for each text. A lone column of one text is turned into a row. */
function byText(input: Numbers, isColumn: boolean): Matrix {
  const { data } = input.table.values;
  const cols = isColumn ? data.length : (shapeOfInput(input).at(-1) ?? 1);
  return { rows: data.length / cols, cols, data };
}

export function checkIds(
  module: Module,
  ids: Numbers,
  mask: Numbers | undefined,
  config: Config | undefined,
): PositionsReport {
  const isColumn = (input: Numbers): boolean =>
    input.dtype === 'text' &&
    shapeOfInput(input).at(-1) === 1 &&
    !mask?.shape?.slice(1).some((size) => size > 1);
  const rows = byText(ids, isColumn(ids));
  const axes = axesOf(ids, config);
  const use = uses[config?.schemeId ?? ''] ?? 'unknown';
  const found = judged(
    module.judgeIds(rows, mask ? byText(mask, isColumn(mask)) : noIds, axes, use),
  );
  const agrees = verdictOf(found);
  const shape = shapeOfInput(ids);
  const headlines = {
    true: 'The position IDs agree: each row counts its words one by one.',
    false: 'The position IDs do not agree with the mask.',
    null: 'Whether the position IDs are right cannot be told.',
  };
  const what = `They are IDs of the shape [${shape.join(', ')}].`;
  const isChecked = mask !== undefined || config !== undefined;
  return {
    kind: 'positions',
    shape,
    ...(isChecked && { agrees }),
    description: isChecked
      ? [headlines[`${agrees}`], what, ...found.notes]
      : [
          `These are position IDs of the shape [${shape.join(', ')}].`,
          'To check them, bring their mask and the config.',
        ],
    faults: found.faults,
    undecided: found.doubts,
    evidence: undefined,
  };
}
