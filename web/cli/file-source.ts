import { createReadStream } from 'node:fs';
import { open, readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { blob } from 'node:stream/consumers';
import type { NamedSource, Source } from '../inspect/index.ts';

async function readRange(path: string, start: number, end: number): Promise<ArrayBuffer> {
  const bytes = new Uint8Array(end - start);
  const file = await open(path);
  try {
    for (let filled = 0; filled < bytes.length; ) {
      const { bytesRead } = await file.read(bytes, filled, bytes.length - filled, start + filled);
      if (bytesRead === 0) throw new Error('the file was truncated while it was being read');
      filled += bytesRead;
    }
    return bytes.buffer;
  } finally {
    await file.close();
  }
}

const rangesOf = (path: string, size: number): Source => ({
  size,
  slice: (start, end) => ({ arrayBuffer: () => readRange(path, start, end) }),
});

/** A file is read in ranges. A pipe, or "-" for standard input, can only be read whole. */
export async function fileSource(path: string): Promise<Source> {
  if (path === '-') return blob(process.stdin);
  const stats = await stat(path);
  return stats.isFIFO() ? blob(createReadStream(path)) : rangesOf(path, stats.size);
}

/** The files of a folder, without those of the folders in it. Links are followed. */
export async function folderSources(folder: string): Promise<NamedSource[]> {
  const sources: NamedSource[] = [];
  for (const name of (await readdir(folder)).sort()) {
    const path = join(folder, name);
    const stats = await stat(path).catch(() => undefined);
    if (stats?.isFile()) sources.push({ name, ...rangesOf(path, stats.size) });
  }
  return sources;
}
