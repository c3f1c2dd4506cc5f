import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { cachedModel, cacheListing } from '../../web/cli/models/cache.ts';
import { catalogue } from '../../web/core/catalogue.ts';
import { listen } from '../browser/servers.ts';
import { scratchFolder } from '../web/support.ts';

const text = 'the weights';
const sha256 = createHash('sha256').update(text).digest('hex');
const files = [{ name: 'model.safetensors', size: text.length, sha256 }];
const listing = { name: 'Tiny', repository: 'owner/tiny', revision: 'abc', files };

afterEach(() => vi.unstubAllEnvs());

/** An empty cache, and a hub that gives these answers in turn. Returns the paths that it was asked for. */
async function hubAnswering(...answers) {
  const asked = [];
  const server = await listen(({ url }, response) => answers[asked.push(url) - 1](response));
  onTestFinished(server.close);
  vi.stubEnv('HF_ENDPOINT', server.origin);
  vi.stubEnv('POSENC_CACHE', scratchFolder());
  return asked;
}

const whole = (response) => response.end(text);
const broken = (response) => response.write('the', () => response.destroy());
const altered = (response) => response.end('the heights');
const absent = (response) => response.writeHead(404).end();

const posenc = (...args) =>
  promisify(execFile)(process.execPath, ['web/cli/main.ts', ...args]).catch((failure) => failure);

test('a broken download is repeated, a good one is kept, and a damaged one is replaced', async () => {
  const asked = await hubAnswering(broken, whole, whole);
  const path = join(await cacheListing(listing), 'model.safetensors');
  await cacheListing(listing);
  expect(asked).toEqual(Array(2).fill('/owner/tiny/resolve/abc/model.safetensors'));
  fs.writeFileSync(path, 'the heights');
  await cacheListing(listing);
  expect(fs.readFileSync(path, 'utf8')).toBe(text);
});

test('a file with another hash is refused, and leaves nothing behind', async () => {
  await hubAnswering(altered, altered, altered);
  await expect(cacheListing(listing)).rejects.toThrow('does not have the published SHA-256');
  expect(fs.readdirSync(process.env.POSENC_CACHE)).toEqual([]);
});

test('a busy hub is asked again after the pause that it names, unless that is long', async () => {
  const busy = (seconds) => (response) => response.writeHead(429, { 'retry-after': seconds }).end();
  const asked = await hubAnswering(busy('3600'), busy('1'), whole);
  await expect(cacheListing(listing)).rejects.toThrow('try again in 3600 seconds');
  const began = Date.now();
  await cacheListing(listing);
  expect([asked.length, Date.now() - began > 900]).toEqual([3, true]);
});

test('export names the cause when the hub fails, and an unknown model before it writes', async () => {
  await hubAnswering(absent, absent, absent);
  const site = join(scratchFolder(), 'site');
  const unknown = await posenc('export', site, '--model', 'constructor');
  expect([unknown.code, fs.existsSync(site)]).toEqual([2, false]);
  expect(unknown.stderr).toContain('--model must be one of minilm, pythia');

  const failed = await posenc('export', site, '--models');
  expect(failed.code).toBe(2);
  expect(failed.stderr).toMatch(/MiniLM was not added .* the server answered 404/);
  expect(JSON.parse(fs.readFileSync(join(site, 'models/index.json'))).models).toEqual({});
});

test('export hosts a model, keeps it through a later export, and spares a changed file', async () => {
  await cachedModel('pythia');
  const site = scratchFolder();
  const { repository, revision } = catalogue.pythia;
  expect((await posenc('export', site, '--model', 'pythia')).stdout).toContain(
    'Pythia-14m (30 MB)',
  );
  expect((await posenc('export', site)).code).toBeUndefined();
  expect(JSON.parse(fs.readFileSync(join(site, 'models/index.json')))).toEqual({
    version: 1,
    models: { [repository]: revision },
  });

  const config = join(site, 'models', repository, 'config.json');
  fs.writeFileSync(config, 'mine');
  expect((await posenc('export', site, '--model', 'pythia')).stderr).toContain('Add --force');
  expect(fs.readFileSync(config, 'utf8')).toBe('mine');
  await posenc('export', site, '--model', 'pythia', '--force');
  expect(JSON.parse(fs.readFileSync(config)).model_type).toBe('gpt_neox');
}, 600_000);
