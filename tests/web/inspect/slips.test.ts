import { expect, test } from 'vitest';
import factory from '#wasm/inspect.js';
import { instantiate } from '../../../web/core/module.ts';
import { faultOf, messages } from '../../../web/inspect/findings.ts';
import { slipMessages } from '../../../web/inspect/slips.ts';
import { wasmBytes } from '../support.ts';

const slips = (await instantiate(factory, wasmBytes('inspect'))).slipIds();

test('each slip of the core has one message', () => {
  expect(Object.keys(slipMessages).toSorted()).toEqual(slips.toSorted());
});

test('the manual lists every slip and its fault', async () => {
  const wordsOf = (id) => faultOf({ id, values: [10000, 0, 64, 1, 0, 0] });
  const cell = (text) => text.replace(/[*|]/g, '\\$&');
  const ofSlips = slips.map(
    (id) => `| \`${id}\` | \`${wordsOf(id).id}\` | ${cell(wordsOf(id).slip)} |\n`,
  );
  const others = Object.keys(messages)
    .map(wordsOf)
    .filter(({ slip }) => slip)
    .map(({ id, slip }) => `| \`${id}\` | ${cell(slip)} |\n`);
  await expect(`# The inspector's faults

<!-- Generated from the messages by: npx vitest run slips --update -->

A fault's ID is in \`faults\` in the JSON. The faults that only [rates and caches](inspector-reference.md#ropes-rates-and-caches), [configs](inspector-reference.md#checking-against-a-config), or [slopes and buckets](inspector-reference.md#alibis-slopes-and-t5s-buckets) can have are in the reference.

## Slips

Each of these is tried on your numbers, and named only if it rebuilds them.

| slip | fault | cause |
| --- | --- | --- |
${ofSlips.join('')}
## Other faults

| fault | likely cause |
| --- | --- |
${[...new Set(others)].toSorted().join('')}`).toMatchFileSnapshot(
    '../../../docs/inspector-faults.md',
  );
});
