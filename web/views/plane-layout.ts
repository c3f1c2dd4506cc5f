import { shortened, textReach, textWidth } from './text-width.ts';
import { clamp } from './view.ts';

/** The geometry of a plane of arrows: its frame, its ticks, and where its labels fit. */

export type Point = [x: number, y: number];

/** A square of the plane: its lowest corner and its side. */
export type Frame = [left: number, bottom: number, side: number];

/** The smallest square that holds `exactly`, and `loosely` with a margin for labels. */
export function frameAround(loosely: Point[], exactly: Point[]): Frame {
  const extent = (points: Point[], axis: 0 | 1): Point => {
    const values = points.map((point) => point[axis]).filter(Number.isFinite);
    return [Math.min(0, ...values), Math.max(0, ...values)];
  };
  const [across, up] = [extent(loosely, 0), extent(loosely, 1)];
  const margin = 0.14 * (Math.max(across[1] - across[0], up[1] - up[0]) || 1);
  const corners: Point[] = [
    [across[0] - margin, up[0] - margin],
    [across[1] + margin, up[1] + margin],
    ...exactly,
  ];
  const [[left, right], [bottom, top]] = [extent(corners, 0), extent(corners, 1)];
  const side = Math.max(right - left, top - bottom);
  return [(left + right - side) / 2, (bottom + top - side) / 2, side];
}

/** Two to six round values. */
export function ticksFrom(low: number, length: number): number[] {
  const power = 10 ** Math.floor(Math.log10(length / 6));
  const step = power * ([1, 2, 5].find((factor) => length / (power * factor) < 6) ?? 10);
  const first = Math.ceil(low / step);
  const count = Math.floor((low + length) / step) - first + 1;
  return Array.from({ length: count }, (_, i) => (first + i) * step);
}

export const labelSize = 13;

export interface Shaft {
  text: string;
  from: Point;
  to: Point;
  /** Whether the label belongs beside the shaft, and not beyond the tip. */
  beside: boolean;
  /** The gap that the label leaves, in pixels. */
  gap: number;
}

export interface Placed {
  text: string;
  centre: Point;
  width: number;
  height: number;
}

const pointOn = ({ from, to }: Shaft, share: number): Point => [
  from[0] + share * (to[0] - from[0]),
  from[1] + share * (to[1] - from[1]),
];

const covers = (
  { centre, width, height }: Placed,
  [x, y]: Point,
  across: number,
  up: number,
): boolean =>
  Math.abs(centre[0] - x) < width / 2 + across && Math.abs(centre[1] - y) < height / 2 + up;

/** Eighths of a turn from the arrow's own direction, the best first. */
const turns = { beyond: [0, 1, -1, 2, -2, 3, -3], beside: [-2, 2, -1, 1, -3, 3] };

/**
 * Gives each label, in turn, a free spot by its arrow inside a square of `side` pixels.
 * A label with no such spot is left out, as is a second one for the same word and tip.
 */
export function placeLabels(shafts: Shaft[], side: number): (Placed | undefined)[] {
  const placed: Placed[] = [];
  const { above, below } = textReach(labelSize);
  const height = above + below;
  const shares = shafts.length > 16 ? [] : Array.from({ length: 12 }, (_, i) => (i + 0.5) / 12);
  const ink = shafts.flatMap((shaft) => shares.map((share) => pointOn(shaft, share)));

  const written = new Set<string>();
  return shafts.map((shaft) => {
    const copy = `${shaft.text} ${shaft.to.map(Math.round)}`;
    if (!shaft.text || written.has(copy)) return undefined;
    written.add(copy);
    const text = shortened(shaft.text, labelSize, Math.max(90, side / 2.4));
    const width = textWidth(text, labelSize) + 2;
    const [x, y] = pointOn(shaft, shaft.beside ? 0.55 : 1);
    const heading = Math.atan2(shaft.to[1] - shaft.from[1], shaft.to[0] - shaft.from[0]);

    const spots = turns[shaft.beside ? 'beside' : 'beyond'].map((turn): Placed => {
      const angle = heading + (turn * Math.PI) / 4;
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
      const away = Math.min(
        (width / 2 + shaft.gap) / Math.abs(cos),
        (height / 2 + shaft.gap) / Math.abs(sin),
      );
      const centre: Point = [
        clamp(x + away * cos, width / 2, side - width / 2),
        clamp(y + away * sin, height / 2, side - height / 2),
      ];
      return { text, centre, width, height };
    });
    const free = spots.filter(
      (spot) =>
        !placed.some((other) => covers(spot, other.centre, other.width / 2 + 2, height / 2)) &&
        !shafts.some(({ to }) => covers(spot, to, 2, 2)),
    );
    const crossings = free.map((spot) => ink.filter((point) => covers(spot, point, 3, 3)).length);
    const best = free[crossings.indexOf(Math.min(...crossings))];
    if (best) placed.push(best);
    return best;
  });
}
