import { expect, test } from 'vitest';
import { verdicts } from '../../../web/cli/probe-verdict.ts';

const facts = { rope: { pairing: 'half-split', base: 1e5, rotaryDim: 64 } };

/** Trials come best first, and the first `close` are too close to tell apart. */
function verdictOn(close, ...trials) {
  const ranking = trials.map(([pairing, base], place) => ({
    pairing,
    base,
    rotaryDim: 64,
    meanLoss: 4 + place,
    undecided: place > 0 && place < close,
  }));
  const values = (key) => [...new Set(ranking.slice(0, close).map((trial) => trial[key]))];
  const plausible = { pairing: values('pairing'), base: values('base'), rotaryDim: [64] };
  return verdicts(facts, { ranking, plausible }, true).flat().join(' ');
}

test('a wrong pairing is named with its remedy, and undecided values are listed in order', () => {
  const verdict = verdictOn(
    3,
    ['adjacent', 1e4],
    ['adjacent', 1e5],
    ['adjacent', 1e3],
    ['half-split', 1e5],
  );
  expect(verdict).toContain('cannot choose between 1000, 10000 and 100000.');
  expect(verdict).toMatch(/disagree.*7\.000.*4\.000.*--pairing adjacent.*even rows first/);
  expect(verdict).not.toContain("config's base");
});

test('a wrong base is named, and a config that is as good as the best is left alone', () => {
  const trials = [
    ['half-split', 1e4],
    ['half-split', 1e5],
  ];
  expect(verdictOn(1, ...trials)).toMatch(/disagree.*base of 100000 does worse than 10000\./);
  expect(verdictOn(2, ...trials)).toMatch(/No trial does clearly better than the config/);
});

test('a config that was not tried is not judged', () => {
  expect(verdictOn(1, ['adjacent', 1e4], ['adjacent', 1e5])).not.toContain('config');
});
