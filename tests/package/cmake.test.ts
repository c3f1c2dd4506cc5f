import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { cachedModel } from '../../web/cli/models/cache.ts';
import { reference, scratchFolder } from '../web/support.ts';

const manual = readFileSync('docs/packages.md', 'utf8');
const examples = [...manual.matchAll(/```cpp\n(.*?)```/gs)].map(([, source]) => source);
const cmake = (...args) => execFileSync('cmake', args, { encoding: 'utf8' });

/** Builds a program against the installed library, with the manual's CMake, and runs it. */
function outputOf(source, ...args) {
  const folder = scratchFolder();
  writeFileSync(`${folder}/CMakeLists.txt`, manual.match(/```cmake\n(.*?)```/s)[1]);
  writeFileSync(`${folder}/main.cpp`, source);

  cmake('--install', 'build/native', '--prefix', `${folder}/prefix`);
  const prefix = `-DCMAKE_PREFIX_PATH=${folder}/prefix`;
  cmake('-G', 'Ninja', '-S', folder, '-B', `${folder}/build`, prefix);
  cmake('--build', `${folder}/build`);
  return execFileSync(`${folder}/build/example`, args, { encoding: 'utf8' });
}

test('the CMake example in the manual builds against the installed library', () => {
  expect(Number(outputOf(examples[0]))).toBeCloseTo(Math.sin(1 / 10), 6);
});

test("the manual's example of Position prints what it says", () => {
  expect(Number(outputOf(examples[1]))).toBeCloseTo(Math.cos(2) - Math.sin(2), 5);
});

test("the manual's example of a pretrained model agrees with transformers", async () => {
  const { runs } = reference('models/real.json').pythia;
  const [a, b, c] = runs.find(({ switches }) => switches.pairing === 'adjacent').losses;
  const printed = outputOf(examples[2], await cachedModel('pythia'));
  expect(Number(printed)).toBeCloseTo((a + b + c) / 3, 2);
});
