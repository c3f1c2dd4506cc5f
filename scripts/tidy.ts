/**
 * Runs clang-tidy on every C++ source that has not yet passed as it is now. Call it through
 * `./run lint`, which compiles first: Ninja's record of that build says which headers each reads.
 */
import { execFile, execFileSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { relative, resolve } from 'node:path';
import { promisify } from 'node:util';

interface Compilation {
  file: string;
  output: string;
  command: string;
}

interface Job {
  arguments: string[];
  /** The file whose presence says that this job has passed. */
  stamp: string;
}

const { CLANG_TIDY: tidy = 'clang-tidy', TIDY_CACHE: stamps = 'build/lint/passed' } = process.env;
const root = process.cwd();
const output = (program: string, ...args: string[]): string =>
  execFileSync(program, args, { encoding: 'utf8', maxBuffer: 2 ** 28 });
const checker = output(tidy, '--version') + readFileSync('.clang-tidy');

/** For each object file of a build, the files that were read to make it. */
const dependenciesIn = (build: string): Map<string, string[]> =>
  new Map(
    output('ninja', '-C', build, '-t', 'deps')
      .split('\n\n')
      .map((entry) => {
        const [head = '', ...files] = entry.split('\n');
        const inBuild = (path: string): string => resolve(build, path.trim());
        return [inBuild(head.split(': #deps')[0] ?? ''), files.map(inBuild)];
      }),
  );

const digests = new Map<string, string>();
function digestOf(file: string): string {
  if (!digests.has(file)) digests.set(file, hash('sha1', readFileSync(file)));
  return digests.get(file) as string;
}

/** Leaves out the precompiled header, which only the same Clang can read, and Emscripten's settings. */
const forTidy = (command: string): string =>
  command.replace(/ -Xclang -include-pch -Xclang \S+| -s[A-Z_]+=\S+/g, '');

function jobsOf(preset: string, sources: RegExp, flags: string[] = []): Job[] {
  const [build, commands] = [`build/${preset}`, `build/lint/${preset}`];
  const all: Compilation[] = JSON.parse(readFileSync(`${build}/compile_commands.json`, 'utf8'));
  const chosen = all
    .filter(({ file }) => sources.test(relative(root, file)))
    .map((one) => ({ ...one, command: forTidy(one.command) }));
  mkdirSync(commands, { recursive: true });
  writeFileSync(`${commands}/compile_commands.json`, JSON.stringify(chosen));

  const dependencies = dependenciesIn(build);
  return chosen.map(({ file, output, command }) => {
    const read = dependencies
      .get(resolve(build, output))
      ?.filter((path) => !path.includes('_pch.'));
    if (!read?.length) throw new Error(`${file} has not been compiled in ${build}.`);
    const state = [checker, command.replaceAll(root, ''), ...read.map(digestOf).sort()];
    return {
      arguments: ['--quiet', '-p', commands, ...flags.map((flag) => `--extra-arg=${flag}`), file],
      stamp: `${stamps}/${hash('sha1', state.join())}`,
    };
  });
}

// clang-tidy does not know em++, so it is given the flags that em++ would add.
const emscriptenFlags = output('em++', '--cflags', '-fwasm-exceptions').trim().split(' ');
const jobs = [
  ...jobsOf('native', /^(cpp|tests)\//),
  ...jobsOf('wasm', /^cpp\/bindings\//, emscriptenFlags),
];
const waiting = jobs.filter(({ stamp }) => !existsSync(stamp));
console.log(`${jobs.length - waiting.length} of ${jobs.length} sources have passed before.`);

async function work(): Promise<void> {
  for (let job = waiting.pop(); job; job = waiting.pop()) {
    try {
      await promisify(execFile)(tidy, job.arguments, { maxBuffer: 2 ** 28 });
      writeFileSync(job.stamp, '');
    } catch (error) {
      const { stdout, message } = error as Error & { stdout?: string };
      console.error(stdout || message);
      process.exitCode = 1;
    }
  }
}
mkdirSync(stamps, { recursive: true });
await Promise.all(Array.from({ length: availableParallelism() }, work));
