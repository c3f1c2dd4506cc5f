import { html, type TemplateResult } from 'lit';
import { brief } from './format.ts';

/**
 * A value is a hue laid over the page with the value's size as its opacity. Zero is therefore the
 * page itself, in light and dark alike. Blue against orange survives common colour blindness.
 */
export type Scale = 'signed' | 'weight';

type Hue = readonly [red: number, green: number, blue: number];
const negative: Hue = [43, 122, 205];
const positive: Hue = [226, 112, 24];
const weight: Hue = [128, 86, 214];

export const hueOf = (value: number, scale: Scale): Hue =>
  scale === 'weight' ? weight : value < 0 ? negative : positive;

/**
 * The power to which a weight is raised before it is drawn. The more keys share a row, the smaller
 * its weights, so this falls below `usual` as far as an even share needs to be drawn at `least`.
 */
export const weightPower = (keys: number, usual: number, least: number): number =>
  Math.min(usual, Math.log(1 / least) / Math.log(keys));

/** 0 for a masked or missing value. @param keys how many weights share a row */
export function strengthOf(value: number, scale: Scale, limit: number, keys = 1): number {
  const share = Number.isFinite(value) ? Math.min(1, Math.abs(value) / limit) : 0;
  return scale === 'weight' ? share ** weightPower(keys, 0.65, 0.25) : share;
}

/** @param most the opacity of the largest value; below 1 it keeps text on top readable */
export const cssColour = (value: number, scale: Scale, limit: number, most = 1, keys = 1): string =>
  `rgb(${hueOf(value, scale).join(' ')} / ${(most * strengthOf(value, scale, limit, keys)).toFixed(3)})`;

/** The largest finite size among some numbers, for the ends of a colour scale. */
export function largestSize(...lists: ArrayLike<number>[]): number {
  let largest = 0;
  for (const list of lists) {
    for (let i = 0; i < list.length; i++) {
      const size = Math.abs(list[i] ?? 0);
      if (size > largest && size < Number.POSITIVE_INFINITY) largest = size;
    }
  }
  return largest || 1;
}

export function colourLegend(scale: Scale, limit: number, most = 1, keys = 1): TemplateResult {
  const low = scale === 'weight' ? 0 : -limit;
  const swatches = Array.from({ length: 11 }, (_, i) => {
    const colour = cssColour(low + ((limit - low) * i) / 10, scale, limit, most, keys);
    return html`<span .style=${`background:${colour}`}></span>`;
  });
  return html`<p class="colour-legend" aria-hidden="true">
    <span>${brief(low)}</span><span class="ramp">${swatches}</span><span>${brief(limit)}</span>
  </p>`;
}
