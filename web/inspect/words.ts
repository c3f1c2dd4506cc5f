/** How the inspector's sentences spell numbers. */

export const digits = (value: number, count = 7): string => {
  const rounded = Number(value.toPrecision(count));
  const isPlain = rounded === 0 || (Math.abs(rounded) >= 1e-4 && Math.abs(rounded) < 1e8);
  return isPlain ? String(rounded) : rounded.toExponential().replace('e+', 'e');
};

/** Those of the sentences that apply. */
export const sentences = (...candidates: (string | false)[]): string[] =>
  candidates.filter((sentence) => sentence !== false);

export const shapeOf = ({ rows, cols }: { rows: number; cols: number }): string =>
  `${rows} × ${cols}`;

export const denominatorName = (shift: number): string =>
  shift === 0 ? 'd/2' : `d/2${shift > 0 ? '-' : '+'}${Math.abs(shift)}`;
