import { fixed } from '../../views/format.ts';
import { degrees } from './shapes.ts';

/** A reader checks a worked sum from its printed numbers, so they get the digits that make it come out. */

const mostDecimals = 6;

const rounded = (value: number, decimals: number): number => Number(value.toFixed(decimals));

/** Whether the parts, printed with two decimals, add up to the printed sum. */
export const addsUp = (parts: number[], sum: number): boolean =>
  fixed(
    parts.reduce((total, part) => total + rounded(part, 2), 0),
    2,
  ) === fixed(sum, 2);

/** Whether two directions, printed in degrees, are as far apart as their printed difference says. */
function subtracts([from, to]: [number, number], decimals: number): boolean {
  const printed = (radians: number): number => rounded(degrees(radians), decimals);
  return rounded(printed(to) - printed(from) - printed(to - from), decimals) === 0;
}

interface Arrows {
  lengths: [number, number];
  directions: [number, number];
  between: number;
  dot: number;
}

/** A dot product as two lengths times a cosine, and how many decimals its angles have. */
export function workedProduct({ lengths, directions, between, dot }: Arrows): {
  text: string;
  angle: string;
  decimals: number;
} {
  for (let decimals = 0; ; decimals++) {
    const places = Math.max(2, decimals + 1);
    const [q = 0, k = 0] = lengths.map((length) => rounded(length, places));
    const apart = rounded(Math.abs(degrees(between)), decimals);
    const comesOut = fixed(q * k * Math.cos((apart * Math.PI) / 180), 2) === fixed(dot, 2);
    if (decimals < mostDecimals && !(comesOut && subtracts(directions, decimals))) continue;
    const angle = `${fixed(apart, decimals)}°`;
    return { text: `${fixed(q, places)} × ${fixed(k, places)} × cos ${angle}`, angle, decimals };
  }
}
