import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { retold } from '../../web/core/slices.ts';
import { Runner } from '../../web/kit/work/runner.ts';
import { inOnePiece, wait } from '../../web/kit/work/task.ts';
import { timeLeftText } from '../../web/kit/work/view.ts';
import { Workbench } from '../../web/kit/work/workbench.ts';

beforeEach(() => {
  vi.useFakeTimers({ toFake: ['performance', 'setTimeout'] });
});
afterEach(() => {
  vi.useRealTimers();
});

/** A runner that is redrawn as a figure redraws it. */
function driven() {
  const runner = new Runner();
  const redraw = () => {
    bench.advance(runner);
    return bench.finish();
  };
  const bench = new Workbench({}, redraw);
  return { runner, bench, redraw };
}

function* even(pieces, milliseconds) {
  for (let done = 1; done <= pieces; done++) {
    vi.advanceTimersByTime(milliseconds);
    yield { value: done, share: done / pieces };
  }
}

const fail = () => {
  throw new Error('no memory');
};

test('an error is a refusal beside the last good result, until the next task', () => {
  const runner = new Runner();
  runner.start(inOnePiece(() => 0));
  runner.start(inOnePiece(fail));
  expect(runner).toMatchObject({ status: 'refused', refusal: 'no memory', value: 0 });
  runner.start(inOnePiece(() => 2));
  expect(runner).toMatchObject({ status: 'finished', refusal: undefined, value: 2 });
});

test('work that fails at once refuses its arguments, and a later failure keeps the result so far', () => {
  const bench = new Workbench({});
  function* failAfter(_, pieces) {
    yield* even(pieces, 10);
    fail();
  }
  expect(() => bench.work(failAfter, 0)).toThrow('no memory');
  bench.finish();
  bench.work(failAfter, 1);
  bench.finish();
  expect(bench.work(failAfter, 1)).toMatchObject({ refusal: 'no memory', value: 1 });
});

test('a waiting task keeps its figure busy without redraws, and then goes on', async () => {
  const { runner, bench, redraw } = driven();
  const download = Promise.withResolvers();
  function* task() {
    return (yield* wait(() => download.promise)) + 1;
  }
  runner.start(task());
  expect([redraw(), bench.busy]).toEqual([false, true]);
  download.resolve(41);
  await vi.runAllTimersAsync();
  expect([runner.status, runner.value, bench.busy]).toEqual(['finished', 42, false]);
});

test('a broken download is thrown inside the task, which may try again', async () => {
  const { runner, redraw } = driven();
  function* task() {
    try {
      yield* wait(() => Promise.reject(new Error('offline')));
    } catch (error) {
      yield { value: error.message };
      yield* wait(fail);
    }
  }
  runner.start(task());
  redraw();
  await vi.runAllTimersAsync();
  expect(runner).toMatchObject({ value: 'offline', refusal: 'no memory' });
});

test.each([
  ['stop', (runner) => runner.stop(), 'stopped', 'so far'],
  ['clear', (runner) => runner.clear(), 'idle', undefined],
  ['another task', (runner) => runner.start(inOnePiece(() => 'new')), 'finished', 'new'],
])('%s aborts a download, cleans up, and ignores its late result', async (_, end, ...state) => {
  const { runner, redraw } = driven();
  const [download, events] = [Promise.withResolvers(), []];
  function* task() {
    try {
      yield { value: 'so far' };
      return yield* wait((signal) => {
        signal.onabort = () => events.push('aborted');
        return download.promise;
      });
    } finally {
      events.push('cleaned');
    }
  }
  runner.start(task());
  redraw();
  end(runner);
  download.resolve('late');
  await vi.runAllTimersAsync();
  expect(events).toEqual(['aborted', 'cleaned']);
  expect([runner.status, runner.value]).toEqual(state);
});

test('stopping reaches the core’s own generator', () => {
  const [runner, slices] = [new Runner(), even(9, 1)];
  runner.start(retold(slices, ({ share }) => ({ share })));
  expect(runner.share).toBe(1 / 9);
  runner.stop();
  expect(slices.next().done).toBe(true);
});

test('the same inputs start nothing, even after Stop', () => {
  const [runner, task, input] = [new Runner(), vi.fn(() => even(9, 1)), {}];
  runner.follow([input], task);
  runner.stop();
  runner.follow([input], task);
  expect(task).toHaveBeenCalledTimes(1);
  runner.follow([{}], task);
  expect(task).toHaveBeenCalledTimes(2);
});

test('the time left follows the recent pace, and leaves a pause out', () => {
  const runner = new Runner();
  const reach = (piece) => {
    while (runner.value < piece) runner.step();
    return runner.secondsLeft;
  };
  runner.start(even(300, 100));
  expect(reach(2)).toBeUndefined();
  expect(reach(100)).toBeCloseTo(20);
  vi.advanceTimersByTime(60_000);
  expect(reach(110)).toBeCloseTo(19);
});

test.each([
  [undefined, ''],
  [0.4, ''],
  [1.2, 'Time left: about 1 second.'],
  [23, 'Time left: about 25 seconds.'],
  [58, 'Time left: about 1 minute.'],
  [200, 'Time left: about 3 minutes.'],
])('%s seconds read as “%s”', (seconds, text) => {
  expect(timeLeftText(seconds)).toBe(text);
});
