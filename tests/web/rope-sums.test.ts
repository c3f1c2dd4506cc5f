import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { pairOf } from '../../web/steps/rope/turning.ts';
import { addsUp, workedProduct } from '../../web/steps/rope/worked.ts';
import { core } from './support.ts';

test('a worked product comes out as printed, wherever the arrows are dragged', async () => {
  const coordinate = fc.integer({ min: -140, max: 140 }).map((hundredths) => hundredths / 100);
  const tip = fc.tuple(coordinate, coordinate).filter((point) => Math.hypot(...point) >= 0.5);
  await fc.assert(
    fc.property(tip, tip, fc.nat(16), fc.nat(16), (q, k, m, n) => {
      const turned = core.turnedPairs(
        Float64Array.from(q),
        Float64Array.from(k),
        m,
        n,
        Float64Array.of(Math.PI / 12),
      );
      const [a, b, angle] = workedProduct(pairOf(core, turned, 0))
        .text.match(/[\d.]+/g)
        .map(Number);
      expect(a * b * Math.cos((angle * Math.PI) / 180)).toBeCloseTo(
        Number(turned.dot.toFixed(2)),
        2,
      );
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('parts that are rounded do not always add up', () => {
  expect([addsUp([0.11, 0.12], 0.23), addsUp([0.114, 0.124], 0.238)]).toEqual([true, false]);
});
