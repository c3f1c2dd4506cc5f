import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { parseArgs } from 'node:util';
import sirv from 'sirv';
import { printable } from '../core/inspect/names.ts';
import { siteFolder } from './site.ts';
import { causeOf } from './system.ts';

const usualPort = 4173;

const listen = (server: Server, port: number): Promise<void> =>
  new Promise((resolve, reject) => server.once('error', reject).listen(port, '127.0.0.1', resolve));

export async function serveCommand(args: string[]): Promise<number> {
  const { port } = parseArgs({ args, options: { port: { type: 'string' } } }).values;
  if (port !== undefined && !(/^\d+$/.test(port) && Number(port) < 65536)) {
    throw new Error(`--port must be a whole number from 0 to 65535, not "${printable(port)}"`);
  }
  const server = createServer(
    sirv(siteFolder(), {
      dev: true,
      // A page on another origin needs this to load the elements' scripts, WASM and fonts.
      setHeaders: (response) => response.setHeader('Access-Control-Allow-Origin', '*'),
    }),
  );
  try {
    // Progress is stored by origin, so the usual port is worth having; any free one will do.
    if (port === undefined) await listen(server, usualPort).catch(() => listen(server, 0));
    else await listen(server, Number(port));
  } catch (error) {
    throw new Error(
      `cannot serve on port ${port ?? usualPort}: ${causeOf(error)}. Choose another with --port.`,
    );
  }
  const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  console.log(`The lesson is at ${address} (Ctrl+C stops it)`);
  return 0;
}
