/** Fills an exported site's models/ folder. */
import { constants, existsSync } from 'node:fs';
import { copyFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import {
  catalogue,
  type HostedIndex,
  hostedIndexPath,
  type Listing,
  type ModelId,
  megabytes,
  modelIds,
  sitePath,
  sizeOf,
} from '../../core/catalogue.ts';
import { printable } from '../../core/inspect/names.ts';
import { causeOf, print } from '../system.ts';
import { type Output, writeWhole } from '../write-whole.ts';
import { cacheListing } from './cache.ts';
import { holds } from './files.ts';

export const modelOptions = {
  models: { type: 'boolean' },
  model: { type: 'string', multiple: true },
} as const;

/** `--models` asks for all, and each `--model` for one. */
export function modelsAskedFor(options: { models?: boolean; model?: string[] }): Listing[] {
  const names = options.model ?? (options.models ? modelIds : []);
  return [...new Set(names)].map((name) => {
    if (Object.hasOwn(catalogue, name)) return catalogue[name as ModelId];
    throw new Error(`--model must be one of ${modelIds.join(', ')}, not "${printable(name)}"`);
  });
}

/** A site's list of its models stays when the lesson is exported over it. */
export const isModelIndex = (file: string): boolean => file === join(hostedIndexPath);

async function copyModel(listing: Listing, site: string, force: boolean): Promise<void> {
  const cache = await cacheListing(listing, ({ name, size }) => {
    if (size > 1e6) console.error(`Downloading ${name} of ${listing.name} (${megabytes(size)})…`);
  });
  const outputs: Output[] = [];
  for (const file of listing.files) {
    const path = join(site, sitePath(listing), file.name);
    if (await holds(path, file)) continue;
    if (existsSync(path) && !force) {
      throw new Error(`it has another version of ${file.name}. Add --force to replace it`);
    }
    const source = join(cache, file.name);
    outputs.push({ path, write: (draft) => copyFile(source, draft, constants.COPYFILE_FICLONE) });
  }
  await writeWhole(outputs);
}

/** Lists the models whose files are all there, whichever export brought them. */
async function writeIndex(site: string): Promise<void> {
  const index: HostedIndex = { version: 1, models: {} };
  for (const listing of Object.values(catalogue)) {
    const present = listing.files.map((file) =>
      holds(join(site, sitePath(listing), file.name), file),
    );
    if ((await Promise.all(present)).every(Boolean))
      index.models[listing.repository] = listing.revision;
  }
  const text = `${JSON.stringify(index, null, 2)}\n`;
  await writeWhole([
    { path: join(site, hostedIndexPath), write: (draft) => writeFile(draft, text) },
  ]);
}

export async function hostModels(site: string, listings: Listing[], force = false): Promise<void> {
  if (!listings.length) return;
  for (const listing of listings) {
    await copyModel(listing, site, force).catch(async (error) => {
      await writeIndex(site).catch(() => {});
      throw new Error(`${listing.name} was not added to ${printable(site)}: ${causeOf(error)}.`);
    });
    await print(`It hosts ${listing.name} (${megabytes(sizeOf(listing.files))}).`);
  }
  await writeIndex(site);
}
