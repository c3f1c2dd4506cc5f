/** Downloads the catalogue's models, once, for `posenc export` and the tests. */
import { createWriteStream, openAsBlob } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import tls from 'node:tls';
import {
  catalogue,
  hub,
  hubPath,
  type Listing,
  type ModelId,
  type PinnedFile,
} from '../../core/catalogue.ts';
import { causeOf } from '../system.ts';
import { writeWhole } from '../write-whole.ts';
import { holds } from './files.ts';

const attempts = 3;
const longestWaitSeconds = 120;

/** The same folder as in scripts/setup.sh. */
function cacheFolder(): string {
  const { POSENC_CACHE, XDG_CACHE_HOME } = process.env;
  return POSENC_CACHE || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'posenc');
}

/** A school's network may sign pages itself. Node.js before 22.19 needs NODE_EXTRA_CA_CERTS for that. */
function trustSystemCertificates(): void {
  tls.setDefaultCACertificates?.([
    ...new Set([...tls.getCACertificates('default'), ...tls.getCACertificates('system')]),
  ]);
}

/** Retry-After holds seconds or a date. Without it, each wait is four times the last. */
function secondsToWait(headers: Headers, attempt: number): number {
  const asked = headers.get('retry-after') ?? '';
  const seconds = /^\d+$/.test(asked) ? Number(asked) : (Date.parse(asked) - Date.now()) / 1000;
  return Number.isNaN(seconds) ? 2 * 4 ** (attempt - 1) : Math.max(1, Math.ceil(seconds));
}

async function download(url: string, file: PinnedFile, path: string, attempt = 1): Promise<void> {
  let wait = 0;
  try {
    const { ok, status, body, headers } = await fetch(url);
    if (!ok || !body) {
      await body?.cancel();
      if (status === 429 || status === 503) wait = secondsToWait(headers, attempt);
      const advice = wait ? `. It is busy, so try again in ${wait} seconds` : '';
      throw new Error(`the server answered ${status}${advice}`);
    }
    const write = async (draft: string): Promise<void> => {
      await pipeline(body, createWriteStream(draft));
      if (!(await holds(draft, file))) throw new Error('it does not have the published SHA-256');
    };
    await writeWhole([{ path, write }]);
  } catch (error) {
    if (attempt === attempts || wait > longestWaitSeconds) throw error;
    if (wait) console.error(`The server is busy. The next try is in ${wait} s.`);
    await sleep(1000 * wait);
    await download(url, file, path, attempt + 1);
  }
}

/** @param onDownload is told of each file that the cache lacks */
export async function cacheListing(
  listing: Listing,
  onDownload?: (file: PinnedFile) => void,
): Promise<string> {
  const folder = join(cacheFolder(), 'models', listing.repository, listing.revision);
  const host = (process.env.HF_ENDPOINT || hub).replace(/\/$/, '');
  for (const file of listing.files) {
    const [url, path] = [`${host}/${hubPath(listing)}${file.name}`, join(folder, file.name)];
    if (await holds(path, file)) continue;
    onDownload?.(file);
    trustSystemCertificates();
    await download(url, file, path).catch((error) => {
      throw new Error(`cannot download ${url} to ${folder}: ${causeOf(error.cause ?? error)}`);
    });
  }
  return folder;
}

/** The folder that holds a model's files, each with its pinned hash. */
export const cachedModel = (id: ModelId): Promise<string> => cacheListing(catalogue[id]);

/** The same files, for `open`. They are read only when asked. */
export async function cachedFiles(id: ModelId): Promise<File[]> {
  const folder = await cachedModel(id);
  const read = async ({ name }: PinnedFile) =>
    new File([await openAsBlob(join(folder, name))], name);
  return Promise.all(catalogue[id].files.map(read));
}
