import { spawn } from 'node:child_process';
import { expect, onTestFinished } from 'vitest';
import { listen } from './servers.ts';

/** A WebKit window for one test: WebKitGTK under Xvfb, or Safari. `run` calls a function in it. */
export async function openWebKit() {
  const { origin, close } = await listen();
  close();
  const { port } = new URL(origin);
  const [program, ...args] =
    process.platform === 'darwin'
      ? ['safaridriver', '--port', port]
      : ['xvfb-run', '--auto-servernum', 'WebKitWebDriver', `--port=${port}`];
  const driver = spawn(program, args, { detached: true, stdio: 'ignore' });
  onTestFinished(() => process.kill(-driver.pid));

  async function command(path, body) {
    const response = await fetch(
      origin + path,
      body && { method: 'POST', body: JSON.stringify(body) },
    );
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  }
  await expect.poll(() => command('/status'), { timeout: 30_000 }).toBeTruthy();
  const { sessionId } = await command('/session', { capabilities: {} });
  const session = `/session/${sessionId}`;
  return {
    goto: (url) => command(`${session}/url`, { url }),
    run: (script, ...args) =>
      command(`${session}/execute/sync`, { script: `return (${script})(...arguments)`, args }),
  };
}
