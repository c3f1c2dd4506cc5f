import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { recordedAnswer } from '../../web/kit/recorded/experiment.ts';
import { Runs } from '../../web/kit/recorded/run.ts';
import { Workbench } from '../../web/kit/work/workbench.ts';
import { presets } from '../../web/steps/long-context/methods.ts';
import { core, expectClose, reference } from './support.ts';

const stored = (step) => JSON.parse(readFileSync(`web/steps/${step}/recorded.json`, 'utf8'));

test('the recorded losses and continuations are those of transformers', () => {
  const { decoder, curves, baseline } = reference('experiments.json');
  for (const [model, expected] of Object.entries(decoder)) {
    const answerTo = (change, start) =>
      stored('decoder').find(
        ({ ask }) => ask.model === model && ask.change === change && ask.start === start,
      ).answer;
    expectClose(answerTo('none').losses, expected.none, 0.01, model);
    expectClose(answerTo('slide', 900).losses, expected.slide, 0.01, model);
    expect(answerTo('none').continuation).toBe(expected.continuation);
  }
  const records = stored('long-context');
  expect(records.map(({ ask }) => ask.scaling?.method ?? 'none')).toEqual(Object.keys(curves));
  expect(records[0].answer.baseline).toBeCloseTo(baseline, 2);
  for (const { ask, answer } of records) {
    expect(answer.tokens).toBe(4096);
    expectClose(answer.curve, curves[ask.scaling?.method ?? 'none'], 0.01);
  }
});

test('a record answers only the ask that it was made for', () => {
  const ask = { model: 'pythia', text: 'a b', scaling: { factor: 2 } };
  const answerTo = (asked) => recordedAnswer({}, { default: [{ ask, answer: 7 }] }, asked);
  expect(answerTo({ scaling: { factor: 2 }, text: 'a b', model: 'pythia', start: undefined })).toBe(
    7,
  );
  const changes = [
    { model: 'smollm2' },
    { text: 'a b ' },
    { text: undefined },
    { scaling: { factor: 4 } },
    { start: 0 },
  ];
  for (const change of changes) expect(answerTo({ ...ask, ...change })).toBeUndefined();
  expect(recordedAnswer({}, undefined, ask)).toBeUndefined();
});

test('the clocks of long-context are those of the real Pythia', () => {
  const { contextLength, rope } = stored('decoder')[0].answer.facts;
  expect(presets.pythia).toMatchObject({
    r: rope.rotaryDim,
    base: rope.base,
    trainedLength: contextLength,
  });
});

test('a finished run is remembered for its own model, and one that is no longer shown keeps its place', () => {
  const [bench, log] = [new Workbench(core), []];
  const runs = new Runs({
    *run(model, { text }) {
      log.push(`start ${text}`);
      try {
        yield { share: 0 };
        return model.name() + text;
      } finally {
        log.push(`end ${text}`);
      }
    },
  });
  const [first, second] = ['A', 'B'].map((name) => ({ name: () => name }));
  const show = (model, text, finish = true) => {
    const run = runs.of(bench, model, { text });
    run.begin();
    while (finish && run.ready) run.step();
    bench.finish();
    return run.value;
  };
  expect([show(first, '1'), show(first, '2', false), show(first, '1')]).toEqual([
    'A1',
    undefined,
    'A1',
  ]);
  expect(log).toEqual(['start 1', 'end 1', 'start 2']);
  expect([show(first, '2'), show(second, '1')]).toEqual(['A2', 'B1']);
  expect(log.splice(0).slice(3)).toEqual(['end 2', 'start 1', 'end 1']);

  // An unfinished run holds a cache, so the oldest of too many is ended.
  for (const text of '34567') show(first, text, false);
  expect(log.filter((line) => line.startsWith('end'))).toEqual(['end 3']);
});
