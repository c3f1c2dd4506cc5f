import * as fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { layOutLinks } from '../../web/views/links-layout.ts';
import { frameAround, placeLabels } from '../../web/views/plane-layout.ts';
import { shortened } from '../../web/views/text-width.ts';

// Every character is 0.6 em wide, and a line is 1.2 em high.
vi.stubGlobal(
  'OffscreenCanvas',
  class {
    getContext = () => ({
      measureText: (text) => ({
        width: 60 * [...text].length,
        fontBoundingBoxAscent: 90,
        fontBoundingBoxDescent: 30,
      }),
    });
  },
);

const word = fc.stringMatching(/^[a-z]{1,20}$/);
const holds = (...parts) => fc.assert(fc.property(...parts), { seed: 1 });

test('a long word ends in an ellipsis, and no letter is cut from its accent', () => {
  expect(shortened('cat', 10, 18)).toBe('cat');
  expect(shortened('antidisestablishment', 10, 30)).toBe('anti…');
  expect(shortened('abce\u0301fgh', 10, 30)).toBe('abc…');
});

test('labels on the plane stay inside it, and never cover each other', async () => {
  const pixel = fc.integer({ min: 0, max: 240 });
  const shaft = fc.record({ text: word, to: fc.tuple(pixel, pixel), beside: fc.boolean() });
  await holds(fc.array(shaft, { minLength: 1, maxLength: 40, size: 'max' }), (shafts) => {
    const placed = placeLabels(
      shafts.map((one) => ({ ...one, from: [120, 120], gap: 8 })),
      240,
    );
    const boxes = placed
      .filter(Boolean)
      .map(({ text, centre: [x, y] }) => ({ x, y, half: 3.9 * text.length }));
    expect(boxes.length).toBeGreaterThan(0);
    for (const [i, a] of boxes.entries()) {
      expect(Math.min(a.x - a.half, 240 - a.x - a.half, a.y - 7, 233 - a.y)).toBeGreaterThanOrEqual(
        0,
      );
      const covered = boxes
        .slice(0, i)
        .filter((b) => Math.abs(a.x - b.x) < a.half + b.half && Math.abs(a.y - b.y) < 14);
      expect(covered).toEqual([]);
    }
  });
});

test('the frame holds the origin and every tip', async () => {
  const value = fc.integer({ min: -1000, max: 1000 });
  await holds(fc.array(fc.tuple(value, value)), (tips) => {
    const [left, bottom, side] = frameAround(tips, []);
    for (const [x, y] of [[0, 0], ...tips])
      expect(Math.min(x - left, left + side - x, y - bottom, bottom + side - y)).toBeGreaterThan(0);
  });
});

test('linked words keep their order and a line of room each, in either direction', async () => {
  const sentence = fc.array(word, { minLength: 1, maxLength: 64, size: 'max' });
  await holds(
    sentence,
    fc.integer({ min: 240, max: 1000 }),
    fc.boolean(),
    (words, width, rightToLeft) => {
      const { kind, sides, height, ends } = layOutLinks({
        texts: [words, words],
        notes: [],
        width,
        span: 100,
        rightToLeft,
      });
      const middles = sides[0].map(({ middle }) => middle);
      if (rightToLeft && kind !== 'columns') middles.reverse();
      expect(middles[0]).toBeGreaterThan(0);
      expect(middles.at(-1)).toBeLessThan(kind === 'columns' ? height : width);
      for (let i = 1; i < middles.length; i++)
        expect(middles[i] - middles[i - 1]).toBeGreaterThan(12);
      expect(ends[1] - ends[0]).toBeGreaterThan(80);
    },
  );
});
