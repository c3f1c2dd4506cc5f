/** Where the command meets the system: its output, and the system's errors in plain words. */
import { fstatSync, writeFileSync } from 'node:fs';
import { getSystemErrorMap } from 'node:util';

const causes: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'a part of that path is a file, not a folder',
  EACCES: 'permission was denied',
  EPERM: 'permission was denied',
  ENOSPC: 'there is no space left on the device',
  EADDRINUSE: 'another program is using that port',
};

/** Without the code and the system call, which tell a user nothing. */
export function causeOf(error: unknown): string {
  const { code = '', errno = 0, message } = error as NodeJS.ErrnoException;
  return causes[code] ?? getSystemErrorMap().get(errno)?.[1] ?? message;
}

async function writeOut(text: string): Promise<void> {
  const { stdout } = process;
  // To a file, Node's stream makes one write, and does not notice if only a part of it fits.
  if (fstatSync(stdout.fd).isFile()) return writeFileSync(stdout.fd, text);
  // The callback gets the error. Without a listener, it would also end the process.
  stdout.once('error', () => {});
  await new Promise<void>((resolve, reject) =>
    stdout.write(text, (error) => (error ? reject(error) : resolve())),
  );
}

/** Unlike `console.log`, it fails if the text is lost. A reader that has left, as `head` does, is no failure. */
export const print = (text: string): Promise<void> =>
  writeOut(`${text}\n`).catch((error) => {
    if (error.code !== 'EPIPE')
      throw new Error(`the output could not be written: ${causeOf(error)}`);
  });
