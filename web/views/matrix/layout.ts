import { compact } from '../format.ts';
import { textWidth } from '../text-width.ts';
import { clamp } from '../view.ts';
import type { Axis, MatrixSpec } from './spec.ts';

/** How much room a matrix needs, in pixels. styles/matrix.css draws to these measures. */

/** Beyond this many, an axis counts its tokens and does not name them. */
const mostWords = 64;
/** From one word on an axis to the next, at the least. */
export const wordPitch = { across: 11, down: 12 };
const digitWidth = 7;
const axisName = 20;

export const namesWords = ({ labels }: Axis): boolean =>
  labels?.[0]?.colour !== undefined && labels.length <= mostWords;

/** The length of an axis's longest label. A longer word ends in an ellipsis. */
export const labelLength = (axis: Axis): number =>
  namesWords(axis)
    ? clamp(
        Math.max(...(axis.labels ?? []).map(({ text }) => Math.ceil(textWidth(text, 11)) + 9)),
        20,
        58,
      )
    : 34;

/** What a heatmap's left axis takes from its width. */
export const leftMargin = ({ rows }: MatrixSpec): number => axisName + labelLength(rows);

export const smallEnoughForNumbers = ({ matrix, height }: MatrixSpec): boolean =>
  height === undefined && matrix.cols <= 9 && matrix.rows <= 12;

/** The widest cell with which all of these matrices fit a width, if it can hold their numbers. */
export function commonCell(specs: MatrixSpec[], width: number): number | undefined {
  const widest = ({ rows, matrix }: MatrixSpec): number =>
    Math.floor((width - Math.max(34, labelLength(rows)) - 14) / matrix.cols);
  const cell = Math.min(54, ...specs.map(widest));
  const holds = ({ matrix, decimals = 2 }: MatrixSpec): boolean =>
    matrix.data.every((value) => 3 + digitWidth * compact(value, decimals).length <= cell);
  return specs.every(smallEnoughForNumbers) && specs.every(holds) ? cell : undefined;
}

/** The narrowest heatmap that still names its columns. */
export const widthForWords = (spec: MatrixSpec): number =>
  leftMargin(spec) + (namesWords(spec.cols) ? wordPitch.across * spec.matrix.cols : 0);

/** @param tallest gives way to words, which need a line each */
export function heatmapHeight({ matrix, rows, height }: MatrixSpec, tallest = 260): number {
  const least = namesWords(rows) ? wordPitch.down * matrix.rows : 0;
  return Math.max(least, height ?? Math.min(tallest, 260, 26 * matrix.rows));
}
