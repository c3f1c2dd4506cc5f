/** The one way in which the command writes files. */
import { cpSync, lstatSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

export interface Output {
  path: string;
  write(draft: string): Promise<void>;
}

const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

const remove = (path: string): void =>
  rmSync(path, { recursive: true, force: true, maxRetries: 3 });

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Only a command that was killed outright leaves its drafts behind. */
function removeAbandonedDrafts(folder: string): void {
  for (const name of readdirSync(folder)) {
    const [, pid] = name.match(/^\.posenc-drafts-(\d+)-\d+$/) ?? [];
    if (pid && !isRunning(Number(pid))) remove(join(folder, name));
  }
}

let writings = 0;

/**
 * Writes all of these files, or leaves everything as it was, even on a full disk or at Ctrl+C.
 * Each is drafted beside its place. Then the drafts are renamed into their places, in the order
 * given and without a pause in which a signal could be heard.
 */
export async function writeWhole(outputs: Output[]): Promise<void> {
  const draftsName = `.posenc-drafts-${process.pid}-${writings++}`;
  const draftsBeside = (path: string): string => join(dirname(path), draftsName);
  const inDrafts = (path: string, kind: string): string =>
    join(draftsBeside(path), `${kind}-${basename(path)}`);
  const undo: (() => void)[] = [];
  const rollBack = (): void => {
    for (const step of undo.splice(0).reverse()) step();
  };
  const interrupted = (signal: NodeJS.Signals): void => {
    rollBack();
    process.kill(process.pid, signal);
  };

  for (const signal of signals) process.once(signal, interrupted);
  try {
    for (const { path, write } of outputs) {
      const made = mkdirSync(draftsBeside(path), { recursive: true });
      if (made) undo.push(() => remove(made));
      if (made) removeAbandonedDrafts(dirname(path));
      await write(inDrafts(path, 'new'));
    }
    for (const [place, { path }] of outputs.entries()) {
      const old = inDrafts(path, 'old');
      // Nothing can fail after the last, so it needs no way back.
      const replaces = place < outputs.length - 1 && lstatSync(path, { throwIfNoEntry: false });
      if (replaces) cpSync(path, old, { verbatimSymlinks: true });
      renameSync(inDrafts(path, 'new'), path);
      undo.push(() => (replaces ? renameSync(old, path) : remove(path)));
    }
  } catch (error) {
    rollBack();
    throw error;
  } finally {
    for (const signal of signals) process.off(signal, interrupted);
  }
  for (const { path } of outputs) remove(draftsBeside(path));
}
